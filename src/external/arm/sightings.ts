import type { ResourceRef } from '../../arm/client.js';

/** Azure's lists have been seen to lag by 20 minutes. */
const REMEMBERED_MS = 60 * 60_000;

/**
 * The resources that this process has lately seen to exist. A list may not show them yet, and their objects may be gone,
 * orphaned on purpose. So before a parent is deleted, they are asked for by name.
 */
export class Sightings {
  /** By lower-case ID, the oldest first. */
  readonly #seen = new Map<string, ResourceRef & { readonly at: number }>();

  note({ id, apiVersion }: ResourceRef): void {
    const at = Date.now();
    this.#seen.delete(id.toLowerCase());
    this.#seen.set(id.toLowerCase(), { id, apiVersion, at });
    for (const [key, sighting] of this.#seen) {
      if (at - sighting.at < REMEMBERED_MS) break;
      this.#seen.delete(key);
    }
  }

  forget(id: string): void {
    this.#seen.delete(id.toLowerCase());
  }

  /** Those whose IDs continue `path` with a slash. */
  below(path: string): ResourceRef[] {
    const prefix = `${path.toLowerCase()}/`;
    return [...this.#seen].flatMap(([key, resource]) => (key.startsWith(prefix) ? [resource] : []));
  }
}
