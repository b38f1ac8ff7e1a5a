import type { KubeClient } from '../client.js';
import { isConflict } from '../errors.js';
import type { KubeObject, ObjectName, ResourceType } from '../objects.js';

interface LeaseSpec {
  readonly holderIdentity?: string;
  readonly leaseDurationSeconds?: number;
  readonly acquireTime?: string;
  readonly renewTime?: string;
  readonly leaseTransitions?: number;
}

export interface Lease extends KubeObject {
  readonly spec?: LeaseSpec;
}

export const LEASE: ResourceType = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', plural: 'leases' };

const RELEASE_ATTEMPTS = 3;

/** One candidate's dealings with a Lease, in the format of client-go, so that the two can contend for the same one. */
export class LeaseLock {
  readonly #client: KubeClient;
  readonly #name: ObjectName;
  readonly #identity: string;
  readonly #durationMs: number;
  /** The last record seen, and since when by our own clock. The times inside it are by a clock that may be wrong. */
  #seen: { readonly spec: LeaseSpec; readonly since: number } | undefined;

  constructor(client: KubeClient, name: ObjectName, identity: string, durationMs: number) {
    this.#client = client;
    this.#name = name;
    this.#identity = identity;
    this.#durationMs = durationMs;
  }

  /** Takes or renews the lease unless someone else holds it, and returns the holder. Losing a race is a conflict. */
  async claim(signal: AbortSignal): Promise<string> {
    const lease = await this.#client.get<Lease>(LEASE, this.#name, { signal });
    // Deleting a Lease does not stop its holder, so what we saw last stands until it expires.
    if (lease) this.#observe(lease.spec ?? {});
    const rival = this.#rival();
    if (rival) return rival;

    const spec = this.#claimed(lease?.spec);
    const { apiVersion, kind } = LEASE;
    if (lease) await this.#client.update(LEASE, { ...lease, spec }, { signal });
    else await this.#client.create(LEASE, { apiVersion, kind, metadata: this.#name, spec }, { signal });
    this.#observe(spec);
    return this.#identity;
  }

  /** Lets the next candidate in without waiting for expiry. Does nothing unless we hold the lease. */
  async release(signal: AbortSignal): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const lease = await this.#client.get<Lease>(LEASE, this.#name, { signal });
      if (lease?.spec?.holderIdentity !== this.#identity) return;
      const spec = { ...lease.spec, holderIdentity: '', leaseDurationSeconds: 1, renewTime: microTime() };
      try {
        await this.#client.update(LEASE, { ...lease, spec }, { signal });
        return;
      } catch (error) {
        // A renewal that we gave up on may have landed since the read.
        if (!isConflict(error) || attempt === RELEASE_ATTEMPTS) throw error;
      }
    }
  }

  #observe(spec: LeaseSpec): void {
    const last = this.#seen?.spec;
    if (last && last.holderIdentity === spec.holderIdentity && last.renewTime === spec.renewTime) return;
    this.#seen = { spec, since: performance.now() };
  }

  #rival(): string | undefined {
    if (!this.#seen) return undefined;
    const { holderIdentity, leaseDurationSeconds = this.#durationMs / 1000 } = this.#seen.spec;
    const expired = performance.now() - this.#seen.since >= leaseDurationSeconds * 1000;
    return holderIdentity === this.#identity || expired ? undefined : holderIdentity;
  }

  #claimed(previous: LeaseSpec | undefined): LeaseSpec {
    const renewal = { leaseDurationSeconds: Math.ceil(this.#durationMs / 1000), renewTime: microTime() };
    if (previous?.holderIdentity === this.#identity) return { ...previous, ...renewal };
    const leaseTransitions = previous ? (previous.leaseTransitions ?? 0) + 1 : 0;
    return { ...renewal, holderIdentity: this.#identity, acquireTime: renewal.renewTime, leaseTransitions };
  }
}

/** A Lease's times must have six decimals. */
function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}
