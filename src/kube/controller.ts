import type { Logger } from 'pino';
import { isConflict } from './errors.js';
import type { Pacer } from './pacer.js';
import type { Priority } from './priority.js';
import { WorkQueue } from './queue.js';
import type { Backoff } from './time.js';

/**
 * When a key is next due, if nothing enqueues it sooner. It replaces whatever an earlier pass asked for.
 * `change`, `delay` and `poll` count as success, and reset the backoff. A `poll` gives way to all other work.
 * A pass that was `free`, or that has to wait for its `turn`, does not count against the pacer's rate.
 */
export type Requeue =
  | { readonly after: 'change' }
  | { readonly after: 'backoff' }
  | { readonly after: 'delay' | 'poll'; readonly ms: number; readonly free?: true }
  | { readonly after: 'turn'; readonly turn: Promise<unknown> };

/** Routine passes leave the other workers free, even if they all hang. */
const ROUTINE_SHARE = 0.75;

export interface ControllerOptions {
  readonly name: string;
  /** How many keys may be reconciled at once. */
  readonly workers: number;
  /** Limits how often passes start. Controllers that share one take turns. */
  readonly pacer?: Pacer;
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
  #wake: (() => void) | undefined;

  constructor(options: ControllerOptions) {
    if (!(options.workers >= 1)) {
      throw new RangeError(`the controller ${options.name} needs at least 1 worker, not ${options.workers}`);
    }
    this.#options = options;
    this.#log = options.log.child({ controller: options.name });
    this.#queue = new WorkQueue(options.backoff, () => this.#wake?.());
  }

  /** How many keys are waiting for a worker. */
  get depth(): number {
    return this.#queue.depth;
  }

  /** May be called before `run`. */
  enqueue(key: string, priority?: Priority): void {
    this.#queue.add(key, priority);
    if (priority === 'edit') this.#options.pacer?.review();
  }

  /** Runs once. On abort it starts nothing more, aborts the passes under way, and resolves when they have ended. */
  async run(signal: AbortSignal): Promise<void> {
    const stop = (): void => {
      this.#queue.close();
      for (const pass of this.#passes) pass.abort(signal.reason);
      this.#wake?.();
    };
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop, { once: true });

    for (;;) {
      await this.#until(() => signal.aborted || this.#canStart());
      if (signal.aborted) break;
      const leave = await this.#options.pacer?.enter(() => this.#queue.priority ?? 'routine', signal);
      // The key is chosen only now, so that an edit that came during the wait goes first.
      const key = this.#queue.take();
      if (key === undefined) leave?.();
      else void this.#pass(key).finally(leave);
    }
    await this.#until(() => this.#passes.size === 0);
  }

  #canStart(): boolean {
    const { priority } = this.#queue;
    const share = priority === 'routine' ? ROUTINE_SHARE : 1;
    return priority !== undefined && this.#passes.size < this.#options.workers * share;
  }

  async #until(holds: () => boolean): Promise<void> {
    while (!holds()) await new Promise<void>((resolve) => (this.#wake = resolve));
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
      this.#wake?.();
    }
  }

  #schedule(key: string, requeue: Requeue): void {
    if (requeue.after === 'turn' || ('free' in requeue && requeue.free)) this.#options.pacer?.refund();
    if (requeue.after === 'backoff') return this.#queue.addWithBackoff(key);
    if (requeue.after === 'turn') {
      const resume = (): void => this.#queue.add(key, 'followUp');
      return void requeue.turn.then(resume, resume);
    }
    this.#queue.resetBackoff(key);
    if (requeue.after !== 'change')
      this.#queue.addAfter(key, requeue.ms, requeue.after === 'poll' ? 'routine' : 'followUp');
  }
}
