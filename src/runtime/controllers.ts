import type { Logger } from 'pino';
import { WatchCache } from '../kube/watch/cache.js';
import type { KubeClient } from '../kube/client.js';
import { Controller } from '../kube/controller/controller.js';
import type { CrdGate } from '../kube/watch/crd-gate.js';
import { keyOf, type KubeObject, type ResourceType } from '../kube/objects.js';
import { Pacer } from '../kube/controller/pacer.js';
import { abortable } from '../kube/time.js';
import type { Events } from './cluster.js';
import { configId, configTypes, type ConfigTypes } from './configs/config.js';
import { Configs } from './configs/configs.js';
import { reconcileConfig } from './configs/reconciler.js';
import { Failures } from './failures.js';
import type { ManagedKind } from './kind.js';
import type { Metrics } from './managed/metrics.js';
import { Copies } from './managed/ownership/copies.js';
import { OwnerIndex } from './managed/ownership/owners.js';
import { loadOwnershipKey } from './managed/ownership/ownership-key.js';
import { reconcileManaged, type ReconcilerSettings } from './managed/reconciler.js';
import { withOneRecord } from './managed/record/record.js';
import { RemovalJournal } from './managed/removals/journal.js';
import { RemovedObjects } from './managed/removals/removed-objects.js';
import { isSettled, needsReconcile } from './managed/triggers.js';
import { Dependencies } from './references/dependencies.js';
import { groupKind, type ManagedResource } from './resource.js';
import { untilWithheld } from './rights.js';
import { SHARED_WITH } from './wire.js';

export interface RunnableProvider {
  /** As its package is named, such as `provider-armature`. */
  readonly name: string;
  /** The `apiVersion` of its configs and usages. */
  readonly configApiVersion: string;
  readonly kinds: readonly ManagedKind[];
}

export interface ControllerSettings extends ReconcilerSettings {
  /** Reconciles per second over all kinds, and reconciles at once per kind. */
  readonly maxReconcileRate: number;
  readonly trustNamespacedConfigs: boolean;
}

export interface Services {
  readonly kube: KubeClient;
  readonly gate: CrdGate;
  readonly events: Events;
  readonly metrics: Metrics;
  readonly log: Logger;
}

interface Managed {
  readonly kind: ManagedKind;
  readonly cache: WatchCache<ManagedResource>;
  readonly controller: Controller;
  readonly removed: RemovedObjects;
}

/** Each change of a count is a write, and a thousand new objects should not cause a thousand. */
const CONFIG_RECONCILES_PER_SECOND = 5;

/** All controllers of one provider, and the wiring by which a change to one object wakes another. */
export class Controllers {
  readonly #name: string;
  readonly #services: Services;
  readonly #settings: ControllerSettings;
  readonly #types: ConfigTypes;
  readonly #pacer: Pacer;
  readonly #owners = new OwnerIndex();
  readonly #copies: Copies;
  readonly #journal: RemovalJournal;
  readonly #configs: Configs;
  readonly #failures: Failures;
  readonly #configController: Controller;
  readonly #dependencies: Dependencies;
  /** By `Kind.group`. */
  readonly #managed: ReadonlyMap<string, Managed>;

  constructor(provider: RunnableProvider, settings: ControllerSettings, services: Services) {
    const { kube, log } = services;
    this.#name = provider.name;
    this.#services = services;
    this.#settings = settings;
    this.#types = configTypes(provider.configApiVersion);
    this.#pacer = new Pacer(settings.maxReconcileRate, settings.maxReconcileRate * 10);
    this.#configs = new Configs(kube, { types: this.#types, trustNamespaced: settings.trustNamespacedConfigs, log });
    this.#failures = new Failures(this.#configs, log);
    this.#copies = new Copies(kube);
    this.#journal = new RemovalJournal(kube, log);
    this.#configController = this.#controlConfigs();
    this.#managed = new Map(provider.kinds.map((kind) => [groupKind(kind.type), this.#control(kind)]));
    this.#dependencies = new Dependencies(kube, new Map([...this.#managed].map(([name, { cache }]) => [name, cache])));
  }

