import type { Owners } from '../../external/client.js';
import { keyOf } from '../../kube/objects.js';
import { Relation } from '../relation.js';
import { annotation, identityOf, type ManagedResource } from '../resource.js';
import { RESOURCE_ID } from '../wire.js';
import { readRecord } from './record.js';

/** Who owns which resource, across every kind and namespace. It is derived from the objects, and stores nothing. */
export class OwnerIndex {
  readonly #claims = new Relation();
  readonly #claimants = new Map<string, ManagedResource>();
  /** Claims whose write is on its way to the API server, so that two passes cannot both find an ID free. */
  readonly #reserved = new Map<string, ManagedResource>();

  /** Feed it every change to every managed resource. */
  track(next: ManagedResource | undefined, previous: ManagedResource | undefined): void {
    const object = next ?? previous;
    if (!object) return;
    const identity = identityOf(object);
    const owns = next && claimOf(next);
    this.#claims.set(identity, owns?.toLowerCase());
    if (owns === undefined) this.#claimants.delete(identity);
    else this.#claimants.set(identity, object);
  }

  othersThan(resource: ManagedResource): Owners {
    const rival = (id: string): string | undefined => {
      const owner = this.#ownerOf(id);
      return owner && identityOf(owner) !== identityOf(resource) ? `${owner.kind} ${keyOf(owner.metadata)}` : undefined;
    };
    return {
      of: (resourceId) => rival(resourceId.toLowerCase()),
      below: (resourceId) => {
        const prefix = `${resourceId.toLowerCase()}/`;
        const ids = new Set([...this.#claims.keys(), ...this.#reserved.keys()]);
        return [...ids].flatMap((id) => (id.startsWith(prefix) ? (rival(id) ?? []) : [])).sort();
      },
    };
  }

  /** Runs `store`, which must put the claim on the object and through the cache, unless the ID is another's. */
  async claim(resource: ManagedResource, resourceId: string, store: () => Promise<void>): Promise<void> {
    const rival = this.othersThan(resource).of(resourceId);
    if (rival !== undefined) throw new Error(`${resourceId} is already managed by ${rival}`);
    const id = resourceId.toLowerCase();
    this.#reserved.set(id, resource);
    try {
      await store();
    } finally {
      this.#reserved.delete(id);
    }
  }

  /** Two records for one ID can only come from outside, say from merging two backups. The older object keeps it. */
  #ownerOf(id: string): ManagedResource | undefined {
    const seniority = (object: ManagedResource): string => `${object.metadata.creationTimestamp} ${identityOf(object)}`;
    const claimants = [...this.#claims.members(id)].flatMap((identity) => this.#claimants.get(identity) ?? []);
    return claimants.sort((a, b) => (seniority(a) < seniority(b) ? -1 : 1))[0] ?? this.#reserved.get(id);
  }
}

function claimOf(resource: ManagedResource): string | undefined {
  try {
    return readRecord(resource).owns;
  } catch {
    // A record from a newer version cannot be read, but the resource that it pins is surely not free.
    return annotation(resource, RESOURCE_ID);
  }
}
