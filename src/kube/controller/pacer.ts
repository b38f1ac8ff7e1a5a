import { OUT_OF_ORDER_EVERY, outranks, type Priority } from './priority.js';
import { RateLimiter } from './rate-limiter.js';
import { MAX_TIMER_MS } from '../time.js';

/**
 * How many reconciles may be under way when one more starts. There is one thread, so a thousand at once would end no sooner,
 * and would take memory and make each step of an edit wait behind them all.
 */
const MAX_BUSY: Record<Priority, number> = { edit: 64, followUp: 32, ordinary: 32, routine: 16 };
/** A reconcile that takes longer is waiting for something remote, and stops counting. */
const BUSY_MS = 250;

interface Waiter {
  readonly priority: () => Priority;
  readonly admit: (leave: () => void) => void;
}

/** Says when a reconcile may start, for all the controllers that share it: at a rate, a few at a time, and the most urgent first. */
export class Pacer {
  readonly #limiter: RateLimiter;
  /** The longest waiting first. */
  readonly #waiters = new Set<Waiter>();
  #busy = 0;
  #admitted = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(perSecond: number, burst: number) {
    this.#limiter = new RateLimiter(perSecond, burst);
  }

  /** Waits to be admitted, or for the abort. Call the result when the reconcile ends. `priority` may rise during the wait. */
  enter(priority: () => Priority, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve) => {
      const admit = (leave: () => void): void => {
        this.#waiters.delete(waiter);
        signal.removeEventListener('abort', giveUp);
        resolve(leave);
      };
      const giveUp = (): void => {
        admit(() => {});
        this.review();
      };
      const waiter = { priority, admit };
      this.#waiters.add(waiter);
      signal.addEventListener('abort', giveUp);
      this.review();
    });
  }

  /** The reconcile that is ending did not do what the rate is there to limit. */
  refund(): void {
    this.#limiter.refund();
  }

  /** Admits whoever may start now. */
  review(): void {
    clearTimeout(this.#timer);
    while (this.#waiters.size > 0) {
      const waiters = [...this.#waiters];
      const first = waiters.reduce((best, each) => (outranks(each.priority(), best.priority()) ? each : best));
      if (this.#busy >= MAX_BUSY[first.priority()]) return;
      if (!this.#limiter.tryAcquire()) {
        this.#timer = setTimeout(() => this.review(), Math.min(this.#limiter.msUntilNext, MAX_TIMER_MS));
        return;
      }
      const [oldest = first] = waiters;
      (++this.#admitted % OUT_OF_ORDER_EVERY === 0 ? oldest : first).admit(this.#occupy());
    }
  }

  #occupy(): () => void {
    let counts = true;
    const leave = (): void => {
      if (!counts) return;
      counts = false;
      clearTimeout(timer);
      this.#busy--;
      this.review();
    };
    const timer = setTimeout(leave, BUSY_MS);
    this.#busy++;
    return leave;
  }
}
