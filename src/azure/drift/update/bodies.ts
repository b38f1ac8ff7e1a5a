import { createOnly, isImmutable, schemaOf } from '../../catalog/facts.js';
import { overridesFor } from '../../catalog/overrides.js';
import { partAt, partsOf } from '../../catalog/parts.js';
import { expand, getAt, keyOf, removeAll, replaceAt, setAt } from '../../../json/access.js';
import { formatPath, parsePath, type Path } from '../../../json/path.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../../../json/value.js';
import { carry } from './carry.js';
import type { Difference } from '../compare.js';
import { withoutReadOnly } from '../described.js';
import { comparable, ignoring, isShared, type Desired, type DriftInput, type Unmanaged } from '../drift.js';
import { byKey, listKey } from '../lists.js';
import { inUsualForm } from '../shown.js';
import { keyIn } from '../spelling.js';
import { displacedPaths, reportedPaths, stalePaths } from './stale.js';
import { overlay } from './overlay.js';
import { asked, writable } from '../writable.js';

export type UpdateMode = 'Merge' | 'Replace';

export interface MergedUpdate {
  readonly body: JsonObject;
  /** What the resource has and is to lose. */
  readonly removed: readonly Path[];
  /** What it has, and Azure is left to work out again. */
  readonly stale: readonly Path[];
}

/**
 * The resource as it is to be. A PUT replaces all of it, so `Merge` starts from the live one, and what the spec does not
 * mention survives. `Replace` starts from only those parts of it that are not the spec's to reset.
 */
export function mergedUpdate(
  input: DriftInput & Unmanaged,
  drift: readonly Difference[],
  mode: UpdateMode,
): MergedUpdate {
  const { clearedBy = {}, alwaysSent = {} } = overridesFor(input.type);
  const desired = asked(input.desired);
  const usual = removeAll(inUsualForm(input.type, desired, input.observed), reportedPaths(input));
  const shown = withoutReadOnly(schemaOf(input), asked(usual));
  const stale = stalePaths(
    input,
    drift.map(({ path }) => path),
  ).flatMap((path) => expand(shown, path));
  const live = stale.reduce((rest, path) => withoutEmptied(removeAll(rest, [path]), path.slice(0, -1)), shown);
  const sendable = (body: JsonObject): JsonObject => carry(writable(body), body, isRevealed(input));

  const base = mode === 'Merge' ? live : carry({}, live, (path) => survivesReplace(input, path));
  const unwanted = drift.filter(({ kind }) => kind !== 'changed').map(({ path }) => path);
  const kept = [...unwanted, ...listsKeyedBySecrets(input)].reduce(takeOut, removeAll(base, displacedPaths(input)));
  const before = removeAll(sendable(live), createOnly(input.type));
  const merged = removeAll(carry(overlay(sendable(kept), desired), before, ignoring(input)), createOnly(input.type));

  const cleared = Object.entries(clearedBy).flatMap(([pattern, value]) =>
    expand(before, parsePath(pattern)).flatMap((path) =>
      value === null || getAt(merged, path) !== undefined ? [] : [{ path, value }],
    ),
  );
  const body = cleared.reduce((rest, { path, value }) => setAt(rest, path, value), overlay(alwaysSent, merged));
  return { body, removed: carriedOver(before, body), stale: stale.filter((path) => getAt(body, path) === undefined) };
}

/** The paths in `body` that `other` lacks. In an update's body, those that came from the live resource and not from the spec. */
export function carriedOver(body: Json | undefined, other: Json | undefined, path: Path = []): Path[] {
  if (other === undefined) return [path];
  if (isList(body) && isList(other)) {
    const key = listKey(body, other);
    if (key === undefined) return [];
    const others = byKey(other, key);
    return [...byKey(body, key)].flatMap(([name, { element, step }]) =>
      carriedOver(element, others.get(name)?.element, [...path, step]),
    );
  }
  return entries(isObject(body) ? body : {}).flatMap(([key, value]) =>
    carriedOver(value, member(other, keyIn(other, key, body)) ?? (key === 'properties' ? {} : undefined), [
      ...path,
      key,
    ]),
  );
}

/** A read by POST shows secrets as they are, so nothing in it is a mask. */
function isRevealed({ type, partsRead = [] }: DriftInput): (path: Path) => boolean {
  const revealed = partsOf(type).filter(({ path, read }) => read?.method === 'POST' && partsRead.includes(path));
  return (path) => partAt(revealed, path) !== undefined;
}

/** What cannot change, the children, and whatever only a create sets. */
function survivesReplace(input: DriftInput & Unmanaged, path: Path): boolean {
  const initialValue = getAt(input.initial, path) ?? {};
  return (
    isImmutable(input.type, path) || isShared(input, path) || looksLikeChildren(input, path) || !isObject(initialValue)
  );
}

/** A list that the spec does not set, of resources whose IDs lie below this one's. No descriptor has to say so. */
function looksLikeChildren({ desired, observed }: DriftInput, path: Path): boolean {
  if (path.length !== 2 || typeof observed.id !== 'string' || getAt(desired, path) !== undefined) return false;
  const [list, below] = [getAt(observed, path), `${observed.id}/`.toLowerCase()];
  return isList(list) && list.some((element) => keyOf(element, 'id')?.toLowerCase().startsWith(below));
}

/** These are replaced whole. Merged by key, they would keep the element of each earlier secret for good. */
function listsKeyedBySecrets(input: Desired): Path[] {
  const lists = (input.secretPaths ?? []).map((path) => parsePath(path).slice(0, -2));
  return lists.filter((path) => {
    const list = getAt(comparable(input), path);
    return isList(list) && listKey(list) === undefined && !isShared(input, path);
  });
}

function takeOut(body: JsonObject, path: Path): JsonObject {
  // Some services keep what a PUT omits, and clear only what it sends as empty.
  const rest = replaceAt(body, path, (value) => (isList(value) ? [] : undefined));
  return withoutEmptied(rest, path.slice(0, -1));
}

/** An empty `sku` or `identity` is refused where an absent one is not. Empty `tags` are how the last tag is cleared. */
function withoutEmptied(body: JsonObject, path: Path): JsonObject {
  const value = getAt(body, path);
  if (['', 'tags', 'properties'].includes(formatPath(path)) || !isObject(value) || entries(value).length > 0)
    return body;
  return withoutEmptied(removeAll(body, [path]), path.slice(0, -1));
}
