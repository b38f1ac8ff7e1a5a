import type { ResourceRef } from '../../arm/client.js';
import { PathSet } from '../../json/path-set.js';

/** Azure's lists have been seen to lag by 20 minutes. */
const REMEMBERED_MS = 60 * 60_000;

/**
 * The resources that this process has lately seen to exist. A list may not show them yet, and their objects may be gone,
 * orphaned on purpose. So before a parent is deleted, they are asked for by name.
 */
export class Sightings {
  /** By lower-case ID, the oldest first. */
  readonly #seen = new Map<string, ResourceRef & { readonly at: number }>();
  readonly #ids = new PathSet();

  note({ id, apiVersion }: ResourceRef): void {
    const at = Date.now();
    this.#seen.delete(id.toLowerCase());
    this.#seen.set(id.toLowerCase(), { id, apiVersion, at });
    this.#ids.add(id.toLowerCase());
    for (const [key, sighting] of this.#seen) {
      if (at - sighting.at < REMEMBERED_MS) break;
      this.forget(key);
    }
  }

  forget(id: string): void {
    this.#seen.delete(id.toLowerCase());
    this.#ids.delete(id.toLowerCase());
  }

  /** Those whose IDs continue `path` with a slash. */
  below(path: string): ResourceRef[] {
    return this.#ids.below(path.toLowerCase()).flatMap((key) => this.#seen.get(key) ?? []);
  }
}
