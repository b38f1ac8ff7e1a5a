import type { Path } from '../../json/path.js';
import { entries, isList, isObject, member, type Json } from '../../json/value.js';

const CASELESS = /^\/(subscriptions|providers)\/|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A role has one GUID but an ID at every scope, and Azure answers with the scope that it prefers. */
const ROLE = /\/providers\/Microsoft\.Authorization\/roleDefinitions\/[^/]+$/i;

const POINT = '(north|south|east|west|central)';
const REGION = new RegExp(
  `^(${POINT}+(us|europe|asia|india)|[a-z]+${POINT}|us(gov|dod)[a-z]+|global)\\d?(euap|stage|stg)?$`,
);

/** Whether `text` is an ARM ID or a GUID, in which case never matters. */
export function isCaseless(text: string): boolean {
  return CASELESS.test(text);
}

/** Tags are the user's own text, whatever they look like. */
export function isTag(path: Path): boolean {
  return path[0] === 'tags';
}

/**
 * `value` with IDs, GUIDs and whatever is named like a region in one spelling. Users store digests of it, so it must never
 * change: a new spelling rule belongs in `equivalence.ts`.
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
  return isNamedLikeRegion(value, path) ? compact(value) : respellId(value);
}

export function respellId(text: string): string {
  return isCaseless(text) ? (ROLE.exec(text)?.[0] ?? text).toLowerCase() : text;
}

/** The texts in `value` that {@link respell} takes for regions and that are none, such as the folder in an `appLocation`. */
export function mistakenForRegions(value: Json, path: Path): string[] {
  if (isTag(path)) return [];
  if (isList(value)) return value.flatMap((element) => mistakenForRegions(element, path));
  if (isObject(value)) return entries(value).flatMap(([key, item]) => mistakenForRegions(item, [...path, key]));
  const isMistaken =
    typeof value === 'string' &&
    isNamedLikeRegion(value, path) &&
    path[0] !== 'location' &&
    !REGION.test(compact(value));
  return isMistaken ? [value] : [];
}

function isNamedLikeRegion(text: string, path: Path): boolean {
  const field = path.findLast((segment) => typeof segment === 'string') ?? '';
  return /location(s|Name)?$/i.test(field) && /^[a-z\d ()]+$/i.test(text);
}

function compact(region: string): string {
  return region.replace(/[ ()]/g, '').toLowerCase();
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
