import type { InjectedFault } from './api.js';

/** What a test has put in force, oldest first, each with a count of the requests that it has struck. */
export class Armed<T> {
  readonly #items = new Set<{ readonly item: T; hits: number }>();

  add(item: T): InjectedFault {
    const armed = { item, hits: 0 };
    this.#items.add(armed);
    return {
      get hits() {
        return armed.hits;
      },
      clear: () => void this.#items.delete(armed),
    };
  }

  /** The first that applies, which counts as a hit. */
  first(applies: (item: T, hits: number) => boolean): T | undefined {
    return this.#strike(applies).next().value;
  }

  all(applies: (item: T) => boolean): T[] {
    return [...this.#strike(applies)];
  }

  *#strike(applies: (item: T, hits: number) => boolean): Generator<T, undefined> {
    for (const armed of this.#items) {
      if (!applies(armed.item, armed.hits)) continue;
      armed.hits += 1;
      yield armed.item;
    }
  }
}
