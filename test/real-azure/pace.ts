import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../dist/testing/programs/index.js';

/** All that differs between a run against Azure and one against the emulator, in milliseconds. */
export interface Pace {
  /** The provider's `--poll`. */
  readonly poll: number;
  /** Between two looks at something that is awaited. */
  readonly look: number;
  /** The limit on one wait. */
  readonly patience: number;
  /** How long a request that was cut off may still take effect. */
  readonly lag: number;
}

/** The patience outlasts the provider's longest delay between retries, which is 10 minutes. */
export const REAL: Pace = { poll: 15_000, look: 5_000, patience: 900_000, lag: 60_000 };
export const EMULATED: Pace = { poll: 1_000, look: 250, patience: 120_000, lag: 500 };

interface Waiting {
  readonly signal?: AbortSignal;
  /** Hears of each failed look, and ends the wait if it throws. */
  readonly meanwhile?: (obstacle: string) => void;
}

/** Repeats `check` until it stops throwing. Azure's reads lag behind its writes, so no single one is a verdict. */
export async function until<T>(pace: Pace, check: () => Promise<T> | T, waiting: Waiting = {}): Promise<T> {
  const deadline = Date.now() + pace.patience;
  for (;;) {
    waiting.signal?.throwIfAborted();
    try {
      return await check();
    } catch (cause) {
      if (Date.now() > deadline) throw new Error(`after ${pace.patience / 1000} s, ${messageOf(cause)}`, { cause });
      waiting.meanwhile?.(messageOf(cause));
    }
    await sleep(pace.look, undefined, { signal: waiting.signal });
  }
}
