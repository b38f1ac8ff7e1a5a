import type { Field, Fields } from '../../azure/catalog/descriptor.js';
import { EVERY, formatPath, type Path } from '../../json/path.js';

/** Rebuilds every member at every depth, innermost first. */
export function mapFields(fields: Fields, map: (field: Field, path: string) => Field, at: Path = []): Fields {
  const inside = (field: Field, path: Path): Field => {
    if (field.items) return { ...field, items: inside(field.items, [...path, EVERY]) };
    return field.fields ? { ...field, fields: mapFields(field.fields, map, path) } : field;
  };
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, map(inside(field, [...at, name]), formatPath([...at, name]))]),
  );
}

/** Whether a path in the overrides, which may be only a tail, names the field at `path`. */
export function namesField(tail: string, path: string): boolean {
  return path === tail || path.endsWith(`.${tail}`);
}
