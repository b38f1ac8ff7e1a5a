import type { Field } from '../../azure/catalog/descriptor.js';
import { formatPath, type Path } from '../../json/path.js';
import { isList, isObject, mapMembers, tryParseJson, type Json, type JsonObject } from '../../json/value.js';
import { HOLE } from '../../serializers/aso/body.js';
import type { AsoResource } from '../../serializers/aso/read.js';
import type { Warn } from './finding.js';

/** Templating tools quote numbers and booleans. The catalogue knows a field's type only at its own API version. */
export function withScalarsTyped(resource: AsoResource, warn: Warn): AsoResource {
  const { descriptor, apiVersion, body } = resource;
  if (apiVersion !== descriptor.apiVersion) return resource;

  function visit(value: Json, field: Field | undefined, path: Path): Json {
    if (!field || value === null || value === HOLE) return value;
    if (isList(value)) return value.map((item, at) => visit(item, field.items, [...path, at]));
    if (isObject(value))
      return mapMembers(value, (item, key) => visit(item, field.fields?.[key] ?? field.items, [...path, key]));
    if (!['string', 'number', 'boolean'].includes(field.type) || typeof value === field.type) return value;
    // The other way is not safe: the version 1.10 has been read as 1.1.
    const unquoted = typeof value === 'string' ? tryParseJson(value) : undefined;
    if (unquoted !== undefined && typeof unquoted === field.type) return unquoted;
    warn(
      ['spec'],
      `${formatPath(path)} is a ${typeof value}, and Azure takes a ${field.type}`,
      'correct it, and convert it again',
    );
    return value;
  }
  return { ...resource, body: visit(body, { type: 'object', fields: descriptor.fields }, []) as JsonObject };
}
