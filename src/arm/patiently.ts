import { setTimeout as sleep } from 'node:timers/promises';
import { ArmError } from './errors.js';

const TRIES = 3;
const LONGEST_WAIT_SECONDS = 30;

/** Reads again after a passing fault, for a command, which has no queue to go back to. The client sits out throttling. */
export async function patiently<T>(signal: AbortSignal, read: (signal: AbortSignal) => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await read(signal);
    } catch (error) {
      if (!(error instanceof ArmError) || error.class !== 'retry' || tries === TRIES || signal.aborted) throw error;
      await sleep(Math.min(error.requeueAfterSeconds ?? tries / 2, LONGEST_WAIT_SECONDS) * 1000);
    }
  }
}
