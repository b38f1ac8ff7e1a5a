import type { Field, Fields } from '../../azure/catalog/descriptor.js';
import { missingFields } from '../../azure/catalog/required.js';
import { isSettable } from '../../azure/catalog/reference-fields.js';
import { setAt } from '../../json/access.js';
import { entries, isList, isObject, type Json } from '../../json/value.js';
import type { AsoResource } from '../../serializers/aso/read.js';

/** Whether the typed kind can say just what the ASO object says. If not, an `ArmResource` can. */
export function fitsKind({ descriptor, apiVersion, body, inputs }: AsoResource): boolean {
  const { fields } = descriptor;
  const filled = inputs.reduce((rest, { path }) => setAt(rest, path, ''), body);
  return apiVersion === descriptor.apiVersion && fitsFields(fields, body) && missingFields(fields, filled).length === 0;
}

/** Whether a kind with these fields takes `body` as it is. */
export function fitsFields(fields: Fields, body: Json): boolean {
  return fits({ type: 'object', fields }, body);
}

export function fits(field: Field | undefined, value: Json): boolean {
  if (!field || !isSettable(field)) return false;
  switch (field.type) {
    case 'any':
      return true;
    case 'array':
      return isList(value) && value.every((item) => fits(field.items, item));
    case 'map':
      return isObject(value) && entries(value).every(([, item]) => fits(field.items, item));
    case 'object': {
      // The API server, unlike Azure, minds the case of a name.
      const fields = new Map(Object.entries(field.fields ?? {}));
      const fieldOf = (key: string): Field | undefined => fields.get(key) ?? (field.open && { type: 'any' });
      return isObject(value) && entries(value).every(([key, item]) => fits(fieldOf(key), item));
    }
    case 'string':
    case 'number':
    case 'boolean':
      return typeof value === field.type && (field.enum?.includes(value as string) ?? true);
  }
}
