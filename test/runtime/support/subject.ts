import { Registry } from 'prom-client';
import type { ExternalCall, ExternalClient } from '../../../src/external/client.js';
import { KubeError } from '../../../src/kube/errors.js';
import { keyOf, type ObjectName } from '../../../src/kube/objects.js';
import type { KubeApi } from '../../../src/runtime/cluster.js';
import type { ManagedKind } from '../../../src/runtime/kind.js';
import { Metrics } from '../../../src/runtime/managed/metrics.js';
import type { ThisCluster } from '../../../src/runtime/managed/ownership/copies.js';
import { OwnerIndex } from '../../../src/runtime/managed/ownership/owners.js';
import { reconcileManaged, type ReconcilerSettings } from '../../../src/runtime/managed/reconciler.js';
import { Dependencies } from '../../../src/runtime/references/dependencies.js';
import type { ManagedResource } from '../../../src/runtime/resource.js';
import { captureLog } from '../../kube/support/log.js';
import { cluster, conditionsOf } from './cluster.js';
import { FINALIZER, manifest, QUEUE, type Parts } from './kinds.js';

export const BACKOFF = { after: 'backoff' };
export const POLL = { after: 'poll', ms: 60_000 };
export const NO_REQUEUE = { after: 'change' };
const CREDENTIALS = 'the-key-to-the-cloud';

export const absent = async () => undefined;
export const upToDate = async () => ({ upToDate: true });
export const drifted = async () => ({ upToDate: false });
export const boom = () => Promise.reject(new Error('boom'));
export const unavailable = () => Promise.reject(new KubeError('etcd is away', 503));

/** One reconcile. By default the resource exists and is up to date, and every call succeeds. */
export interface Script extends Partial<ExternalClient> {
  kind?: Partial<ManagedKind>;
  settings?: Partial<ReconcilerSettings>;
  /** What the cache holds, if not the latest. */
  cached?: ManagedResource;
  /** Runs before each Kubernetes call, such as `patch Queue`, and fails it by rejecting. `body` is JSON. */
  before?: (call: string, body: string) => unknown;
  signal?: AbortSignal;
  metrics?: Metrics;
  credentials?: string;
  cluster?: ThisCluster;
}

/** Fails each Kubernetes call of this name whose body has this text. */
export function failing(name: string, text = ''): Script['before'] {
  return (call, body) => (call === name && body.includes(text) ? unavailable() : undefined);
}

const owners = new OwnerIndex();

/** A Queue on the real API server, as its user and the reconciler see it. */
export class Subject {
  readonly name: string;
  readonly #address: ObjectName;

  static async create(parts: Parts = {}) {
    return new Subject((await cluster.user.create(QUEUE, manifest(parts))).metadata);
  }

  /** One that holds the finalizer, and that its user has deleted. */
  static async deleted({ metadata, spec }: Parts = {}) {
    const subject = await Subject.create({ metadata: { finalizers: [FINALIZER], ...metadata }, spec });
    await subject.delete();
    return subject;
  }

  private constructor({ namespace, name }: ObjectName) {
    this.name = name;
    this.#address = { namespace, name };
  }

  read() {
    return cluster.user.get<ManagedResource>(QUEUE, this.#address);
  }

  edit(patch: object) {
    return cluster.user.patch<ManagedResource>(QUEUE, this.#address, patch);
  }

  annotate(annotations: Record<string, string | null>) {
    return this.edit({ metadata: { annotations } });
  }

  /** What `kubectl replace` does with the original manifest: annotations and finalizers go, and status stays. */
  async replace(annotations = {}) {
    const { metadata, spec } = (await this.read())!;
    const { resourceVersion } = metadata;
    await cluster.user.update(QUEUE, manifest({ metadata: { ...this.#address, resourceVersion, annotations }, spec }));
  }

  delete() {
    return cluster.user.delete(QUEUE, this.#address);
  }

  async reconcile(script: Script = {}) {
    const cached = script.cached ?? (await this.read());
    const calls: string[] = [];
    const inputs: ExternalCall[] = [];
    const writes: string[] = [];
    const events: string[] = [];
    const { log, lines } = captureLog();
    const kube = intercepted(async (call, body) => {
      await script.before?.(call, body);
      if (!call.startsWith('get')) writes.push(call);
    });
    const scripted = (verb: 'observe' | 'create' | 'update' | 'delete') => (call: ExternalCall) => {
      calls.push(verb);
      inputs.push(call);
      return script[verb] ? script[verb](call) : verb === 'observe' ? upToDate() : Promise.resolve();
    };
    const client = {
      observe: scripted('observe'),
      create: scripted('create'),
      update: scripted('update'),
      delete: scripted('delete'),
      savesBeforeCreating: script.savesBeforeCreating,
      glance: script.glance?.bind(script),
      probe: script.probe?.bind(script),
      disconnect: () => script.disconnect?.(),
    } as ExternalClient;

    const requeue = await reconcileManaged(
      {
        kind: { type: QUEUE, connect: async () => client, ...script.kind },
        settings: { pollMs: 60_000, pollJitter: 0, timeoutMs: 60_000, managementPolicies: true, ...script.settings },
        kube,
        cache: { get: () => cached, record: (next) => owners.track(next, undefined) },
        events: { record: (_, { type, reason, message }) => events.push(`${type} ${reason}: ${message}`) },
        metrics: script.metrics ?? new Metrics(new Registry()),
        owners,
        cluster: script.cluster,
        log,
        readerFor: (resource) =>
          new Dependencies(kube, new Map([['Queue.queues.example.org', new Map()]])).readerFor(resource),
        openConfig: async () => ({
          config: { ...manifest(), spec: { credentials: { source: 'Secret' } } },
          trusted: true,
          readCredentials: async () => script.credentials ?? CREDENTIALS,
        }),
      },
      keyOf(this.#address),
      script.signal ?? new AbortController().signal,
    );

    const stored = await this.read();
    const { annotations = {}, finalizers = [] } = stored?.metadata ?? {};
    const conditions = conditionsOf(stored);
    return { requeue, calls, inputs, writes, events, lines, stored, annotations, finalizers, conditions };
  }
}

/** One reconcile over a new Queue. */
export async function firstReconcile(script: Script = {}, parts: Parts = {}) {
  return (await Subject.create(parts)).reconcile(script);
}

function intercepted(before: (call: string, body: string) => Promise<void>): KubeApi {
  const wrap =
    (verb: keyof KubeApi) =>
    async (type: typeof QUEUE, ...rest: object[]) => {
      await before(`${verb} ${type.kind}`, JSON.stringify(rest.at(-1)));
      return Reflect.apply(cluster.provider[verb], cluster.provider, [type, ...rest]);
    };
  return {
    get: wrap('get'),
    create: wrap('create'),
    patch: wrap('patch'),
    updateStatus: wrap('updateStatus'),
  } as KubeApi;
}
