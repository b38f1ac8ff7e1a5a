import { type Backoff, backoffMs, MAX_TIMER_MS } from './time.js';

const BACKOFF: Backoff = { firstMs: 1000, maxMs: 60_000 };

/**
 * Keys that need work, first come first served.
 *
 * - A key that is added many times before its turn is handed out once.
 * - A key is with one taker at most. If it is added meanwhile, it is handed out again after `done`.
 * - A key has one delayed add at most, the earliest. Handing the key out cancels it, since the work it asked for is
 *   now being done, and the taker will say when the next is due.
 */
export class WorkQueue {
  readonly #backoff: Backoff;
  readonly #ready = new Set<string>();
  /** A set's iterator sees later additions. Keeping one avoids rescanning the deleted entries at the front. */
  readonly #front = this.#ready.values();
  readonly #taken = new Set<string>();
  readonly #addedWhileTaken = new Set<string>();
  readonly #delayed = new Map<string, { readonly due: number; readonly timer: NodeJS.Timeout }>();
  readonly #failures = new Map<string, number>();
  readonly #takers: ((key: string | undefined) => void)[] = [];
  #closed = false;

  constructor(backoff: Backoff = BACKOFF) {
    this.#backoff = backoff;
  }

  /** How many keys are waiting for a taker. */
  get depth(): number {
    return this.#ready.size;
  }

  add(key: string): void {
    if (this.#closed) return;
    if (this.#taken.has(key)) {
      this.#addedWhileTaken.add(key);
      return;
    }
    const taker = this.#takers.shift();
    if (taker) taker(this.#handOut(key));
    else this.#ready.add(key);
  }

  /** Even a delay of zero waits for a timer, so that a key which always asks for it cannot starve the event loop. */
  addAfter(key: string, ms: number): void {
    if (this.#closed) return;
    const delay = ms > 0 ? Math.min(ms, MAX_TIMER_MS) : 0;
    const due = performance.now() + delay;
    if ((this.#delayed.get(key)?.due ?? Infinity) <= due) return;

    this.#cancelDelay(key);
    const timer = setTimeout(() => {
      this.#delayed.delete(key);
      this.add(key);
    }, delay);
    this.#delayed.set(key, { due, timer });
  }

  /** Adds the key after a delay that doubles with each call, until `resetBackoff`. */
  addWithBackoff(key: string): void {
    const failures = this.#failures.get(key) ?? 0;
    this.#failures.set(key, failures + 1);
    this.addAfter(key, backoffMs(this.#backoff, failures));
  }

  resetBackoff(key: string): void {
    this.#failures.delete(key);
  }

  /** Waits for a key, which the caller must give back with `done`. Resolves to undefined once the queue is closed. */
  take(): Promise<string | undefined> {
    if (this.#closed) return Promise.resolve(undefined);
    // An iterator that has once reached the end stays there, so it is only advanced when there is a key to find.
    const key = this.#ready.size > 0 ? this.#front.next().value : undefined;
    if (key === undefined) return new Promise((resolve) => this.#takers.push(resolve));
    this.#ready.delete(key);
    return Promise.resolve(this.#handOut(key));
  }

  done(key: string): void {
    this.#taken.delete(key);
    if (this.#addedWhileTaken.delete(key)) this.add(key);
  }

  /** Drops all waiting work and its timers, and releases the takers. */
  close(): void {
    this.#closed = true;
    this.#ready.clear();
    for (const key of this.#delayed.keys()) this.#cancelDelay(key);
    for (const taker of this.#takers.splice(0)) taker(undefined);
  }

  #handOut(key: string): string {
    this.#cancelDelay(key);
    this.#taken.add(key);
    return key;
  }

  #cancelDelay(key: string): void {
    clearTimeout(this.#delayed.get(key)?.timer);
    this.#delayed.delete(key);
  }
}
