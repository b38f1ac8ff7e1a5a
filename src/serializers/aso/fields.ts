/** Finds the field of ARM's body that a member of an ASO spec stands for. */
import type { Field } from '../../azure/catalog/descriptor.js';
import { declared } from '../../azure/catalog/facts.js';
import { entries, isList, isObject, type Json } from '../../json/value.js';
import { asKeyName, asReference } from './inputs.js';

export interface Place {
  /** From the object that holds the member. */
  readonly path: readonly string[];
  readonly field: Field | undefined;
  /** The schema does not have it where ASO's rules put it. */
  readonly isGuess?: true;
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
  const collides = COLLISION.test(key) && holder?.type !== 'any';
  const own = (collides ? key.replace(COLLISION, '') : key).replace(isFromConfig(key, value) ? FROM_CONFIG : '', '');
  const ids = idNames(own);
  const levels = levelsOf(holder);
  const wanted = levels.slice(collides || isInnerProperties(holder, key, value) ? 1 : 0);
  // An ID is a string on the wire, so an object of much the same name is some other field.
  const find = (among: readonly Place[]): Place | undefined =>
    search(among, [own])[0] ?? search(among, ids).find(({ field }) => field?.type !== 'object');
  const found = find(wanted);
  if (found) return found;

  // A few schemas flatten a member by another name than `properties`, such as a `pool` that holds only an ID.
  const [nested, another] = levels.length > 1 ? [] : childrenOf(holder).flatMap((child) => find([child]) ?? []);
  if (nested && !another) return { ...nested, isGuess: true };

  const name = (holdsReferences(value) && ids[0]) || own;
  const isFlattened = collides || (levels.length > 1 && !ENVELOPE.has(name));
  return { path: isFlattened ? ['properties', name] : [name], field: undefined, isGuess: true };
}

/** What ARM may call a member that ASO calls a reference, the likeliest first. */
function idNames(key: string): string[] {
  const [match, stem] = REFERENCE.exec(key) ?? [];
  const id = key.endsWith('s') ? 'Ids' : 'Id';
  return stem ? [stem + id, stem, `${stem}Resource${id}`] : match ? [id.toLowerCase()] : [];
}

function holdsReferences(value: Json): boolean {
  const items = isList(value) ? value : [value];
  return items.length > 0 && items.every(asReference);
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

/** Best first. ASO's specs have no read-only fields, and schemas change the case of a name between versions. */
function search(levels: readonly Place[], names: readonly string[]): Place[] {
  const matches = names.flatMap((name) =>
    levels.flatMap(({ path, field: level }) =>
      Object.entries(level?.fields ?? {})
        .filter(([own]) => own.toLowerCase() === name.toLowerCase())
        .map(([own, field]) => ({
          path: [...path, own],
          field,
          rank: (field.readOnly ? 2 : 0) + Number(own !== name),
        })),
    ),
  );
  return matches.sort((a, b) => a.rank - b.rank);
}

function childrenOf(holder: Field | undefined): Place[] {
  return Object.entries(holder?.fields ?? {}).flatMap(([name, field]) =>
    field.readOnly ? [] : { path: [name], field },
  );
}
