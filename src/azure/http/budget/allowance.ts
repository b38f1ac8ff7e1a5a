/** The wait between requests once nothing is known to be left. */
const LONGEST_PAUSE_MS = 2000;
/** How many requests may be on their way before the first answer has said whether there is a limit. */
const BEFORE_FIRST_ANSWER = 10;
const SHORTEST_SAMPLE_MS = 1000;

/**
 * What one of ARM's token buckets is believed to hold. ARM says what is left, but neither the size nor the refill rate,
 * which vary, and others may draw on the bucket too. So requests go freely down to a cushion, and below it at a pace
 * that slows as the bucket empties. That settles at the true rate, whatever it is, without running dry.
 */
export class Allowance {
  readonly #documentedRate: number;
  /** Absent until the first answer, and infinite if ARM gives no count. */
  #remaining: number | undefined;
  #size = 0;
  #inFlight = 0;
  #sent = 0;
  #sentAt = -Infinity;
  /** The number of the latest request whose answer had a count. */
  #counted = 0;
  #answeredAt = 0;
  /** The last answer had no count, as ARM's own 404s have none, so the refill has to be reckoned at `#rate`. */
  #blind = false;
  #rate: number;
  #sample: { readonly at: number; readonly remaining: number; spent: number } | undefined;

  constructor(documentedRate: number) {
    this.#documentedRate = documentedRate;
    this.#rate = documentedRate;
  }

  /** How many requests could go at once. Infinite until ARM has spoken of a limit. */
  spare(now: number): number {
    if (this.#remaining === undefined) return Infinity;
    // Only an answer can show that it has refilled, so an old count must not keep everyone from asking.
    const isOutdated = this.#inFlight === 0 && now - this.#answeredAt > 2 * LONGEST_PAUSE_MS;
    return Math.max(this.#available(now) - this.#cushion, isOutdated ? this.#size - this.#cushion : 0);
  }

  allows(now: number): boolean {
    const available = this.#available(now);
    if (available >= this.#cushion + 1) return true;
    const shortest = 1000 / this.#documentedRate;
    const emptiness = this.#remaining === undefined ? 0 : 1 - Math.max(available, 0) / (this.#cushion + 1);
    return now - this.#sentAt >= shortest * (LONGEST_PAUSE_MS / shortest) ** emptiness;
  }

  /** Returns the request's number, for `answered`. */
  spend(now: number): number {
    this.#inFlight++;
    this.#sentAt = now;
    return ++this.#sent;
  }

  /** `remaining` is the answer's count, if it had one. `charged` is false if the request was turned away for lack of tokens. */
  answered(request: number, remaining: number | undefined, charged: boolean, now: number): void {
    this.#inFlight--;
    if (this.#sample && charged) this.#sample.spent++;
    if (remaining === undefined) {
      this.#blind = true;
      this.#remaining = this.#remaining === undefined ? Infinity : Math.max(this.#level(now) - 1, 0);
    } else {
      // An answer that was overtaken is old news.
      this.#remaining = request > this.#counted ? remaining : Math.min(remaining, this.#level(now));
      this.#counted = Math.max(request, this.#counted);
      this.#size = Math.max(remaining, this.#size);
      this.#blind = false;
      this.#measure(remaining, now);
    }
    this.#answeredAt = now;
  }

  get #cushion(): number {
    return Math.min(this.#size / 4, this.#documentedRate);
  }

  #available(now: number): number {
    return this.#level(now) - this.#inFlight;
  }

  #level(now: number): number {
    const remaining = this.#remaining ?? BEFORE_FIRST_ANSWER;
    if (!this.#blind) return remaining;
    const full = Math.max(this.#size, this.#rate, remaining);
    return Math.min(remaining + ((now - this.#answeredAt) / 1000) * this.#rate, full);
  }

  #measure(remaining: number, now: number): void {
    const sample = this.#sample;
    if (sample && now - sample.at < SHORTEST_SAMPLE_MS) return;
    // A bucket that is nearly full may have overflowed meanwhile.
    if (sample && remaining <= this.#size / 2) {
      const refilled = remaining - sample.remaining + sample.spent;
      this.#rate = Math.max((refilled * 1000) / (now - sample.at), 1000 / LONGEST_PAUSE_MS);
    }
    this.#sample = remaining <= this.#size / 2 ? { at: now, remaining, spent: 0 } : undefined;
  }
}
