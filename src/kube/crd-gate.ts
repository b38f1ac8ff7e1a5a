import type { Logger } from 'pino';
import type { KubeClient } from './client.js';
import { discover, type ServedVersions } from './discovery.js';
import { hasStatus, messageOf } from './errors.js';
import { type Follower, listAndWatch } from './list-watch.js';
import type { KubeObject, ResourceType } from './objects.js';
import { sleep } from './time.js';

export interface CrdGateOptions {
  readonly log: Logger;
  /** How often to ask discovery while watching CRDs is refused. Default: 5 s. */
  readonly pollMs?: number;
}

interface Crd extends KubeObject {
  readonly spec: { readonly versions: readonly { readonly name: string; readonly served: boolean }[] };
  readonly status?: { readonly conditions?: readonly { readonly type: string; readonly status: string }[] | null };
}

type Summary = readonly [name: string, servedVersions: readonly string[]];

const CRD: ResourceType = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
};

/** One CRD can be a megabyte, and a page is in memory whole. */
const PAGE_SIZE = 10;

/**
 * Tells when a custom kind can be used, so that its controller can wait for its CRD.
 *
 * It watches CRDs, and remembers only their names and served versions. While that is forbidden it polls discovery
 * instead, and keeps trying the watch, because a pod can start before its role is bound.
 */
export class CrdGate {
  readonly #client: KubeClient;
  readonly #log: Logger;
  readonly #pollMs: number;
  readonly #waiters = new Set<{ readonly type: ResourceType; readonly resolve: () => void }>();
  readonly #firstAnswer = Promise.withResolvers<void>();
  #served: ServedVersions = new Map();
  #hasPolled = false;

  /** Resolves once `isServed` reflects the cluster. Stays pending if `run` ends before that. */
  readonly synced: Promise<void> = this.#firstAnswer.promise;

  constructor(client: KubeClient, { log, pollMs = 5000 }: CrdGateOptions) {
    this.#client = client;
    this.#log = log;
    this.#pollMs = pollMs;
  }

  /** Resolves after the abort, and never rejects. */
  run(signal: AbortSignal): Promise<void> {
    const follower: Follower<Crd, Summary> = {
      keep: summarize,
      listed: ({ items }) => this.#replace(new Map(items)),
      changed: (event) => {
        if (event.type === 'BOOKMARK') return;
        const [name, versions] = event.object;
        if (event.type === 'DELETED') this.#served.delete(name);
        else this.#served.set(name, versions);
        this.#release();
      },
      recover: async (error) => {
        if (!hasStatus(error, 403)) return false;
        await this.#poll(signal);
        return true;
      },
    };
    return listAndWatch(this.#client, CRD, follower, { log: this.#log, pageSize: PAGE_SIZE, signal });
  }

  /** Whether the kind's CRD is established and serves this version. */
  isServed({ apiVersion, plural }: ResourceType): boolean {
    const [group, version = ''] = apiVersion.split('/');
    return this.#served.get(`${plural}.${group}`)?.includes(version) ?? false;
  }

  /** Resolves when `isServed` is true, and stays pending if it never is. */
  async whenServed(type: ResourceType): Promise<void> {
    if (!this.isServed(type)) await new Promise<void>((resolve) => this.#waiters.add({ type, resolve }));
  }

  async #poll(signal: AbortSignal): Promise<void> {
    if (!this.#hasPolled) this.#log.info('Not allowed to watch CRDs; polling discovery until that is granted');
    this.#hasPolled = true;
    try {
      this.#replace(await discover(this.#client, signal));
    } catch (error) {
      if (!signal.aborted) this.#log.warn({ error: messageOf(error) }, 'Cannot read discovery; retrying');
    }
    await sleep(this.#pollMs, signal);
  }

  #replace(served: ServedVersions): void {
    this.#served = served;
    this.#firstAnswer.resolve();
    this.#release();
  }

  #release(): void {
    for (const waiter of this.#waiters) {
      if (!this.isServed(waiter.type)) continue;
      this.#waiters.delete(waiter);
      waiter.resolve();
    }
  }
}

function summarize({ metadata, spec, status }: Crd): Summary {
  const established = status?.conditions?.some(({ type, status }) => type === 'Established' && status === 'True');
  return [metadata.name, established ? spec.versions.filter(({ served }) => served).map(({ name }) => name) : []];
}
