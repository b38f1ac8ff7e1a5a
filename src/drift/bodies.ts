import { overridesFor } from '../catalog/overrides.js';
import { getAt, removeAll, replaceAt, setAt } from '../json/access.js';
import { formatPath, type Path } from '../json/path.js';
import { entries, isList, isObject, mapMembers, member, type Json, type JsonObject } from '../json/value.js';
import type { Difference } from './compare.js';
import { ignoring, type Desired, type DriftInput, type Unmanaged } from './drift.js';
import { byKey, listKey } from './lists.js';
import { keyIn } from './spelling.js';
import { asked, writable } from './writable.js';

export type UpdateMode = 'Merge' | 'Replace';

export function createBody({ desired, initial = {} }: Desired & Unmanaged): JsonObject {
  return overlay(asked(initial), asked(desired), () => false);
}

/**
 * The body of an update. A PUT replaces the whole resource, so `Merge` starts from the live one, and what the spec does
 * not mention survives. `Replace` starts from the embedded children alone.
 */
export function updateBody(input: DriftInput & Unmanaged, drift: readonly Difference[], mode: UpdateMode): JsonObject {
  const live = writable(input.observed);
  const base = mode === 'Merge' ? live : embeddedChildren(input.type, live);
  const unwanted = drift.filter(({ kind }) => kind !== 'changed');
  return overlay(unwanted.reduce(takeOut, base), asked(input.desired), ignoring(input));
}

/** The paths in `body` that came from the live resource and not from the spec. */
export function carriedOver(body: Json | undefined, desired: Json | undefined, path: Path = []): string[] {
  if (desired === undefined) return [formatPath(path)];
  if (!isObject(body)) return [];
  return entries(body).flatMap(([key, value]) =>
    carriedOver(value, member(desired, key) ?? (key === 'properties' ? {} : undefined), [...path, key]),
  );
}

function embeddedChildren(type: string, live: JsonObject): JsonObject {
  return (overridesFor(type).embeddedChildren ?? []).reduce<JsonObject>((body, list) => {
    const children = getAt(live, ['properties', list]);
    return children === undefined ? body : setAt(body, ['properties', list], children);
  }, {});
}

function takeOut(body: JsonObject, { path }: Pick<Difference, 'path'>): JsonObject {
  // Some services keep what a PUT omits, and clear only what it sends as empty.
  const rest = replaceAt(body, path, (value) => (isList(value) ? [] : undefined));
  const parent = path.slice(0, -1);
  const siblings = getAt(rest, parent);
  const emptied = parent.length > 1 && isObject(siblings) && entries(siblings).length === 0;
  return emptied ? removeAll(rest, [parent]) : rest;
}

function overlay(base: JsonObject, desired: JsonObject, ignored: (path: Path) => boolean): JsonObject {
  function values(under: Json | undefined, over: Json, path: Path): Json {
    if (under !== undefined && ignored(path)) return under;
    if (isObject(under) && isObject(over)) return objects(under, over, path);
    if (!isList(under) || !isList(over)) return over;

    const key = listKey(under, over);
    if (key === undefined) return over;
    const [live, wanted] = [byKey(under, key), byKey(over, key)];
    return [
      ...[...wanted].map(([name, { element, step }]) => values(live.get(name)?.element, element, [...path, step])),
      ...[...live].filter(([name]) => !wanted.has(name)).map(([, { element }]) => element),
    ];
  }

  function objects(under: JsonObject, over: JsonObject, path: Path): JsonObject {
    const replaced = (value: Json, key: string): boolean =>
      member(over, keyIn(over, key)) !== undefined || (path[0] !== 'tags' && hasTwin(over, key, value));
    return {
      ...mapMembers(under, (value, key) => (replaced(value, key) ? undefined : value)),
      ...mapMembers(over, (value, key) => values(member(under, keyIn(under, key)), value, [...path, key])),
    };
  }

  return objects(base, desired, []);
}

/** Azure refuses a body with both `addressPrefix` and `addressPrefixes`, and many a pair like them. */
function hasTwin(desired: JsonObject, key: string, value: Json): boolean {
  if (!isList(value)) return ['s', 'es'].some((suffix) => isList(member(desired, key + suffix)));
  const singulars = key.endsWith('s') ? [key.slice(0, -1), key.replace(/es$/, '')] : [];
  return singulars.some((singular) => typeof member(desired, singular) === 'string');
}
