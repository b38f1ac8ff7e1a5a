/** What a type's descriptor says about the parts of a body. Whatever it does not describe is left as it is. */
import { fieldAt } from '../catalog/facts.js';
import type { Field } from '../catalog/descriptor.js';
import { entries, isList, isObject, mapMembers, type Json, type JsonObject } from '../../json/value.js';
import { KEYS } from './lists.js';
import { SECRET } from './secret.js';
import { isMask } from './writable.js';

/** The elements of a list keep their keys, by which Azure knows them again. */
export function withoutReadOnly(schema: Field | undefined, body: JsonObject, keys: readonly string[] = []): JsonObject {
  return mapMembers(body, (value, key) => {
    const field = fieldAt(schema, [key]);
    if (!field || keys.includes(key) || (field.children && field.readOnly)) return value;
    if (isReadOnly(field)) return undefined;
    if (isList(value)) return value.map((item) => (isObject(item) ? withoutReadOnly(field.items, item, KEYS) : item));
    if (!isObject(value)) return value;

    // An empty object is refused where an absent one is not. In a map, being there is the point of an entry.
    const rest = withoutReadOnly(field, value);
    const isShell = entries(rest).length === 0 && entries(value).length > 0;
    return isShell && schema?.type !== 'map' && key !== 'properties' ? undefined : rest;
  });
}

/** Schemas often mark each member of a list's elements, and not the list. */
function isReadOnly({ readOnly, items, type }: Field): boolean {
  const members = Object.values(type === 'array' && !items?.open ? (items?.fields ?? {}) : {});
  return readOnly === true || (members.length > 0 && members.every((each) => each.readOnly));
}

/** `value` with a stand-in for each secret. */
export function concealed(field: Field | undefined, value: Json): Json {
  if (!field || value === null) return value;
  if (field.secret) return SECRET;
  if (isList(value)) return value.map((item) => concealed(field.items, item));
  return isObject(value) ? mapMembers(value, (item, key) => concealed(fieldAt(field, [key]), item)) : value;
}

/** The text of each secret in `value`. */
export function secretsIn(field: Field | undefined, value: Json): string[] {
  if (!field) return [];
  if (isList(value)) return value.flatMap((item, at) => secretsIn(fieldAt(field, [at]), item));
  if (isObject(value)) return entries(value).flatMap(([key, item]) => secretsIn(fieldAt(field, [key]), item));
  return field.secret && typeof value === 'string' && !isMask(value) ? [value] : [];
}
