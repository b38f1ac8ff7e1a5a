export class TimedOut extends Error {}

/** Gives `work` a signal that aborts after `seconds`, or with `parent`, and stops waiting then even if `work` does not. */
export async function within<T>(
  seconds: number,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new TimedOut(`timed out after ${seconds} s`)), seconds * 1000);
  const signal = parent ? AbortSignal.any([parent, limit.signal]) : limit.signal;
  try {
    return await unlessAborted(work(signal), signal);
  } finally {
    clearTimeout(timer);
  }
}

export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
