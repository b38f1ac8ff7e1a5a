/** Finding twins in a spec: the members beside a field that say where its value comes from. */
import { expand, getAt, removeAll } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { entries, isObject, member, type Json, type JsonObject } from '../../json/value.js';

/** One place in a spec where a field has a twin. A field inside a list has one for each element. */
export interface Site {
  readonly path: Path;
  readonly value: Json | undefined;
  /** By suffix. */
  readonly twins: JsonObject;
}

export function sitesOf(forProvider: JsonObject, pattern: string, suffixes: readonly string[]): Site[] {
  const path = parsePath(pattern);
  const field = path.at(-1) as string;
  return expand(forProvider, path.slice(0, -1)).flatMap((holderPath) => {
    const holder = getAt(forProvider, holderPath);
    const twins = Object.fromEntries(suffixes.map((suffix) => [suffix, member(holder, field + suffix)]));
    return entries(twins).length > 0 ? [{ path: [...holderPath, field], value: member(holder, field), twins }] : [];
  });
}

/** Twins are ours, and no client should see them. An object that held nothing else, such as `subnet`, goes with them. */
export function withoutTwins(forProvider: JsonObject, { path, twins }: Site): JsonObject {
  const [holderPath, field] = [path.slice(0, -1), path.at(-1) as string];
  const rest = removeAll(
    forProvider,
    entries(twins).map(([suffix]) => [...holderPath, field + suffix]),
  );
  const holder = getAt(rest, holderPath);
  const emptied = typeof holderPath.at(-1) === 'string' && isObject(holder) && entries(holder).length === 0;
  return emptied ? removeAll(rest, [holderPath]) : rest;
}
