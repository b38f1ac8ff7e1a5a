import { setTimeout as sleep } from 'node:timers/promises';
import { TimedOut, within } from '../../time.js';
import { ArmError, IF_AZURE_FAILS } from './errors/errors.js';

const TRIES = 3;
const LONGEST_WAIT_SECONDS = 30;
/** Long enough to sit out a 429, and the only end of a list whose pages never stop. */
const LIMIT_SECONDS = 600;

type Read<T> = (signal: AbortSignal) => Promise<T>;

/** Reads again after a passing fault, for a command, which has no queue to go back to. The client sits out throttling. */
export function patiently<T>(signal: AbortSignal | undefined, read: Read<T>): Promise<T> {
  return within(LIMIT_SECONDS, signal, (limited) => retrying(limited, read)).catch((error: unknown) => {
    if (!(error instanceof TimedOut)) throw error;
    throw new ArmError(`the read ${error.message}; ${IF_AZURE_FAILS}`, { class: 'retry', refused: false });
  });
}

async function retrying<T>(signal: AbortSignal, read: Read<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await read(signal);
    } catch (error) {
      if (!(error instanceof ArmError) || error.class !== 'retry' || tries === TRIES || signal.aborted) throw error;
      await sleep(Math.min(error.requeueAfterSeconds ?? tries / 2, LONGEST_WAIT_SECONDS) * 1000);
    }
  }
}
