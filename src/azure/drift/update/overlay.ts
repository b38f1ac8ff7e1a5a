import type { Path } from '../../../json/path.js';
import { entries, isList, isObject, mapMembers, member, type Json, type JsonObject } from '../../../json/value.js';
import { byKey, listKey } from '../lists.js';
import { isTag, keyIn } from '../spelling.js';

/** Lays `over` on `under`. Objects and keyed lists merge; anything else is replaced whole. */
export function overlay(under: JsonObject, over: JsonObject, path: Path = []): JsonObject {
  const covered = new Set(entries(over).map(([key]) => keyIn(under, key, over)));
  const isReplaced = (value: Json, key: string): boolean =>
    covered.has(key) || (!isTag(path) && hasAlternative(over, key, value));
  return {
    ...mapMembers(under, (value, key) => (isReplaced(value, key) ? undefined : value)),
    ...mapMembers(over, (value, key) => overlayValue(member(under, keyIn(under, key, over)), value, [...path, key])),
  };
}

function overlayValue(under: Json | undefined, over: Json, path: Path): Json {
  if (isObject(under) && isObject(over)) return overlay(under, over, path);
  if (!isList(under) || !isList(over)) return over;

  const key = listKey(under, over);
  if (key === undefined) return over;
  const [live, wanted] = [byKey(under, key), byKey(over, key)];
  return [
    ...[...wanted].map(([name, { element, step }]) => overlayValue(live.get(name)?.element, element, [...path, step])),
    ...[...live].filter(([name]) => !wanted.has(name)).map(([, { element }]) => element),
  ];
}

/**
 * Azure refuses a body with both `addressPrefix` and `addressPrefixes`, and many a pair like them. It shows the unused
 * one as empty, so an empty one displaces nothing.
 */
function hasAlternative(desired: JsonObject, key: string, value: Json): boolean {
  const plurals = [`${key}s`, `${key}es`].map((plural) => member(desired, plural));
  if (!isList(value)) return plurals.some((other) => isList(other) && other.length > 0);
  const singulars = key.endsWith('s') ? [key.slice(0, -1), key.replace(/es$/, '')] : [];
  return singulars
    .map((singular) => member(desired, singular))
    .some((other) => typeof other === 'string' && other !== '');
}
