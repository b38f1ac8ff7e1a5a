/** A token bucket that starts full. */
export class RateLimiter {
  readonly #perMs: number;
  readonly #burst: number;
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

  /** How long until there is a token. */
  get msUntilNext(): number {
    this.#refill();
    return Math.ceil(Math.max(1 - this.#tokens, 0) / this.#perMs);
  }

  /** Takes a token if there is one now. */
  tryAcquire(): boolean {
    this.#refill();
    if (this.#tokens < 1) return false;
    this.#tokens -= 1;
    return true;
  }

  /** Gives back a token that went unused. */
  refund(): void {
    this.#tokens = Math.min(this.#burst, this.#tokens + 1);
  }

  #refill(): void {
    const now = performance.now();
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - this.#refilledAt) * this.#perMs);
    this.#refilledAt = now;
  }
}
