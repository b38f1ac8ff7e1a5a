import type { Field, Fields } from '../../azure/catalog/descriptor.js';
import type { SchemaOverrides } from '../../azure/catalog/overrides-format.js';
import { mapFields, namesField } from './walk.js';

/** Lays a type's overrides over its fields. A path that this API version lacks is passed over. */
export function correct(fields: Fields, overrides: SchemaOverrides): Fields {
  const { secret, notSecret, refs = {}, required, optional, added = {} } = overrides;
  return mapFields(fields, (field, path) => {
    const isIn = (tails: readonly string[] = []): boolean => tails.some((tail) => namesField(tail, path));
    const ref = Object.entries(refs).find(([tail]) => namesField(tail, path))?.[1] ?? field.ref;
    const additions = Object.keys(added)
      .filter((whole) => whole.slice(0, whole.lastIndexOf('.')) === path)
      .map((whole): [string, Field] => [whole.slice(path.length + 1), { type: 'string', writeOnly: true }]);
    return {
      ...field,
      fields: field.fields && { ...field.fields, ...Object.fromEntries(additions) },
      secret: isIn(secret) || (field.secret && !isIn(notSecret)) || undefined,
      required: (isIn(required) && !field.readOnly) || (field.required && !isIn(optional)) || undefined,
      ref: field.readOnly ? undefined : ref || undefined,
    };
  });
}

/** A reference can leave out its target's kind only if that kind exists. `types` maps lower case to Azure's spelling. */
export function limitTargets(fields: Fields, types: ReadonlyMap<string, string>): Fields {
  return mapFields(fields, (field) =>
    typeof field.ref === 'string' ? { ...field, ref: types.get(field.ref.toLowerCase()) ?? true } : field,
  );
}
