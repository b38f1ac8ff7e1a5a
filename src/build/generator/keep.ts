import type { Field, Fields } from '../../azure/catalog/descriptor.js';
import { EVERY, formatPath, type Path } from '../../json/path.js';
import { namesField } from './walk.js';

/**
 * Lets no published field become required, write-only or read-only, unless it is among the `readOnly` paths. Newer
 * schemas mostly just write down what Azure always did, and Azure still enforces it.
 */
export function keepMarks(fields: Fields, published: Fields, readOnly: readonly string[] = []): Fields {
  const members = (next: Fields, before: Fields, at: Path): Fields =>
    Object.fromEntries(
      Object.entries(next).map(([name, field]) => {
        const former = Object.hasOwn(before, name) ? before[name] : undefined;
        return [name, former ? kept(field, former, [...at, name]) : field];
      }),
    );
  const kept = (field: Field, former: Field, path: Path): Field => {
    if (field.type !== former.type || former.readOnly) return field;
    if (field.readOnly) return readOnly.some((tail) => namesField(tail, formatPath(path))) ? field : former;
    return {
      ...field,
      required: former.required && field.required,
      writeOnly: former.writeOnly && field.writeOnly,
      items: field.items && former.items && kept(field.items, former.items, [...path, EVERY]),
      fields: field.fields && members(field.fields, former.fields ?? {}, path),
    };
  };
  return members(fields, published, []);
}
