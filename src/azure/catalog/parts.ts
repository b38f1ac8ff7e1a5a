/** Parts of a body that are read or changed at another address, such as a web app's settings. */
import { covers, getAt, setAt } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../json/value.js';
import { passes } from './conditions.js';
import { overridesFor } from './overrides.js';
import type { Part } from './protocol.js';

/** The outer ones first. */
export function partsOf(type: string, live?: JsonObject): Part[] {
  const { parts = [] } = overridesFor(type);
  return parts.filter(({ when }) => !when || !live || passes(when, live)).sort((a, b) => a.path.length - b.path.length);
}

/** A POST spends a write of the budget, so for a part that is carried it waits until a write needs it. */
export function isReadToCompare({ read, carried }: Part): boolean {
  return read !== undefined && !(carried && read.method === 'POST');
}

/** The innermost of `parts` that `path` leads into. */
export function partAt(parts: readonly Part[], path: Path): Part | undefined {
  return parts.findLast((part) => covers(parsePath(part.path), path));
}

/** The part as the resource's body would have it, from the answer to its read. */
export function fromAnswer({ within = 'properties', valueIn }: Part, answer: JsonObject): Json {
  const value = getAt(answer, parsePath(within)) ?? null;
  if (valueIn === undefined) return value;
  return entries(isObject(value) ? value : {}).map(([name, entry]) => {
    const { value: text, ...others } = isObject(entry) ? entry : { value: entry };
    return { name, [valueIn]: text, ...others };
  });
}

/** The body of the part's own write. */
export function toPartBody({ within = 'properties', valueIn }: Part, value: Json): JsonObject {
  if (valueIn === undefined) return setAt({}, parsePath(within), value);
  const byName = (isList(value) ? value : []).filter(isObject).map(({ name, [valueIn]: text = '', ...others }) => {
    return [name, entries(others).length > 0 ? { value: text, ...others } : text];
  });
  return setAt({}, parsePath(within), Object.fromEntries(byName) as JsonObject);
}
