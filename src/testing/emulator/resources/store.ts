import { randomUUID } from 'node:crypto';
import type { Address } from '../address.js';
import type { Behaviour } from '../behaviours/behaviour.js';
import type { Json } from '../json.js';
import type { Operation } from '../operations.js';

/** One resource. */
export interface Entry {
  /** As it was last written. */
  address: Address;
  readonly behaviour: Behaviour;
  /** Without `id`, `name`, `type`, `etag` or embedded children. Replaced, never mutated. */
  body: Json;
  /** Changes with every write. Types that have an ETag make it from this. */
  version: string;
  /** The write or delete that is under way. */
  pending?: { readonly operation: Operation; readonly deleting?: boolean; readonly invisible?: boolean };
}

/** The resources that exist, as a tree. */
export class Store {
  readonly #entries = new Map<string, Entry>();
  readonly #byParent = new Map<string | undefined, Set<Entry>>();

  find(address: Address): Entry | undefined {
    return this.#entries.get(address.key);
  }

  /** Like `find`, but blind to a resource that does not show until its creation ends, and so to its children. */
  visible(address: Address): Entry | undefined {
    for (let level: Address | undefined = address; level; level = level.parent) {
      if (this.find(level)?.pending?.invisible) return undefined;
    }
    return this.find(address);
  }

  all(): Entry[] {
    return [...this.#entries.values()];
  }

  /** What sits directly under `address`: children and extensions alike. */
  under(address: Address): Entry[] {
    return [...(this.#byParent.get(address.key) ?? [])];
  }

  descendants(address: Address): Entry[] {
    return this.under(address).flatMap((entry) => [entry, ...this.descendants(entry.address)]);
  }

  add(address: Address, behaviour: Behaviour): Entry {
    const entry = { address, behaviour, body: {}, version: randomUUID() };
    const siblings = this.#byParent.get(address.parent?.key) ?? new Set();
    this.#byParent.set(address.parent?.key, siblings.add(entry));
    this.#entries.set(address.key, entry);
    return entry;
  }

  update(entry: Entry, body: Json): void {
    entry.body = body;
    this.#touch(entry);
  }

  /** Removes the entry with everything under it. Their operations run on, but no longer have any effect. */
  remove(entry: Entry): void {
    const { address } = entry;
    for (const inner of this.under(address)) this.remove(inner);
    this.#touch(entry);
    entry.pending = undefined;
    this.#entries.delete(address.key);
    this.#byParent.delete(address.key);
    this.#byParent.get(address.parent?.key)?.delete(entry);
  }

  /** A parent that shows a child in its own body has changed whenever the child has. */
  #touch(entry: Entry): void {
    entry.version = randomUUID();
    const { level, parent } = entry.address;
    const holder = level === 'child' && parent ? this.find(parent) : undefined;
    if (holder?.behaviour.embeds) this.#touch(holder);
  }
}
