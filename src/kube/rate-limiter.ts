import { sleep } from './time.js';

/** A token bucket that starts full. Those who wait are served in the order in which they asked. */
export class RateLimiter {
  readonly #perMs: number;
  readonly #burst: number;
  /** Below zero while tokens are promised to waiters. */
  #tokens: number;
  #refilledAt = performance.now();

  constructor(perSecond: number, burst: number) {
    if (!(perSecond > 0 && Number.isFinite(perSecond) && burst >= 1)) {
      throw new RangeError(
        `a rate limit needs a rate above 0 and a burst of at least 1, not ${perSecond} and ${burst}`,
      );
    }
    this.#perMs = perSecond / 1000;
    this.#burst = burst;
    this.#tokens = burst;
  }

  /** Takes a token, waiting for one if need be. Resolves early on abort. */
  async acquire(signal: AbortSignal): Promise<void> {
    this.#refill();
    this.#tokens -= 1;
    if (this.#tokens < 0) await sleep(-this.#tokens / this.#perMs, signal);
  }

  /** Takes a token if there is one now. */
  tryAcquire(): boolean {
    this.#refill();
    if (this.#tokens < 1) return false;
    this.#tokens -= 1;
    return true;
  }

  #refill(): void {
    const now = performance.now();
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - this.#refilledAt) * this.#perMs);
    this.#refilledAt = now;
  }
}
