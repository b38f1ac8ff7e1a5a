import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';
import type { WriteRecord } from '../../external/client.js';
import type { ResourceType } from '../../kube/objects.js';
import { conditionOf, isTrue } from '../conditions.js';
import { groupKind, type ManagedResource } from '../resource.js';
import type { Outcome } from './reconcile/outcome.js';

const PREFIX = 'crossplane_managed_resource_';
const POWERS_OF_TEN = exponentialBuckets(1e-8, 10, 10).map((bound) => Number(bound.toPrecision(1)));
const SECONDS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
/** One policy can make a whole estate differ, and a scrape must stay small. */
const MOST_DRIFT_SERIES = 5000;

interface Watched {
  readonly type: ResourceType;
  readonly resources: { values(): Iterable<ManagedResource> };
  readonly queue: { readonly depth: number };
}

/** The metrics that every Crossplane provider has, under the names that dashboards expect, and those of our own. */
export class Metrics {
  readonly #kinds = new Map<string, Watched>();
  /** By UID: objects whose first reconcile this process saw, and that have not been Ready yet. */
  readonly #neverReady = new Set<string>();
  /** By UID: when each object was last known to be up to date. */
  readonly #upToDateAt = new Map<string, number>();
  /** By UID: where each resource last differed, and was left so. */
  readonly #driftedPaths = new Map<string, readonly string[]>();
  readonly #writes: Counter;
  readonly #firstReconcile: Histogram;
  readonly #firstReadiness: Histogram;
  readonly #deletion: Histogram;
  readonly #drift: Histogram;

  constructor(registry: Registry) {
    const histogram = (name: string, help: string, buckets: number[]): Histogram =>
      new Histogram({ name: PREFIX + name, help, buckets, labelNames: ['gvk'], registers: [registry] });
    this.#firstReconcile = histogram('first_time_to_reconcile_seconds', 'Age at the first reconcile.', POWERS_OF_TEN);
    this.#firstReadiness = histogram('first_time_to_readiness_seconds', 'Age when first Ready.', SECONDS);
    this.#deletion = histogram('deletion_seconds', 'Time from deletion to release of the finalizer.', SECONDS);
    this.#drift = histogram('drift_seconds', 'At an update, time since last up to date.', POWERS_OF_TEN);

    this.#count(registry, `${PREFIX}exists`, 'Managed resources.', () => true);
    this.#count(registry, `${PREFIX}ready`, 'Managed resources that are Ready.', (each) => isTrue(each, 'Ready'));
    this.#count(registry, `${PREFIX}synced`, 'Managed resources that are Synced.', (each) => isTrue(each, 'Synced'));
    this.#count(registry, 'armature_drifted_resources', 'Resources that differ, and are left so.', hasDrifted);
    this.#count(registry, 'armature_frozen_resources', 'Resources whose write waits for a frozen config.', isFrozen);

    const labelNames = ['gvk', 'object_namespace', 'object_name', 'path'];
    const help = 'Is 1 for a path at which a resource differs, and is left so.';
    gauge(registry, { name: 'armature_drifted_fields', help, labelNames }, (each) => this.#listDrift(each));
    const depth = { name: 'workqueue_depth', help: 'Objects that wait for their reconcile.', labelNames: ['name'] };
    gauge(registry, depth, (each) => {
      for (const { type, queue } of this.#kinds.values()) each.set({ name: groupKind(type) }, queue.depth);
    });
    this.#writes = new Counter({
      name: 'armature_writes_total',
      help: 'Writes to the external system.',
      labelNames: ['gvk', 'verb', 'reason', 'outcome'],
      registers: [registry],
    });
  }

  addKind(type: ResourceType, resources: Watched['resources'], queue: Watched['queue']): void {
    this.#kinds.set(gvkOf(type), { type, resources, queue });
  }

  wrote(resource: ManagedResource, { verb, reason, outcome }: WriteRecord): void {
    this.#writes.inc({ gvk: gvkOf(resource), verb, reason: reason ?? '', outcome });
  }

  reconcileBegan(resource: ManagedResource, now: number): void {
    if (conditionOf(resource, 'Synced') || this.#neverReady.has(resource.metadata.uid)) return;
    this.#firstReconcile.observe({ gvk: gvkOf(resource) }, secondsSince(resource.metadata.creationTimestamp, now));
    this.#neverReady.add(resource.metadata.uid);
  }

  reconcileEnded(resource: ManagedResource, { milestone, drift }: Outcome, now: number): void {
    const { uid, creationTimestamp, deletionTimestamp } = resource.metadata;
    const labels = { gvk: gvkOf(resource) };
    const upToDateAt = this.#upToDateAt.get(uid);
    if (drift) this.#driftedPaths.set(uid, drift);
    else if (!hasDrifted(resource)) this.#driftedPaths.delete(uid);
    if (milestone === 'released') this.#deletion.observe(labels, secondsSince(deletionTimestamp, now));
    if (milestone === 'updated' && upToDateAt !== undefined) {
      this.#drift.observe(labels, (now - upToDateAt) / 1000);
      this.#upToDateAt.set(uid, now);
    }
    if (milestone !== 'upToDate') return;
    this.#upToDateAt.set(uid, now);
    if (isTrue(resource, 'Ready') && this.#neverReady.delete(uid)) {
      this.#firstReadiness.observe(labels, secondsSince(creationTimestamp, now));
    }
  }

  forget({ metadata }: ManagedResource): void {
    this.#neverReady.delete(metadata.uid);
    this.#upToDateAt.delete(metadata.uid);
    this.#driftedPaths.delete(metadata.uid);
  }

  #count(registry: Registry, name: string, help: string, counts: (resource: ManagedResource) => boolean): void {
    gauge(registry, { name, help, labelNames: ['gvk'] }, (each) => {
      for (const [gvk, { resources }] of this.#kinds) each.set({ gvk }, [...resources.values()].filter(counts).length);
    });
  }

  #listDrift(fields: Gauge): void {
    const series = [...this.#kinds].flatMap(([gvk, { resources }]) =>
      [...resources.values()].flatMap(({ metadata: { uid, namespace = '', name } }) =>
        (this.#driftedPaths.get(uid) ?? []).map((path) => ({
          gvk,
          object_namespace: namespace,
          object_name: name,
          path,
        })),
      ),
    );
    for (const labels of series.slice(0, MOST_DRIFT_SERIES)) fields.set(labels, 1);
  }
}

/** Filled when scraped, so never stale and never wasted. */
function gauge(
  registry: Registry,
  about: { readonly name: string; readonly help: string; readonly labelNames: readonly string[] },
  fill: (gauge: Gauge) => void,
): void {
  const collect = (): void => {
    made.reset();
    fill(made);
  };
  const made: Gauge = new Gauge({ ...about, registers: [registry], collect });
}

function hasDrifted(resource: ManagedResource): boolean {
  return conditionOf(resource, 'UpToDate')?.status === 'False';
}

function isFrozen(resource: ManagedResource): boolean {
  return conditionOf(resource, 'Synced')?.reason === 'ReconcileFrozen';
}

function gvkOf({ apiVersion, kind }: Pick<ResourceType, 'apiVersion' | 'kind'>): string {
  return `${apiVersion}, Kind=${kind}`;
}

function secondsSince(time: string | undefined, now: number): number {
  return time === undefined ? 0 : Math.max(now - Date.parse(time), 0) / 1000;
}
