/** What `kubectl apply` makes of an object that the cluster has already. */
import { getAt } from '../../json/access.js';
import {
  entries,
  isList,
  isObject,
  mapMembers,
  member,
  merged,
  tryParseJson,
  type Json,
  type JsonObject,
} from '../../json/value.js';
import { LAST_APPLIED } from '../../runtime/wire.js';

/** Takes out what was applied before, and lays the file over the rest. So what was set by hand stays, as does the provider's own. */
export function applyTo(stored: JsonObject | undefined, written: JsonObject): JsonObject {
  const { name, namespace, labels, annotations, ownerReferences } = written.metadata as JsonObject;
  const metadata = { name, namespace, labels, annotations, ownerReferences };
  const kept = stored ? appliedBefore(stored).reduce(without, stored) : {};
  return merged(kept, { ...written, metadata, status: undefined });
}

/** Objects that have a member wherever an earlier apply set one. A tool that leaves no record, as Helm does, set the whole spec. */
function appliedBefore(stored: JsonObject): JsonObject[] {
  const annotated = getAt(stored, ['metadata', 'annotations', LAST_APPLIED]);
  const managers = getAt(stored, ['metadata', 'managedFields']);
  const serverSide = (isList(managers) ? managers : [])
    .filter((manager) => member(manager, 'operation') === 'Apply')
    .map((manager) => fieldsIn(member(manager, 'fieldsV1')));
  const records = [typeof annotated === 'string' && tryParseJson(annotated), ...serverSide].filter(isObject);
  return records.length > 0 ? records : [{ spec: true }];
}

function fieldsIn(set: Json | undefined): JsonObject {
  const fields = entries(isObject(set) ? set : {}).filter(([key]) => key.startsWith('f:'));
  return Object.fromEntries(fields.map(([key, below]) => [key.slice(2), fieldsIn(below)]));
}

function without(object: JsonObject, applied: JsonObject): JsonObject {
  return mapMembers(object, (value, key) => {
    const was = member(applied, key);
    if (was === undefined) return value;
    const rest = isObject(value) && isObject(was) ? without(value, was) : {};
    return entries(rest).length > 0 ? rest : undefined;
  });
}
