import { ArmClient, type LiveResource, type ResourceRef } from '../../azure/http/client.js';
import type { ArmHttp } from '../../azure/http/http.js';
import type { Operation, Progress } from '../../azure/http/operations.js';
import { patiently } from '../../azure/http/patiently.js';
import type { JsonObject } from '../../json/value.js';
import type { Absences } from './absences.js';
import type { Write } from './entry.js';
import { holdsUnknown } from './unknown.js';

const DONE: Progress = { phase: 'done', result: undefined };

/** Azure for one object: it reads the real one, each resource once, and notes the writes in place of sending them. */
export class DryArm extends ArmClient {
  readonly writes: Write[] = [];
  readonly #absences: Absences;
  readonly #reads = new Map<string, Promise<LiveResource | undefined>>();

  constructor(http: ArmHttp, absences: Absences) {
    super(http);
    this.#absences = absences;
  }

  override async get(
    ...[resource, signal, suffix = '', query]: Parameters<ArmClient['get']>
  ): Promise<LiveResource | undefined> {
    if (this.#isAbsent(resource.id)) return undefined;
    const key = JSON.stringify([resource.id, resource.apiVersion, suffix, query]).toLowerCase();
    const read = this.#reads.get(key) ?? patiently(signal, (limited) => super.get(resource, limited, suffix, query));
    this.#reads.set(key, read);
    const live = await read;
    if (!live && suffix === '') this.#absences.noteMissing(resource.id);
    return live;
  }

  override poll(operation: Operation, signal: AbortSignal): Promise<Progress> {
    return patiently(signal, (limited) => super.poll(operation, limited));
  }

  override async *list(
    parent: ResourceRef,
    suffix: string,
    signal: AbortSignal,
    query?: Readonly<Record<string, string>>,
  ): AsyncGenerator<JsonObject> {
    if (this.#isAbsent(parent.id) || holdsUnknown(query)) return;
    yield* await patiently(signal, async (limited) => {
      const items: JsonObject[] = [];
      for await (const item of super.list(parent, suffix, limited, query)) items.push(item);
      return items.filter(({ id }) => typeof id !== 'string' || !this.#isAbsent(id));
    });
  }

  override async put({ id }: ResourceRef): Promise<Progress> {
    this.writes.push({ method: 'PUT', id });
    return DONE;
  }

  override async delete({ id }: ResourceRef): Promise<Progress> {
    this.writes.push({ method: 'DELETE', id });
    this.#absences.noteDeleted(id);
    return DONE;
  }

  /** The one action that the client runs is a purge, which deletes a record. */
  override async post({ id }: ResourceRef, action: string): Promise<Progress> {
    this.writes.push({ method: 'POST', id: `${id}/${action}` });
    this.#absences.noteDeleted(id);
    return DONE;
  }

  #isAbsent(id: string): boolean {
    return holdsUnknown(id) || this.#absences.covers(id);
  }
}
