import {
  entries,
  isList,
  isObject,
  mapMembers,
  member,
  merged,
  unsetIn,
  type Json,
  type JsonObject,
} from '../../json/value.js';

/** One JSON merge patch with the effect of all these. Its nulls stay. */
export function combined(...patches: readonly JsonObject[]): JsonObject {
  return patches.reduce(merged, {});
}

/** Applies JSON merge patches, in order. */
export function patched(base: object, ...patches: readonly JsonObject[]): JsonObject {
  const withoutNulls = (object: JsonObject): JsonObject =>
    mapMembers(object, (value) => (isObject(value) ? withoutNulls(value) : (value ?? undefined)));
  return withoutNulls(combined(base as JsonObject, ...patches));
}

/** What `source` has in the places where `shape` has a value. */
export function pick(source: unknown, shape: JsonObject): JsonObject {
  return mapMembers(shape, (inner, key) => {
    const value = member(source as Json, key);
    if (!isObject(inner)) return value;
    const picked = pick(value, inner);
    return entries(picked).length > 0 ? picked : undefined;
  });
}

const REFERENCE = /(Refs?|Selector)$/;

/** The fields that `after` has gained, other than the results of references, which a provider may always store. */
export function lateInitialized(before: JsonObject, after: JsonObject): JsonObject {
  const referring = Object.keys(before).filter((key) => REFERENCE.test(key));
  return mapMembers(unsetIn(before, after), (added, key) => {
    if (referring.some((reference) => key.startsWith(reference.replace(REFERENCE, '')))) return undefined;
    const had = member(before, key);
    if (!isObject(had) || !isObject(added)) return added;
    const deeper = lateInitialized(had, added);
    return entries(deeper).length > 0 ? deeper : undefined;
  });
}

/** The keys of Secrets that a spec asks to have generated. */
export function generatedKeys(value: Json): { name: string; key: string }[] {
  if (!isObject(value)) return isList(value) ? value.flatMap(generatedKeys) : [];
  const { generate, name, key } = value;
  if (generate === true && typeof name === 'string' && typeof key === 'string') return [{ name, key }];
  return entries(value).flatMap(([, inner]) => generatedKeys(inner));
}
