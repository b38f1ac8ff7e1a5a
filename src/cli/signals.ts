import { constants } from 'node:os';

export { ENDING_SIGNALS, untilSignalled } from '../runtime/library/command/signals.js';

/** The exit status by which shells report an end by signal. */
export function statusOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
