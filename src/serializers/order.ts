import { listSome } from '../json/text.js';

/** Puts each item after those that it needs, and otherwise keeps their order. Throws the `refusal` of a cycle. */
export function inOrder<T>(
  items: Iterable<T>,
  needs: (item: T) => Iterable<T>,
  refusal: (cycle: [T, ...T[]]) => Error,
): T[] {
  const [done, open] = [new Set<T>(), new Set<T>()];
  function visit(item: T): void {
    if (done.has(item)) return;
    if (open.has(item)) throw refusal([item, ...[...open].slice([...open].indexOf(item) + 1)]);
    open.add(item);
    for (const needed of needs(item)) visit(needed);
    open.delete(item);
    done.add(item);
  }
  for (const item of items) visit(item);
  return [...done];
}

export function cycleError(names: readonly string[]): Error {
  return new Error(
    `each of these waits for the next, and the last for the first: ${listSome(names)}; take out one of the references`,
  );
}
