import { constants } from 'node:os';

export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Aborts, with its name, on the first signal to end. Later ones are swallowed, so that clean-up can finish. */
export function untilSignalled(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ENDING_SIGNALS) process.on(signal, () => controller.abort(signal));
  return controller.signal;
}

/** The exit status by which shells report an end by signal. */
export function statusOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
