/** The candidate that `word` is most likely a slip for, if any is close. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = Math.min(3, Math.ceil(word.length / 4));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > limit) continue;
    const edits = distance(word, candidate);
    if (edits <= limit) [best, limit] = [candidate, edits - 1];
  }
  return best;
}

export function didYouMean(guess: string | undefined): string | undefined {
  return guess && `did you mean ${guess}?`;
}

/** How many characters must be added, dropped, changed or swapped with a neighbour. Case and width are free. */
export function distance(one: string, other: string): number {
  const [a, b] = [one.normalize('NFKC').toLowerCase(), other.toLowerCase()];
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  const cost = (row: readonly number[], j: number): number => row[j] ?? Infinity;
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? cost(older, j - 1) + 1 : Infinity;
      row.push(Math.min(cost(row, j) + 1, cost(last, j + 1) + 1, cost(last, j) + (a[i] === b[j] ? 0 : 1), swap));
    }
    [older, last] = [last, row];
  }
  return cost(last, b.length);
}
