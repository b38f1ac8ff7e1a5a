import { formatPath } from '../json/path.js';
import { canonical, digest, isList, member, type Json } from '../json/value.js';
import { SECRET, type Difference } from './compare.js';
import { sets, type Shape } from './shape.js';
import { respell } from './spelling.js';

/** What Azure made of a spec, recorded once a write has settled. Plain JSON, with digests in place of values. */
export type Baseline = {
  /** The paths that the spec set, so that "set, then removed" can be told from "never set". */
  readonly paths: Shape;
  /** Where Azure's answer differed. An entry stands for both values, and lapses when either changes. */
  readonly differences: Readonly<Record<string, string>>;
};

export function toEntries(differences: readonly Difference[]): Baseline['differences'] {
  return Object.fromEntries(differences.map((difference) => [formatPath(difference.path), entryFor(difference)]));
}

export function hasEntry(differences: Baseline['differences'] | undefined, difference: Difference): boolean {
  return member(differences, formatPath(difference.path)) === entryFor(difference);
}

/** Entries that explain nothing. They only note that Azure has not been seen to honour these paths. */
export function unexplained(differences: readonly Difference[]): Baseline['differences'] {
  return Object.fromEntries(differences.map(({ path }) => [formatPath(path), 'unexplained']));
}

/** Whether Azure showed this field as the spec had it when the baseline was recorded. */
export function wasHonoured(baseline: Baseline | undefined, { kind, path, observed }: Difference): boolean {
  const wasSet = baseline !== undefined && kind === 'changed' && sets(baseline.paths, path);
  return wasSet && (observed ?? null) !== null && member(baseline.differences, formatPath(path)) === undefined;
}

function entryFor({ kind, path, desired = null, observed = null }: Difference): string {
  // An element that Azure added is Azure's to change.
  if (kind !== 'changed') return kind;
  // A digest can be checked against guesses, so Azure's copy of a secret must stay out of it.
  const answer = canonical(desired).includes(SECRET) ? outline(observed) : unordered(respell(observed, path));
  return digest([respell(desired, path), answer]);
}

function outline(value: Json): Json {
  return isList(value) ? value.length : value !== null;
}

/** A service that reorders a list may do so differently on each read. */
function unordered(value: Json): Json {
  return isList(value) ? value.map(canonical).sort() : value;
}
