import { digest, type JsonObject } from '../../json/value.js';

const SLACK_SECONDS = 300;

/**
 * The writes that this process was following when they ended. Only for those can the first read be taken as what Azure
 * made of the write: after a restart or a long pause, someone may have edited the resource in between.
 */
export class Vigil {
  readonly #watches = new Map<string, { dueBy: number; firstRead?: string }>();

  /** The write has just been sent or seen running, and the next look is this far off. */
  keep(key: string, waitSeconds: number): void {
    this.#watches.set(key, { ...this.#watches.get(key), dueBy: Date.now() + (waitSeconds + SLACK_SECONDS) * 1000 });
  }

  /** Whether this is the first read after a write that was followed to its end, or shows just the same. */
  vouchesFor(key: string, observed: JsonObject): boolean {
    const watch = this.#watches.get(key);
    if (!watch || Date.now() > watch.dueBy) return false;
    const read = digest(observed);
    watch.firstRead ??= read;
    return watch.firstRead === read;
  }

  end(key: string): void {
    this.#watches.delete(key);
  }
}
