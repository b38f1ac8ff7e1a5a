import { median } from '../judge.ts';
import type { RunningProvider } from '../provider.ts';
import { between, type Rig } from '../rig.ts';

/** Watches a provider poll, and notes its resident memory after every interval. */
export class Polling {
  readonly residentMb: number[] = [];
  readonly #rig: Rig;
  readonly #provider: RunningProvider;
  readonly #pollMs: number;

  constructor(rig: Rig, provider: RunningProvider, pollMs: number) {
    this.#rig = rig;
    this.#provider = provider;
    this.#pollMs = pollMs;
  }

  async pass(polls: number): Promise<void> {
    const began = Date.now();
    for (let poll = 1; poll <= polls; poll++) {
      await this.#rig.sleep(began + poll * this.#pollMs - Date.now());
      this.residentMb.push((await this.#provider.footprint()).residentMb);
    }
  }

  async during(work: Promise<unknown>): Promise<void> {
    let isOver = false;
    const watch = async (): Promise<void> => {
      while (!isOver) await this.pass(1);
    };
    await Promise.all([watch(), work.finally(() => (isOver = true))]);
  }

  /** What is used in so many intervals, and how many did pass: on a busy machine it is a little more. */
  async window(polls: number) {
    const [began, before] = [Date.now(), await this.#rig.read(this.#provider)];
    await this.pass(polls);
    const [ended, after] = [Date.now(), await this.#rig.read(this.#provider)];
    const residentMb = median(this.residentMb.slice(-polls));
    return { ...between(before, after), residentMb, polls: (ended - began) / this.#pollMs };
  }
}

/** Consecutive parts of nearly equal length. */
export function split<T>(values: readonly T[], parts: number): T[][] {
  const edge = (part: number): number => Math.round((values.length * part) / parts);
  return Array.from({ length: parts }, (_, part) => values.slice(edge(part), edge(part + 1)));
}