  /** Starts each controller when its CRD is served, and resolves after the abort, once all reconciles have ended. */
  async run(signal: AbortSignal): Promise<void> {
    const { kube, gate, metrics, log } = this.#services;
    const running: Promise<void>[] = [];
    const watch = async (type: ResourceType, cache: Pick<WatchCache<never>, 'run' | 'synced'>): Promise<void> => {
      await gate.whenServed(type);
      running.push(cache.run(signal));
      await cache.synced;
    };
    const start = async (): Promise<void> => {
      await gate.synced;
      const scopes = [
        watch(this.#types.usage, this.#configs.usages),
        watch(this.#types.namespaced, this.#configs.namespaced),
        watch(this.#types.cluster, this.#configs.cluster),
      ];
      const kinds = [...this.#managed.values()].map((each) => ({ ...each, synced: watch(each.kind.type, each.cache) }));

      // A pod can start before Crossplane has bound its role. That the configs can be read shows that it now has.
      await Promise.all(scopes);
      const loadingKey = loadOwnershipKey(kube, this.#name, log, signal);
      // Who owns what, and who uses which config, is only known once every kind that may have objects has been read.
      await Promise.all(kinds.map(({ kind, synced }) => this.#awaitObjects(kind.type, synced, signal)));
      const key = await loadingKey;
      const journal =
        key && (await this.#journal.open({ ...key.secret, name: `${this.#name}-removals` }, key.clusterId));
      this.#owners.open(key?.key);
      running.push(this.#copies.run(key, (identities) => this.#wake(identities), signal));
      running.push(this.#configController.run(signal));
      await Promise.all(
        kinds.map(async ({ kind, cache, controller, removed, synced }) => {
          await synced;
          metrics.addKind(kind.type, () => cache.values());
          running.push(removed.resume(journal?.get(groupKind(kind.type)), signal), controller.run(signal));
          log.info({ kind: groupKind(kind.type) }, 'Started controller');
        }),
      );
    };
    await abortable(start(), signal).catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));
    await Promise.all(running);
  }

  /** Waits for `synced`, unless the kind is not served, or is one that this provider may not read. */
  async #awaitObjects(type: ResourceType, synced: Promise<void>, signal: AbortSignal): Promise<void> {
    const { kube, gate, log } = this.#services;
    if (!(await gate.isServed(type))) return;
    const done = new AbortController();
    const withheld = untilWithheld(kube, type, this.#types.cluster, AbortSignal.any([signal, done.signal]));
    if (await Promise.race([synced, withheld])) {
      const remedy = "add it to the package or the provider's role, or delete its CRD";
      log.warn(
        { kind: groupKind(type) },
        `May not read a kind, so its objects and their claims are ignored; ${remedy}`,
      );
    }
    done.abort();
  }

  #control(kind: ManagedKind): Managed {
    const { kube, log } = this.#services;
    const onRemoval = (last: ManagedResource): void => removed.onRemoval(last);
    const cache = new WatchCache<ManagedResource>(kube, kind.type, { log, slim: withOneRecord, onRemoval });
    const context = {
      ...this.#services,
      kind,
      cache,
      settings: this.#settings,
      owners: this.#owners,
      cluster: this.#copies,
      readerFor: (resource: ManagedResource) => this.#dependencies.readerFor(resource),
      openConfig: (resource: ManagedResource) => this.#configs.open(resource),
    };
    const removed = new RemovedObjects(context, {
      kube,
      journal: this.#journal,
      enqueue: (key) => controller.enqueue(key, 'edit'),
      forget: (copy) => this.#forget(copy),
    });
    const controller = new Controller({
      name: groupKind(kind.type),
      workers: this.#settings.maxReconcileRate,
      pacer: this.#pacer,
      log,
      reconcile: async (key, signal) => {
        const requeue = await reconcileManaged(removed.contextFor(key), key, signal);
        return this.#failures.review(cache.get(key), requeue);
      },
    });
    cache.onChange((next, previous) => {
      if (next && !previous) controller.enqueue(keyOf(next.metadata), isSettled(next) ? 'routine' : 'ordinary');
      if (next && previous && needsReconcile(next, previous)) controller.enqueue(keyOf(next.metadata), 'edit');
      this.#resourceChanged(next, previous);
    });
    return { kind, cache, controller, removed };
  }

  #resourceChanged(next: ManagedResource | undefined, previous: ManagedResource | undefined): void {
    this.#owners.track(next, previous);
    this.#configs.track(next, previous);
    this.#wake(this.#dependencies.onResource(next, previous));
    if (previous && !next) this.#forget(previous);
  }

  #forget(resource: ManagedResource): void {
    this.#dependencies.forget(resource);
    this.#copies.forget(resource);
    this.#services.metrics.forget(resource);
  }

  #controlConfigs(): Controller {
    const context = { ...this.#services, configs: this.#configs, types: this.#types };
    const controller = new Controller({
      name: 'configs',
      workers: 4,
      pacer: new Pacer(CONFIG_RECONCILES_PER_SECOND, CONFIG_RECONCILES_PER_SECOND * 10),
      log: this.#services.log,
      reconcile: (id) => reconcileConfig(context, id),
    });
    this.#configs.onUsersChange((id) => controller.enqueue(id));
    for (const cache of [this.#configs.namespaced, this.#configs.cluster]) {
      cache.onChange((next, previous) => {
        if (!next) return;
        const id = configId({ kind: next.kind, name: next.metadata.name }, next.metadata.namespace);
        controller.enqueue(id);
        if (termsOf(next) !== (previous && termsOf(previous))) this.#wake(this.#dependencies.onConfig(id));
      });
    }
    return controller;
  }

  #wake(identities: readonly string[]): void {
    for (const identity of identities) {
      const [kind = '', key = ''] = identity.split(' ');
      this.#managed.get(kind)?.controller.enqueue(key);
    }
  }
}

/** Differs whenever a config's users should look again. */
function termsOf({ metadata }: KubeObject): string {
  return `${metadata.generation} ${metadata.annotations?.[SHARED_WITH]}`;
}
