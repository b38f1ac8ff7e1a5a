import { createOnly, isImmutable, schemaOf } from '../../catalog/facts.js';
import { getAt, keyOf, removeAll, replaceAt } from '../../../json/access.js';
import { formatPath, parsePath, type Path } from '../../../json/path.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../../../json/value.js';
import { carry } from './carry.js';
import type { Difference } from '../compare.js';
import { withoutReadOnly } from '../described.js';
import { comparable, ignoring, isShared, type Desired, type DriftInput, type Unmanaged } from '../drift.js';
import { listKey } from '../lists.js';
import { overlay } from './overlay.js';
import { asked, writable } from '../writable.js';

export type UpdateMode = 'Merge' | 'Replace';

/**
 * The body of an update. A PUT replaces the whole resource, so `Merge` starts from the live one, and what the spec does
 * not mention survives. `Replace` starts from only those parts of it that are not the spec's to reset.
 */
export function updateBody(input: DriftInput & Unmanaged, drift: readonly Difference[], mode: UpdateMode): JsonObject {
  const live = withoutReadOnly(schemaOf(input), asked(input.observed));
  const base = mode === 'Merge' ? live : carry({}, live, (path) => survivesReplace(input, path));
  const unwanted = drift.filter(({ kind }) => kind !== 'changed').map(({ path }) => path);
  const kept = [...unwanted, ...listsKeyedBySecrets(input)].reduce(takeOut, base);
  const body = carry(overlay(writable(kept), asked(input.desired)), writable(live), ignoring(input));
  return removeAll(body, createOnly(input.type));
}

/** The paths in `body` that came from the live resource and not from the spec. */
export function carriedOver(body: Json | undefined, desired: Json | undefined, path: Path = []): string[] {
  if (desired === undefined) return [formatPath(path)];
  if (!isObject(body)) return [];
  return entries(body).flatMap(([key, value]) =>
    carriedOver(value, member(desired, key) ?? (key === 'properties' ? {} : undefined), [...path, key]),
  );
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
