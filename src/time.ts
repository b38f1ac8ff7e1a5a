import timers from 'node:timers/promises';

/** `setTimeout` fires at once when it is given more than this. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Waits for `ms` or for the abort, whichever comes first. Never rejects, and leaves no timer or listener behind. */
export function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return timers.setTimeout(Math.min(ms, MAX_TIMER_MS), undefined, { signal }).catch(() => {});
}

/** Waits for `work` to settle, however it does, but for no longer than `ms`. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  const settled = new AbortController();
  const wake = (): void => settled.abort();
  work.then(wake, wake);
  await sleep(ms, settled.signal);
}

/** Stops waiting for `work` on abort. For work that takes no signal, or is slow to notice one. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export interface Backoff {
  readonly firstMs: number;
  readonly maxMs: number;
}

/** The wait after a failure that follows `earlierFailures` others in a row. */
export function backoffMs({ firstMs, maxMs }: Backoff, earlierFailures: number): number {
  return Math.min(firstMs * 2 ** earlierFailures, maxMs);
}

/** Between half of `amount` and all of it, so that clients which failed together do not return together. */
export function jitter(amount: number): number {
  return amount * (0.5 + Math.random() / 2);
}

export class TimedOut extends Error {}

/** A signal that aborts after a time, or when its parent does. Call `clear` once the work is over. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #timer: NodeJS.Timeout;
  readonly #parent: AbortSignal | undefined;
  readonly #follow = (): void => this.#controller.abort(this.#parent?.reason);
  readonly signal: AbortSignal = this.#controller.signal;

  constructor(ms: number, parent?: AbortSignal) {
    const expire = (): void => this.#controller.abort(new TimedOut(`timed out after ${Math.round(ms) / 1000} s`));
    this.#timer = setTimeout(expire, Math.min(ms, MAX_TIMER_MS));
    this.#parent = parent;
    if (parent?.aborted) this.#follow();
    else parent?.addEventListener('abort', this.#follow);
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#parent?.removeEventListener('abort', this.#follow);
  }
}

export async function withDeadline<T>(
  ms: number,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new Deadline(ms, parent);
  try {
    return await work(deadline.signal);
  } finally {
    deadline.clear();
  }
}

/** As `withDeadline`, and stops waiting at the abort even if `work` does not. */
export function within<T>(
  seconds: number,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return withDeadline(seconds * 1000, parent, (signal) => abortable(work(signal), signal));
}
