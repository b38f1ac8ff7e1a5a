import type { Logger } from 'pino';
import { isObject, tryParseJson } from '../../../json/value.js';
import { isNotFound, messageOf } from '../../../kube/errors.js';
import type { ObjectName } from '../../../kube/objects.js';
import type { KubeApi } from '../../cluster.js';
import type { ManagedResource } from '../../resource.js';
import { SECRET, type DataObject } from '../../secrets.js';

/** A point in a kind's history, from which the API server can show again what has happened since. */
export interface Checkpoint {
  readonly resourceVersion: string;
  readonly time: number;
}

/** What the next process needs to know of one kind. */
export interface JournalEntry {
  /** Comes before every create whose object may yet be removed. */
  readonly checkpoint?: Checkpoint | undefined;
  /** Objects that were removed, and whose resources are still to be deleted. */
  readonly removed: readonly ManagedResource[];
}

/** Keeps an entry for each kind in one Secret, since a spec may hold anything. It is empty nearly all the time. */
export class RemovalJournal {
  readonly #kube: KubeApi;
  readonly #log: Logger;
  #place: { readonly secret: ObjectName; readonly cluster: string | undefined } | undefined;
  #unsaved: Record<string, string | null> = {};
  #saving: Promise<void> = Promise.resolve();

  constructor(kube: KubeApi, log: Logger) {
    this.#kube = kube;
    this.#log = log;
  }

  /** Gives what the last process left, by kind. Until this is called, nothing is saved. */
  async open(secret: ObjectName, cluster: string | undefined): Promise<ReadonlyMap<string, JournalEntry>> {
    this.#place = { secret, cluster };
    const stored = await this.#kube.get<DataObject>(SECRET, secret).catch((error: unknown) => this.#warn(error));
    const entries = Object.entries(stored?.data ?? {}).flatMap(([kind, data]) => {
      const entry = tryParseJson(Buffer.from(data, 'base64').toString());
      // What came with a backup was another cluster's to finish.
      return isObject(entry) && entry.cluster === cluster ? [[kind, entry as unknown as JournalEntry] as const] : [];
    });
    return new Map(entries);
  }

  /** Never rejects: a create must not fail for a precaution. Changes that come during a write share the next one. */
  save(kind: string, entry: JournalEntry): Promise<void> {
    if (!this.#place) return this.#saving;
    const { secret, cluster } = this.#place;
    const isEmpty = !entry.checkpoint && entry.removed.length === 0;
    this.#unsaved[kind] = isEmpty ? null : Buffer.from(JSON.stringify({ ...entry, cluster })).toString('base64');
    this.#saving = this.#saving.then(() => this.#write(secret)).catch((error: unknown) => this.#warn(error));
    return this.#saving;
  }

  async #write(metadata: ObjectName): Promise<void> {
    const data = this.#unsaved;
    if (Object.keys(data).length === 0) return;
    this.#unsaved = {};
    await this.#kube.patch(SECRET, metadata, { data }).catch(async (error: unknown) => {
      if (!isNotFound(error)) throw error;
      await this.#kube.create(SECRET, { apiVersion: 'v1', kind: 'Secret', metadata });
      await this.#kube.patch(SECRET, metadata, { data });
    });
  }

  #warn(error: unknown): undefined {
    this.#log.warn({ error: messageOf(error) }, 'Cannot keep track of recent creates across a restart');
    return undefined;
  }
}
