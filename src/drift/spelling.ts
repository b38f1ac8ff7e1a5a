import type { Path } from '../json/path.js';
import { entries, isList, isObject, member, type Json } from '../json/value.js';

const CASELESS = /^\/(subscriptions|providers)\/|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A role has one GUID but an ID at every scope, and Azure answers with the scope that it prefers. */
const ROLE = /\/providers\/Microsoft\.Authorization\/roleDefinitions\/[^/]+$/i;

/** Whether `text` is an ARM ID or a GUID, in which case never matters. */
export function isCaseless(text: string): boolean {
  return CASELESS.test(text);
}

/** Tags are the user's own text, whatever they look like. */
export function isTag(path: Path): boolean {
  return path[0] === 'tags';
}

/**
 * `value` with regions, IDs and GUIDs in one spelling. Two specs that agree in this form ask for the same. Users store
 * digests of it, so it must never change: a new spelling rule belongs in `equivalence.ts`.
 */
export function respell(value: Json, path: Path = []): Json {
  if (isTag(path)) return value;
  if (isList(value)) return value.map((element) => respell(element, path));
  if (isObject(value)) {
    return Object.fromEntries(
      entries(value).map(([key, item]) => [isCaseless(key) ? key.toLowerCase() : key, respell(item, [...path, key])]),
    );
  }
  if (typeof value !== 'string') return value;
  const field = path.findLast((segment) => typeof segment === 'string') ?? '';
  if (/location(s|Name)?$/i.test(field) && /^[a-z\d ()]+$/i.test(value))
    return value.replace(/[ ()]/g, '').toLowerCase();
  return isCaseless(value) ? (ROLE.exec(value)?.[0] ?? value).toLowerCase() : value;
}

/**
 * The key of `object` that is `key`, in whichever case Azure keeps it. Where `key` comes from a `source` that has it in
 * several cases, the map evidently tells them apart, and only the same case will do.
 */
export function keyIn(object: Json | undefined, key: string, source?: Json): string {
  if (member(object, key) !== undefined) return key;
  const [found] = spellings(object, key);
  return found === undefined || spellings(source, key).length > 1 ? key : found;
}

function spellings(object: Json | undefined, key: string): string[] {
  const folded = key.toLowerCase();
  return isObject(object) ? Object.keys(object).filter((other) => other.toLowerCase() === folded) : [];
}
