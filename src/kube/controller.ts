import type { Logger } from 'pino';
import { isConflict } from './errors.js';
import { WorkQueue } from './queue.js';
import type { RateLimiter } from './rate-limiter.js';
import type { Backoff } from './time.js';

export { RateLimiter } from './rate-limiter.js';

/**
 * When a key is next due, if nothing enqueues it sooner. It replaces whatever an earlier pass asked for.
 * `change` and `delay` count as success, and reset the backoff.
 */
export type Requeue =
  { readonly after: 'change' } | { readonly after: 'backoff' } | { readonly after: 'delay'; readonly ms: number };

export interface ControllerOptions {
  readonly name: string;
  /** How many keys may be reconciled at once. */
  readonly workers: number;
  /** Limits how often passes start. Controllers that share one take turns. */
  readonly limiter?: RateLimiter;
  /** Default: 1 s, doubling to 60 s. */
  readonly backoff?: Backoff;
  readonly log: Logger;
  /** Never called twice at once for a key. It must set its own deadline, and end soon after `signal` aborts. */
  reconcile(key: string, signal: AbortSignal): Promise<Requeue>;
}

/** Calls `reconcile` for each key that is enqueued, and again when it asks. One key's failure never touches another. */
export class Controller {
  readonly #options: ControllerOptions;
  readonly #log: Logger;
  readonly #queue: WorkQueue;
  /** Each pass has its own signal, so that what it attaches there is collected with it. */
  readonly #passes = new Set<AbortController>();
  #onPassEnd: (() => void) | undefined;

  constructor(options: ControllerOptions) {
    if (!(options.workers >= 1)) {
      throw new RangeError(`the controller ${options.name} needs at least 1 worker, not ${options.workers}`);
    }
    this.#options = options;
    this.#log = options.log.child({ controller: options.name });
    this.#queue = new WorkQueue(options.backoff);
  }

  /** How many keys are waiting for a worker. */
  get depth(): number {
    return this.#queue.depth;
  }

  /** May be called before `run`. */
  enqueue(key: string): void {
    this.#queue.add(key);
  }

  /** Runs once. On abort it starts nothing more, aborts the passes under way, and resolves when they have ended. */
  async run(signal: AbortSignal): Promise<void> {
    const stop = (): void => {
      this.#queue.close();
      for (const pass of this.#passes) pass.abort(signal.reason);
    };
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop, { once: true });

    for (;;) {
      await this.#fewerPassesThan(this.#options.workers);
      const key = await this.#queue.take();
      if (key === undefined) break;
      await this.#options.limiter?.acquire(signal);
      if (signal.aborted) break;
      void this.#pass(key);
    }
    await this.#fewerPassesThan(1);
  }

  async #fewerPassesThan(limit: number): Promise<void> {
    while (this.#passes.size >= limit) await new Promise<void>((resolve) => (this.#onPassEnd = resolve));
  }

  async #pass(key: string): Promise<void> {
    const pass = new AbortController();
    this.#passes.add(pass);
    try {
      this.#schedule(key, await this.#options.reconcile(key, pass.signal));
    } catch (error) {
      // A conflict means only that the pass worked from a version that has since changed.
      const level = isConflict(error) || pass.signal.aborted ? 'debug' : 'error';
      this.#log[level]({ err: error, key }, 'Reconcile failed');
      this.#schedule(key, { after: 'backoff' });
    } finally {
      this.#passes.delete(pass);
      this.#queue.done(key);
      this.#onPassEnd?.();
    }
  }

  #schedule(key: string, requeue: Requeue): void {
    if (requeue.after === 'backoff') return this.#queue.addWithBackoff(key);
    this.#queue.resetBackoff(key);
    if (requeue.after === 'delay') this.#queue.addAfter(key, requeue.ms);
  }
}
