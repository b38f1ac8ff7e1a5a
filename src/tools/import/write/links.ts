/** Turns the IDs of other imported resources into references to their objects. */
import type { Catalog } from '../../../azure/catalog/catalog.js';
import type { Field } from '../../../azure/catalog/descriptor.js';
import { fieldAt } from '../../../azure/catalog/facts.js';
import { placementOf } from '../../../azure/catalog/reference-fields.js';
import { steadyPath, referenceFieldAt } from '../../convert/reference-fields.js';
import { isTag } from '../../../azure/drift/spelling.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { RESOURCE_GROUP } from '../../../identifiers/types.js';
import { removeAll, setAt } from '../../../json/access.js';
import type { Path } from '../../../json/path.js';
import { entries, isList, isObject, sameJson, type Json, type JsonObject } from '../../../json/value.js';
import { targetOf } from '../../../provider/kinds/inputs.js';
import type { Draft } from './draft.js';

/** A place in a body that holds nothing but such IDs. */
export interface Link {
  readonly path: Path;
  readonly form: 'one' | 'list' | 'keys';
  readonly targets: readonly Draft[];
}

export type Find = (id: string) => Draft | undefined;

export interface Naming {
  readonly catalog: Catalog;
  /** What a reference says to name the target's object. */
  readonly pointerTo: (target: Draft) => JsonObject;
}

/** A list that also names other resources stays as it is, since a reference field stands for all of it. */
export function linksIn(value: Json, find: Find, path: Path = []): Link[] {
  if (isTag(path) || path.at(-1) === 'name') return [];
  const link = (form: Link['form'], ids: readonly Json[]): Link[] => {
    const targets = ids.flatMap((id) => (typeof id === 'string' && id.startsWith('/') && find(id)) || []);
    return ids.length > 0 && targets.length === ids.length ? [{ path, form, targets }] : [];
  };
  if (isList(value)) {
    const inner = value.flatMap((item, at) => (isObject(item) ? linksIn(item, find, [...path, at]) : []));
    return [...link('list', value), ...inner];
  }
  if (!isObject(value)) return link('one', [value]);
  const members = entries(value);
  const keys = members.every(([, item]) => sameJson(item, {})) ? link('keys', Object.keys(value)) : [];
  return [...keys, ...members.flatMap(([key, item]) => linksIn(item, find, [...path, key]))];
}

/** Each link becomes a reference field where there is one, and else entries of `valuesFrom`. */
export function withLinks(
  draft: Draft,
  links: readonly Link[],
  naming: Naming,
): { body: JsonObject; valuesFrom: JsonObject[] } {
  const fields = draft.isTyped ? draft.descriptor?.fields : undefined;
  const valuesFrom: JsonObject[] = [];
  let { body } = draft;
  for (const { path, form, targets } of links) {
    const referenceField = referenceFieldAt(fields, path, form === 'one' ? 'Ref' : 'Refs');
    if (referenceField) {
      const field = fields && fieldAt({ type: 'object', fields }, path);
      const references = targets.map((target) => referenceTo(target, field, naming));
      body = setAt(removeAll(body, [path]), referenceField, form === 'one' ? (references[0] ?? {}) : references);
    } else if (form !== 'keys') {
      body = removeAll(body, [path]);
      for (const [at, target] of targets.entries()) {
        const resourceRef = referenceTo(target, undefined, naming);
        valuesFrom.push({ path: steadyPath(draft.body, form === 'one' ? path : [...path, at]), resourceRef });
      }
    }
  }
  return { body, valuesFrom };
}

/** A full ID as external name needs no placement, but a reference gives an order, and shows what belongs where. */
export function placementIn(parent: Draft, { descriptor, isTyped }: Draft, naming: Naming): JsonObject {
  const fields = isTyped && descriptor ? placementOf(descriptor) : undefined;
  const isInGroup = parseArmId(parent.id).type === RESOURCE_GROUP && (!fields || 'resourceGroupName' in fields);
  const name = isInGroup ? 'resourceGroupName' : 'parentId';
  return { [`${name}Ref`]: referenceTo(parent, fields?.[name], naming) };
}

function referenceTo(target: Draft, field: Field | undefined, { catalog, pointerTo }: Naming): JsonObject {
  const { apiVersion, kind } = target;
  const implied = field && targetOf(field, catalog);
  const isImplied = implied?.apiVersion === apiVersion && implied.kind === kind;
  return { ...(!isImplied && { apiVersion, kind }), ...pointerTo(target) };
}
