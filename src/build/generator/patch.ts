import type { Descriptor, Field, Fields } from '../../azure/catalog/descriptor.js';
import { formatPath, type Path } from '../../json/path.js';
import { itemsOf, propertiesNamed, schemasOf, withVariants, type Model, type Schema } from './model.js';

/** What the client knows of any resource, though its fields leave them out. */
const ENVELOPE = ['id', 'name', 'type'];

/** Which of a kind's fields the body of its PATCH can carry, and which that body needs. */
export function patchOf(fields: Fields, body: Model | undefined): Pick<Descriptor, 'patch' | 'patchRequires'> {
  const models = withVariants(body ? [body] : []);
  const carried = carriedIn(fields, models, []);
  if (carried.length === 0) return {};
  const isSent = (holder: Path): boolean =>
    carried.some((path) => path.every((step, depth) => depth >= holder.length || step === holder[depth]));
  const needed = requiredIn(fields, models, []).filter((path) => isSent(path.slice(0, -1)));
  return { patch: carried.map(formatPath), ...(needed.length > 0 ? { patchRequires: needed.map(formatPath) } : {}) };
}

/** The shallowest paths below an object that `models` can carry whole. */
function carriedIn(fields: Fields, models: readonly Model[], at: Path): Path[] {
  const isKnown = (name: string): boolean =>
    Object.hasOwn(fields, name) || (at.length === 0 && ENVELOPE.includes(name));
  // It needs what the resource does not have, so it is the parameters of some action.
  if (!requiredNames(models).every(isKnown)) return [];
  return writable(fields).flatMap(([name, field]) => {
    const schemas = patchable(name, models);
    if (isCarried(field, schemas)) return [[...at, name]];
    return field.fields ? carriedIn(field.fields, withVariants(schemas), [...at, name]) : [];
  });
}

function isCarried(field: Field, schemas: readonly Schema[]): boolean {
  if (schemas.length === 0) return false;
  if (field.type === 'any' || schemas.some(({ type }) => type === 'any')) return true;
  if (!schemas.some(({ type }) => type === field.type)) return false;
  if (field.items) return isCarried(field.items, itemsOf(schemas));
  const models = withVariants(schemas);
  return writable(field.fields ?? {}).every(([name, member]) => isCarried(member, patchable(name, models)));
}

function requiredIn(fields: Fields, models: readonly Model[], at: Path): Path[] {
  const deeper = writable(fields).flatMap(([name, field]) =>
    field.fields ? requiredIn(field.fields, withVariants(patchable(name, models)), [...at, name]) : [],
  );
  // Another resource that is embedded has only its ID among the fields.
  const own = requiredNames(models).filter((name) => at.length === 0 || Object.hasOwn(fields, name));
  return [...own.map((name) => [...at, name]), ...deeper];
}

function requiredNames(models: readonly Model[]): string[] {
  const isRequired = (name: string): boolean =>
    models.every((model) => model.properties.get(name)?.required && patchable(name, [model]).length > 0);
  return [...(models[0]?.properties.keys() ?? [])].filter(isRequired).sort();
}

function writable(fields: Fields): [string, Field][] {
  return Object.entries(fields).filter(([, { readOnly }]) => !readOnly);
}

/** What a PATCH can carry under a name. */
function patchable(name: string, models: readonly Model[]): Schema[] {
  return schemasOf(propertiesNamed(name, models).filter(({ readOnly, createOnly }) => !readOnly && !createOnly));
}
