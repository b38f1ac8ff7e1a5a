import { FAIR_TURN, outranks, PRIORITIES, type Priority } from './priority.js';
import { type Backoff, backoffMs, MAX_TIMER_MS } from './time.js';

const BACKOFF: Backoff = { firstMs: 1000, maxMs: 60_000 };

class Lane {
  readonly priority: Priority;
  readonly keys = new Set<string>();
  /** A set's iterator sees later additions. Keeping one avoids rescanning the deleted entries at the front. */
  readonly #front = this.keys.values();

  constructor(priority: Priority) {
    this.priority = priority;
  }

  /** Only for a lane that has a key: an iterator that has once reached the end stays there. */
  shift(): string {
    const key = this.#front.next().value as string;
    this.keys.delete(key);
    return key;
  }
}

/**
 * Keys that need work: the most urgent first, and otherwise first come first served.
 *
 * - A key that is added many times before its turn is handed out once, at the highest priority that it was given.
 * - A key is with one taker at most. If it is added meanwhile, it is handed out again after `done`.
 * - A key has one delayed add at most, the earliest. Handing the key out cancels it, since the work it asked for is
 *   now being done, and the taker will say when the next is due.
 */
export class WorkQueue {
  readonly #backoff: Backoff;
  readonly #onReady: () => void;
  readonly #lanes = PRIORITIES.map((priority) => new Lane(priority));
  readonly #taken = new Set<string>();
  readonly #addedWhileTaken = new Map<string, Priority>();
  readonly #delayed = new Map<string, { readonly due: number; readonly timer: NodeJS.Timeout }>();
  readonly #failures = new Map<string, number>();
  #turns = 0;
  #closed = false;

  /** `onReady` is called whenever there is something new to take. */
  constructor(backoff: Backoff = BACKOFF, onReady: () => void = () => {}) {
    this.#backoff = backoff;
    this.#onReady = onReady;
  }

  /** How many keys are waiting for a taker. */
  get depth(): number {
    return this.#lanes.reduce((sum, { keys }) => sum + keys.size, 0);
  }

  /** That of the most urgent key that is waiting. */
  get priority(): Priority | undefined {
    return this.#lanes.find(({ keys }) => keys.size > 0)?.priority;
  }

  add(key: string, priority: Priority = 'ordinary'): void {
    if (this.#closed) return;
    if (this.#taken.has(key)) {
      const earlier = this.#addedWhileTaken.get(key);
      if (!earlier || outranks(priority, earlier)) this.#addedWhileTaken.set(key, priority);
      return;
    }
    const current = this.#lanes.find(({ keys }) => keys.has(key));
    if (current && !outranks(priority, current.priority)) return;
    current?.keys.delete(key);
    this.#lanes[PRIORITIES.indexOf(priority)]?.keys.add(key);
    this.#onReady();
  }

  /** Even a delay of zero waits for a timer, so that a key which always asks for it cannot starve the event loop. */
  addAfter(key: string, ms: number, priority?: Priority): void {
    if (this.#closed) return;
    const delay = ms > 0 ? Math.min(ms, MAX_TIMER_MS) : 0;
    const due = performance.now() + delay;
    if ((this.#delayed.get(key)?.due ?? Infinity) <= due) return;

    this.#cancelDelay(key);
    const timer = setTimeout(() => {
      this.#delayed.delete(key);
      this.add(key, priority);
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

  /** The next key, if there is one, which the caller must give back with `done`. */
  take(): string | undefined {
    const lanes = this.#lanes.filter(({ keys }) => keys.size > 0);
    const round = ++this.#turns / FAIR_TURN;
    const key = lanes[Number.isInteger(round) ? round % lanes.length : 0]?.shift();
    if (key === undefined) return undefined;
    this.#cancelDelay(key);
    this.#taken.add(key);
    return key;
  }

  done(key: string): void {
    const priority = this.#addedWhileTaken.get(key);
    this.#taken.delete(key);
    this.#addedWhileTaken.delete(key);
    if (priority) this.add(key, priority);
  }

  /** Drops all waiting work and its timers. */
  close(): void {
    this.#closed = true;
    for (const { keys } of this.#lanes) keys.clear();
    for (const key of this.#delayed.keys()) this.#cancelDelay(key);
  }

  #cancelDelay(key: string): void {
    clearTimeout(this.#delayed.get(key)?.timer);
    this.#delayed.delete(key);
  }
}
