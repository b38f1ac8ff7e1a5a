type Job = () => Promise<void>;

/** Runs jobs, which may add further jobs, a few at a time. */
export class Pool {
  readonly #width: number;
  readonly #waiting: Job[] = [];
  #running = 0;

  constructor(width: number) {
    this.#width = width;
  }

  get unfinished(): number {
    return this.#waiting.length + this.#running;
  }

  add(job: Job): void {
    this.#waiting.push(job);
  }

  /** Ends when no job is left, or with the first that throws. */
  drain(): Promise<void> {
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        this.#running -= 1;
        fill();
      };
      const fill = (): void => {
        if (this.unfinished === 0) resolve();
        while (this.#running < this.#width && this.#waiting.length > 0) {
          this.#running += 1;
          this.#waiting.pop()?.().then(finish, reject);
        }
      };
      fill();
    });
  }
}
