import { listSome } from '../json/text.js';

/** Puts each item after those that it needs, and otherwise keeps their order. A cycle is an error that spells it out. */
export function inOrder<T>(items: Iterable<T>, needs: (item: T) => Iterable<T>, nameOf: (item: T) => string): T[] {
  const [done, open] = [new Set<T>(), new Set<T>()];
  function visit(item: T): void {
    if (done.has(item)) return;
    if (open.has(item)) {
      const cycle = [...open].slice([...open].indexOf(item)).map(nameOf);
      throw new Error(
        `each of these waits for the next, and the last for the first: ${listSome(cycle)}; take out one of the references`,
      );
    }
    open.add(item);
    for (const needed of needs(item)) visit(needed);
    open.delete(item);
    done.add(item);
  }
  for (const item of items) visit(item);
  return [...done];
}
