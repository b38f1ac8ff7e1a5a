import { Waiters } from '../../../waiters.js';
import { Allowance } from './allowance.js';
import { ArmError } from '../errors/errors.js';

/** What a request is for: one resource, or the lists of one type. */
export interface Subject {
  readonly key: string;
  readonly isList: boolean;
}

/** Reports how a request ended. See {@link Allowance.answered}. */
export type Receipt = (remaining: number | undefined, charged: boolean) => void;

const RECHECK_MS = 10;
/** A request that was expected and has not come by then never will. */
const EXPECTED_MS = 2000;

/** One of ARM's limits, and the requests that are waiting for it, first come first served. */
export class Bucket {
  readonly #allowance: Allowance;
  readonly #waiters = new Waiters<'requests', Receipt>(([head]) =>
    this.#allowance.allows(performance.now()) ? [head, this.#spend()] : RECHECK_MS,
  );
  /** Until when each announced request is counted on, the oldest first. */
  readonly #expected: number[] = [];
  readonly #heldSubjects = new Map<string, { readonly until: number; readonly isList: boolean }>();
  #heldUntil = 0;

  constructor(documentedRate: number) {
    this.#allowance = new Allowance(documentedRate);
  }

  /** How many more requests could go at once. Below zero while some are waiting, or will have to. */
  get room(): number {
    const now = performance.now();
    while ((this.#expected[0] ?? Infinity) < now) this.#expected.shift();
    return this.#allowance.spare(now) - this.#waiters.lengthOf('requests') - this.#expected.length;
  }

  /** For how much longer ARM has said that it will refuse. */
  get heldSeconds(): number {
    return Math.max(this.#heldUntil - Date.now(), 0) / 1000;
  }

  hold(seconds: number): void {
    this.#heldUntil = Date.now() + seconds * 1000;
  }

  heldSecondsFor(key: string): number {
    return Math.max((this.#heldSubjects.get(key)?.until ?? 0) - Date.now(), 0) / 1000;
  }

  /** A service's 429 does not say how wide its limit is. It counts as the whole service's once a second resource meets it. */
  holdFor({ key, isList }: Subject, seconds: number): void {
    for (const held of this.#heldSubjects.keys()) if (this.heldSecondsFor(held) === 0) this.#heldSubjects.delete(held);
    this.#heldSubjects.set(key, { until: Date.now() + seconds * 1000, isList });
    if (!isList && [...this.#heldSubjects.values()].filter((held) => !held.isList).length > 1) this.hold(seconds);
  }

  /** Keeps room for a request that is about to come. */
  expect(): void {
    if (this.room < Infinity) this.#expected.push(performance.now() + EXPECTED_MS);
  }

  /** Waits for a token. */
  async take(signal: AbortSignal): Promise<Receipt> {
    this.#expected.shift();
    const receipt = await this.#waiters.wait('requests', signal);
    if (receipt) return receipt;
    const message = `the call was cut short while it waited for Azure's request limit: ${(signal.reason as Error).message}`;
    throw new ArmError(message, { class: 'retry', refused: true });
  }

  #spend(): Receipt {
    const request = this.#allowance.spend(performance.now());
    return (remaining, charged) => {
      this.#allowance.answered(request, remaining, charged, performance.now());
      this.#waiters.review();
    };
  }
}
