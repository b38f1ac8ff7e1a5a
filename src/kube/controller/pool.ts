type Job = () => Promise<unknown>;

/** Works through `items` in order, this many at a time. */
export function eachOf<T>(items: readonly T[], atOnce: number, work: (item: T) => Promise<unknown>): Promise<void> {
  const pool = new Pool(atOnce);
  for (const item of items.toReversed()) pool.add(() => work(item));
  return pool.drain();
}

/** Runs jobs, which may add further jobs, a few at a time. The newest goes first, so that few are ever waiting. */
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

  /** Ends when no job is left, or with the first that throws: then those that are waiting are dropped. */
  drain(): Promise<void> {
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        this.#running -= 1;
        fill();
      };
      const fail = (error: Error): void => {
        this.#waiting.length = 0;
        reject(error);
      };
      const fill = (): void => {
        if (this.unfinished === 0) resolve();
        while (this.#running < this.#width && this.#waiting.length > 0) {
          this.#running += 1;
          this.#waiting.pop()?.().then(finish, fail);
        }
      };
      fill();
    });
  }
}
