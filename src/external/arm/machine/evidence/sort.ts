/**
 * A difference after a write is Azure's own only on proof: the write's own answer had it, or it is the same after two
 * writes in a row, or nobody can read or edit the field. Any other may be someone's edit.
 */
import { isWithin } from '../../../../azure/catalog/conditions.js';
import { isImmutable } from '../../../../azure/catalog/facts.js';
import { overridesFor } from '../../../../azure/catalog/overrides.js';
import { hasEntry } from '../../../../azure/drift/baseline.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { assess, pathsOf, unverifiableIn } from '../../../../azure/drift/drift.js';
import { branch, unite, type Shape } from '../../../../azure/drift/shape.js';
import { keyIn } from '../../../../azure/drift/spelling.js';
import { formatPath, type Path } from '../../../../json/path.js';
import type { JsonObject } from '../../../../json/value.js';
import { leftToUpdate, type Wanted } from '../../wanted.js';
import type { Claimed, Settled, Write } from '../state.js';
import { hasStayed, mayBeDefault } from './ignored.js';

/**
 * - `accepted`: it is Azure's own.
 * - `unproven`: it may be, and the next write will tell.
 * - `ignored`: the write should have ended it.
 * - `untaken`: the same may be true, and another way to write is left.
 * - `deferred`: it was left to a later write.
 * - `unsent`: it is new, and in what the write did not send.
 */
type Sort = 'accepted' | 'unproven' | 'ignored' | 'untaken' | 'deferred' | 'unsent';

export function sortDifferences(
  { baseline, unconfirmed }: Claimed | Settled,
  write: Write,
  wanted: Wanted,
  observed: JsonObject,
): { paths: Shape } & Record<Sort, Difference[]> {
  const bodies = { ...wanted, observed };
  const { patchOnly = [] } = overridesFor(wanted.type);
  const notCreated = write.verb === 'create' ? [...leftToUpdate(wanted).paths.map(formatPath), ...patchOnly] : [];
  const later = new Set(write.deferred);
  const isSent = ({ path }: Difference): boolean => !write.scope || isWithin(write.scope, path);
  const isLeft = (difference: Difference): boolean =>
    hasStayed(write.removals, difference) ||
    later.has(formatPath(difference.path)) ||
    (difference.kind === 'withdrawn' && !isSent(difference) && hasEntry(baseline.differences, difference));
  const left =
    write.verb === 'update'
      ? assess({ ...bodies, baseline: { ...baseline, differences: {} } }).drift.filter(isLeft)
      : [];
  const { drift, explained } = assess({ ...bodies, baseline: { ...baseline, paths: pathsOf(wanted) } });

  const isUnverifiable = unverifiableIn(bodies);
  const isProven = (difference: Difference): boolean =>
    [write.answer, unconfirmed?.differences].some((entries) => hasEntry(entries, difference)) ||
    (write.verb === 'create' && isImmutable(wanted.type, difference.path)) ||
    isUnverifiable(difference);
  const sort = (difference: Difference): Sort => {
    if (later.has(formatPath(difference.path)) || isWithin(notCreated, difference.path)) return 'deferred';
    if (hasStayed(write.removals, difference)) {
      // A PUT resets what it leaves out, so after one a switch that stays may be at its default.
      const isDefault = mayBeDefault(wanted, difference) && !(write.way && write.fallback);
      return isDefault ? 'accepted' : write.fallback ? 'untaken' : 'ignored';
    }
    if (!isSent(difference)) return hasEntry(baseline.differences, difference) ? 'accepted' : 'unsent';
    if (hasEntry(write.fallback, difference)) return 'untaken';
    return hasEntry(write.repairs, difference) ? 'ignored' : isProven(difference) ? 'accepted' : 'unproven';
  };
  const distinct = new Map([...drift, ...left].map((difference) => [formatPath(difference.path), difference]));
  const none = { unproven: [], ignored: [], untaken: [], deferred: [], unsent: [] };
  const { accepted = [], ...others } = Object.groupBy(distinct.values(), sort);
  // What is still in Azure and no longer in the spec keeps its path, so that it goes on being noticed.
  const withdrawn = left.filter(({ kind }) => kind === 'withdrawn');
  const paths = withdrawn.reduce((united, { path }) => unite(towards(baseline.paths, path), united), pathsOf(wanted));
  return { ...none, ...others, paths, accepted: [...explained, ...accepted] };
}

function towards(shape: Shape, [step, ...rest]: Path): Shape {
  if (step === undefined) return shape;
  const key = keyIn(shape, typeof step === 'object' ? step.value : String(step));
  return { [key]: towards(branch(shape, key) ?? 0, rest) };
}
