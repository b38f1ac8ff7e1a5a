import type { Field } from '../../catalog/descriptor.js';
import { fieldAt, schemaOf } from '../../catalog/facts.js';
import type { Path } from '../../../json/path.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../../../json/value.js';
import type { DriftInput } from '../drift.js';
import { byKey, KEYS, listKey } from '../lists.js';
import { inUsualForm } from '../shown.js';
import { isMask } from '../writable.js';

/**
 * The secrets that Azure holds for list elements in `body` and does not show, and that `body` lacks. A list is replaced
 * whole, so to send such an element is to be refused, or to wipe its secret.
 */
export function missingSecrets(input: DriftInput, body: JsonObject): Path[] {
  type Node = Json | undefined;

  function visit(field: Field | undefined, sent: Json, live: Node, desired: Node, path: Path): Path[] {
    if (field?.secret) return [];
    if (isList(sent) && isList(live)) return elements(field?.items, sent, live, desired, path);
    if (!isObject(sent) || !isObject(live)) return [];
    const inner = entries(sent).flatMap(([key, item]) =>
      visit(fieldAt(field, [key]), item, member(live, key), member(desired, key), [...path, key]),
    );
    const isInList = path.some((step) => typeof step !== 'string');
    return [...(isInList ? lacking(field, sent, live) : []).map((name) => [...path, name]), ...inner];
  }

  function elements(
    field: Field | undefined,
    sent: readonly Json[],
    live: readonly Json[],
    desired: Node,
    path: Path,
  ): Path[] {
    const key = listKey(sent);
    // A list without keys is all the spec's or all Azure's. Only the second kind carries anything over.
    if (key === undefined)
      return desired === undefined
        ? sent.flatMap((item, at) => visit(field, item, live[at], undefined, [...path, at]))
        : [];
    const [shown, wanted] = [byKey(live, key), byKey(isList(desired) ? desired : [], key)];
    return [...byKey(sent, key)].flatMap(([name, { element, step }]) =>
      visit(field, element, shown.get(name)?.element, wanted.get(name)?.element, [...path, step]),
    );
  }

  return visit(schemaOf(input), body, inUsualForm(input.type, input.desired, input.observed), input.desired, []);
}

/**
 * That Azure shows no secret does not mean that it has one: the element may point to a vault, or need none. It has one
 * if it shows a mask, if the secret is required, or if the element would otherwise be nothing but a name.
 */
function lacking(field: Field | undefined, sent: JsonObject, live: JsonObject): string[] {
  const isBare = Object.keys(sent).length > 0 && Object.keys(sent).every((key) => KEYS.includes(key));
  const declared = Object.entries(field?.fields ?? {}).filter(
    ([, { secret, required }]) => secret && (required || isBare),
  );
  const masked = entries(live).filter(([, shown]) => shown !== '' && isMask(shown));
  const names = new Set([...declared, ...masked].map(([name]) => name));
  return [...names].filter((name) => member(sent, name) === undefined && !fieldAt(field, [name])?.readOnly);
}
