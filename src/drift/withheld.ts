import type { Field } from '../catalog/descriptor.js';
import { fieldAt, schemaOf } from '../catalog/facts.js';
import { getAt } from '../json/access.js';
import type { Path } from '../json/path.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../json/value.js';
import type { DriftInput } from './drift.js';
import { byKey, KEYS, listKey } from './lists.js';
import { isMask } from './writable.js';

/**
 * The secrets that Azure holds for list elements in `body` and does not show, and that `body` lacks. A list is replaced
 * whole, so to send such an element is to be refused, or to wipe its secret.
 */
export function missingSecrets(input: DriftInput, body: JsonObject): Path[] {
  function visit(field: Field | undefined, value: Json, path: Path): Path[] {
    if (!field || field.secret) return [];
    if (isList(value))
      return elements(value, path).flatMap(([step, item]) => visit(field.items, item, [...path, step]));
    if (!isObject(value)) return [];
    const inner = entries(value).flatMap(([key, item]) => visit(fieldAt(field, [key]), item, [...path, key]));
    const live = path.some((step) => typeof step !== 'string') ? getAt(input.observed, path) : undefined;
    return [...(isObject(live) ? lacking(field, value, live) : []).map((name) => [...path, name]), ...inner];
  }

  /** A list without keys is all the spec's or all Azure's. Only the second kind carries anything over. */
  function elements(list: readonly Json[], path: Path): [Path[number], Json][] {
    const key = listKey(list);
    if (key !== undefined) return [...byKey(list, key).values()].map(({ step, element }) => [step, element]);
    return getAt(input.desired, path) === undefined ? [...list.entries()] : [];
  }

  return visit(schemaOf(input), body, []);
}

/**
 * That Azure shows no secret does not mean that it has one: the element may point to a vault, or need none. It has one
 * if it shows a mask, if the secret is required, or if the element would otherwise be nothing but a name.
 */
function lacking({ fields = {} }: Field, sent: JsonObject, live: JsonObject): string[] {
  const isBare = Object.keys(sent).length > 0 && Object.keys(sent).every((key) => KEYS.includes(key));
  return Object.entries(fields).flatMap(([name, { secret, readOnly, required }]) => {
    if (!secret || readOnly || member(sent, name) !== undefined) return [];
    const shown = member(live, name) ?? '';
    return required || isBare || (shown !== '' && isMask(shown)) ? [name] : [];
  });
}
