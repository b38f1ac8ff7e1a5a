/** Finds the field of ARM's body that a member of an ASO spec stands for. */
import type { Field } from '../../catalog/descriptor.js';
import { declared } from '../../catalog/facts.js';
import { entries, isList, isObject, type Json } from '../../json/value.js';
import { asKeyName, asReference } from './inputs.js';

export interface Place {
  /** From the object that holds the member. */
  readonly path: readonly string[];
  /** Nothing, where the schema lacks it and the path is a guess. */
  readonly field: Field | undefined;
}

/** What ARM keeps beside `properties` on any type. */
const ENVELOPE = new Set('id name location tags sku kind identity zones plan etag extendedLocation'.split(' '));
const REFERENCE = /^(?:r|(.+)R)eferences?$/;
const FROM_CONFIG = /FromConfig$/;
/** ASO renames a flattened member whose name is taken, in lower case. */
const COLLISION = /^properties_/;

export function isFromConfig(key: string, value: Json): boolean {
  return FROM_CONFIG.test(key) && asKeyName(value) !== undefined;
}

export function placeOf(holder: Field | undefined, key: string, value: Json): Place {
  const names = armNames(key.replace(COLLISION, ''), value);
  const levels = levelsOf(holder).slice(COLLISION.test(key) || isInnerProperties(holder, key, value) ? 1 : 0);
  const found = search(levels, names) ?? (levels.length === 1 ? inFlattenedChild(holder, names) : undefined);
  if (found) return found;

  const name = names[1] ?? names[0] ?? key;
  const isFlattened = COLLISION.test(key) || (levels.length > 1 && !ENVELOPE.has(name));
  return { path: isFlattened ? ['properties', name] : [name], field: undefined };
}

/** The names that the member may have in ARM: first its own, and then the likeliest. */
function armNames(key: string, value: Json): string[] {
  if (isFromConfig(key, value)) return [key.replace(FROM_CONFIG, '')];
  const match = REFERENCE.exec(key);
  const many = key.endsWith('s');
  const items = isList(value) ? value : many && isObject(value) ? Object.values(value) : [value];
  if (!match || !items.every(asReference)) return [key];
  const [, stem] = match;
  const id = many ? 'Ids' : 'Id';
  return stem ? [key, stem + id, stem, `${stem}Resource${id}`] : [key, id.toLowerCase()];
}

/** The object itself, then its `properties`, then theirs. */
function levelsOf(field: Field | undefined, path: readonly string[] = []): Place[] {
  const inner = field?.fields?.properties;
  return [{ path, field }, ...(inner?.fields ? levelsOf(inner, [...path, 'properties']) : [])];
}

/** Most kinds flatten `properties` and a few keep it, so the name can mean either that or a member of it. */
function isInnerProperties(holder: Field | undefined, key: string, value: Json): boolean {
  const outer = holder?.fields?.properties;
  if (key !== 'properties' || !outer?.fields?.properties || !isObject(value)) return false;
  return entries(value).some(([name]) => !declared(outer, name));
}

/** ASO's specs have no read-only fields, and schemas change the case of a name between versions. */
function search(levels: readonly Place[], names: readonly string[]): Place | undefined {
  const matches = names.flatMap((name) =>
    levels.flatMap(({ path, field: level }) =>
      Object.entries(level?.fields ?? {})
        .filter(([own]) => own.toLowerCase() === name.toLowerCase())
        .map(([own, field]) => ({
          path: [...path, own],
          field,
          rank: (field.readOnly ? 2 : 0) + (own === name ? 0 : 1),
        })),
    ),
  );
  // A reference is a string on the wire, so an object of much the same name is some other field.
  return matches
    .filter(({ field }) => names.length === 1 || field.type !== 'object')
    .sort((a, b) => a.rank - b.rank)[0];
}

/** A few schemas flatten a member by another name than `properties`, such as the `pool` that holds only an ID. */
function inFlattenedChild(holder: Field | undefined, names: readonly string[]): Place | undefined {
  const children = Object.entries(holder?.fields ?? {}).filter(([, field]) => !field.readOnly);
  const [only, another] = children.flatMap(([name, field]) => search([{ path: [name], field }], names) ?? []);
  return another ? undefined : only;
}
