import { liesIn, type Address } from '../address.js';
import type { Operations } from '../operations.js';
import type { Entry } from './store.js';

/** How far the gateway's index of tracked resources, which the lists of a group or a subscription read, is behind. */
export class IndexLag {
  ms = 0;
  readonly #operations: Operations;
  readonly #unlisted = new Set<Entry>();
  readonly #lingering = new Map<string, Entry>();
  /** The past versions that the index has yet to get beyond, the oldest first. */
  readonly #behind = new Map<Entry, Entry[]>();

  constructor(operations: Operations) {
    this.#operations = operations;
  }

  added(entry: Entry): void {
    // One that is created again while its predecessor lingers never leaves the index.
    if (this.#lingering.delete(entry.address.key) || this.ms === 0) return;
    this.#unlisted.add(entry);
    this.#operations.after(this.ms, () => this.#unlisted.delete(entry));
  }

  changing(entry: Entry): void {
    if (this.ms === 0 || !isTracked(entry)) return;
    const versions = this.#behind.get(entry) ?? [];
    versions.push({ ...entry });
    this.#behind.set(entry, versions);
    this.#operations.after(this.ms, () => {
      versions.shift();
      if (versions.length === 0) this.#behind.delete(entry);
    });
  }

  /** The entry as the index has it. */
  indexed(entry: Entry): Entry {
    return this.#behind.get(entry)?.[0] ?? entry;
  }

  removed(entry: Entry): void {
    const { key } = entry.address;
    if (this.#unlisted.delete(entry) || this.ms === 0 || !isTracked(entry)) return;
    this.#lingering.set(key, entry);
    this.#operations.after(this.ms, () => this.lingers(entry) && this.#lingering.delete(key));
  }

  /** What was deleted within `scope`, and is still listed. */
  lingeringIn(scope: Address): Entry[] {
    return [...this.#lingering.values()].filter(({ address }) => liesIn(address, scope.id));
  }

  lingers(entry: Entry): boolean {
    return this.#lingering.get(entry.address.key) === entry;
  }

  misses(entry: Entry): boolean {
    return this.#unlisted.has(entry) && isTracked(entry);
  }
}

/** What has a location and sits directly in a group, and the few children that must have a location of their own. */
export function isTracked({ address, behaviour, body }: Entry): boolean {
  if (behaviour.history || !body['location']) return false;
  if (address.level !== 'child') return address.parent?.level === 'group';
  return behaviour.location === 'compact' || behaviour.location === 'display';
}
