import type { Program } from '../programs.ts';
import type { Results } from '../results.ts';
import type { Rig } from '../rig.ts';
import type { Settings } from '../settings.ts';

/** Takes samples of one provider, on a rig of its own. */
export type Trial = (program: Program, results: Results, settings: Settings) => Promise<void>;

/** The seconds from `since` to the time that `event` gives. It gives up at `limitMs`, which is then the answer. */
export async function secondsUntil(rig: Rig, event: Promise<number>, since: number, limitMs: number): Promise<number> {
  const gaveUp = rig.sleep(since + limitMs - Date.now()).then(() => since + limitMs);
  return ((await Promise.race([event, gaveUp])) - since) / 1000;
}

/** Begins the work on each item at even steps over `spanMs`, without waiting for the one before to end. */
export function spread<T, R>(rig: Rig, items: readonly T[], spanMs: number, work: (item: T) => Promise<R>) {
  return Promise.all(items.map((item, index) => rig.sleep((spanMs * index) / items.length).then(() => work(item))));
}
