const SLACK_SECONDS = 300;

/**
 * The writes that this process was following when they ended. Only for those can the first read be taken as what Azure
 * made of the write: after a restart or a long pause, someone may have edited the resource in between.
 */
export class Vigil {
  readonly #dueBy = new Map<string, number>();

  /** The write has just been sent or seen running, and the next look is this far off. */
  keep(key: string, waitSeconds: number): void {
    this.#dueBy.set(key, Date.now() + (waitSeconds + SLACK_SECONDS) * 1000);
  }

  isUnbroken(key: string): boolean {
    return Date.now() <= (this.#dueBy.get(key) ?? 0);
  }

  end(key: string): void {
    this.#dueBy.delete(key);
  }
}
