import type { Descriptor, Field, Fields } from '../../azure/catalog/descriptor.js';
import { distinct } from './model.js';

/**
 * A kind that speaks the API version of `next` beside those that it has published. These stay as they are, since an SDK
 * package has only its newest.
 */
export function beside(published: Descriptor, next: Descriptor): Descriptor {
  const earlier = published.versions ?? [published];
  const versions = earlier.some(({ apiVersion }) => apiVersion === next.apiVersion)
    ? earlier.map((version) => (version.apiVersion === next.apiVersion ? next : version))
    : [...earlier, next];
  if (versions.length === 1) return next;
  return { ...next, fields: versions.map(({ fields }) => fields).reduce(unite), versions };
}

/** Fields that take whatever either side takes, so that the API server prunes nothing of either. */
function unite(a: Fields, b: Fields): Fields {
  const names = distinct([...Object.keys(a), ...Object.keys(b)]).sort();
  return Object.fromEntries(names.map((name) => [name, either(a[name], b[name])]));
}

function either(a: Field | undefined, b: Field | undefined): Field {
  if (!a || !b) return { type: 'any', ...(a ?? b), required: undefined };
  const marks = {
    required: a.required && b.required,
    readOnly: a.readOnly && b.readOnly,
    writeOnly: a.writeOnly && b.writeOnly,
    secret: a.secret ?? b.secret,
  };
  if (a.type !== b.type) return { type: 'any', ...marks };
  const values = distinct([a, b].flatMap((field) => field.enum ?? field.known ?? []));
  return {
    ...b,
    ...a,
    ...marks,
    ref: a.ref ?? b.ref,
    open: a.open ?? b.open,
    enum: a.enum && b.enum && values,
    known: (a.enum && b.enum) || values.length === 0 ? undefined : values,
    items: a.items && either(a.items, b.items),
    fields: a.fields && unite(a.fields, b.fields ?? {}),
  };
}
