import { exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';
import type { ResourceType } from '../../kube/objects.js';
import { conditionOf, isTrue } from '../conditions.js';
import type { ManagedResource } from '../resource.js';
import type { Outcome } from './reconcile/outcome.js';

const PREFIX = 'crossplane_managed_resource_';
const POWERS_OF_TEN = exponentialBuckets(1e-8, 10, 10).map((bound) => Number(bound.toPrecision(1)));
const SECONDS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** The metrics that every Crossplane provider has, under the names that dashboards expect. */
export class Metrics {
  readonly #kinds = new Map<string, () => Iterable<ManagedResource>>();
  /** By UID: objects whose first reconcile this process saw, and that have not been Ready yet. */
  readonly #neverReady = new Set<string>();
  /** By UID: when each object was last known to be up to date. */
  readonly #upToDateAt = new Map<string, number>();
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

    this.#count(registry, 'exists', 'Managed resources.', () => true);
    this.#count(registry, 'ready', 'Managed resources that are Ready.', (each) => isTrue(each, 'Ready'));
    this.#count(registry, 'synced', 'Managed resources that are Synced.', (each) => isTrue(each, 'Synced'));
  }

  addKind(type: ResourceType, resources: () => Iterable<ManagedResource>): void {
    this.#kinds.set(gvkOf(type), resources);
  }

  reconcileBegan(resource: ManagedResource, now: number): void {
    if (conditionOf(resource, 'Synced') || this.#neverReady.has(resource.metadata.uid)) return;
    this.#firstReconcile.observe({ gvk: gvkOf(resource) }, secondsSince(resource.metadata.creationTimestamp, now));
    this.#neverReady.add(resource.metadata.uid);
  }

  reconcileEnded(resource: ManagedResource, { milestone }: Outcome, now: number): void {
    const { uid, creationTimestamp, deletionTimestamp } = resource.metadata;
    const labels = { gvk: gvkOf(resource) };
    const upToDateAt = this.#upToDateAt.get(uid);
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
  }

  /** Counted when scraped, so never stale and never wasted. */
  #count(registry: Registry, name: string, help: string, counts: (resource: ManagedResource) => boolean): void {
    const collect = (): void => {
      for (const [gvk, resources] of this.#kinds) gauge.set({ gvk }, [...resources()].filter(counts).length);
    };
    const gauge = new Gauge({ name: PREFIX + name, help, labelNames: ['gvk'], registers: [registry], collect });
  }
}

function gvkOf({ apiVersion, kind }: Pick<ResourceType, 'apiVersion' | 'kind'>): string {
  return `${apiVersion}, Kind=${kind}`;
}

function secondsSince(time: string | undefined, now: number): number {
  return time === undefined ? 0 : Math.max(now - Date.parse(time), 0) / 1000;
}
