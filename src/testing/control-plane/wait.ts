import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../programs/index.js';
import type { Daemon } from './daemon.js';

export interface Wait {
  /** Completes "waiting for …". */
  readonly goal: string;
  /** The servers that the goal depends on. If one ends, so does the wait. */
  readonly daemons?: readonly Daemon[];
  /** The default is 50. */
  readonly intervalMs?: number;
  readonly signal?: AbortSignal;
}

const LIMIT_MS = 180_000;
const INTERVAL_MS = 50;

/** Repeats `probe` until it stops throwing. */
export async function waitFor(probe: () => Promise<unknown>, wait: Wait): Promise<void> {
  const { goal, daemons = [], intervalMs = INTERVAL_MS, signal } = wait;
  const deadline = Date.now() + LIMIT_MS;
  for (;;) {
    signal?.throwIfAborted();
    const dead = daemons.find((daemon) => daemon.ending() !== undefined);
    if (dead) throw new Error(`${dead.name} ended (${dead.ending()}) while waiting for ${goal}.\n${logOf(dead)}`);
    try {
      await probe();
      return;
    } catch (cause) {
      if (Date.now() > deadline) {
        const summary = `Gave up waiting for ${goal} after ${LIMIT_MS / 1000} s: ${messageOf(cause)}`;
        throw new Error([summary, ...daemons.map(logOf)].join('\n'), { cause });
      }
    }
    await sleep(intervalMs);
  }
}

function logOf(daemon: Daemon): string {
  return `Last log lines of ${daemon.name}:\n${daemon.lastLogLines()}`;
}
