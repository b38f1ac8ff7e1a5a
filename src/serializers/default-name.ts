import { createHash } from 'node:crypto';
import { v5 as uuidV5 } from 'uuid';
import { catalogInUse } from '../azure/catalog/catalog.js';
import type { NameRules } from '../azure/catalog/overrides-format.js';
import { overridesFor } from '../azure/catalog/overrides.js';
import { withoutFinalSlash } from '../identifiers/parse.js';
import { lastSegment } from '../identifiers/types.js';
import { getAt } from '../json/access.js';
import { parsePath } from '../json/path.js';
import type { JsonObject } from '../json/value.js';

/** Users' role assignments are found again by names derived from this, so it can never change. */
const NAME_NAMESPACE = '6f1d0c5e-8a3b-4e57-9c42-7b1e5d2a90f4';

const HASH_LENGTH = 8;
/** Short enough for the strictest reading of each type's limit, and for the host names that are made from it. */
const FITTED_LENGTH = 32;

/** The Azure name of a resource whose user gave none, unless it has to be derived from resolved values. */
export function defaultName(type: string, objectName: string): string | undefined {
  if (overridesFor(type).namedAfter) return undefined;
  const [kind, another] = catalogInUse().ofType(type);
  const { defaultName: only, names } = overridesFor(type);
  return (another ? undefined : kind?.fixedName) ?? only ?? (names ? fitted(objectName, names) : objectName);
}

/**
 * A name that is too long for its type, or has hyphens where none may be, as its first letters and digits and a hash of
 * the whole. Users' resources are found again by the result, so it can never change.
 */
function fitted(name: string, { maxLength, hyphens = true }: NameRules): string {
  if (name.length <= maxLength && (hyphens || !name.includes('-'))) return name;
  const number = createHash('sha256').update(name).digest().readBigUInt64BE();
  const hash = number.toString(36).padStart(HASH_LENGTH, '0').slice(-HASH_LENGTH);
  // Most of these types want a letter first.
  const readable = name.replace(/^[^a-z]+|[^a-z\d]/g, '') || 'x';
  return readable.slice(0, Math.min(maxLength, FITTED_LENGTH) - HASH_LENGTH) + hash;
}

/** A GUID that is the same for the same grant, in any cluster and in any spelling. */
export function derivedName(type: string, scope: string, body: JsonObject): string {
  const parts = (overridesFor(type).namedAfter ?? []).map((path) => {
    const value = getAt(body, parsePath(path));
    if (typeof value === 'string' && value !== '') return essenceOf(path, withoutFinalSlash(value));
    throw new Error(`the name of a ${type} is derived from ${path}: set it, or give the GUID as the external name`);
  });
  return uuidV5([withoutFinalSlash(scope), ...parts].join('\n').toLowerCase(), NAME_NAMESPACE);
}

/** A role has one GUID but an ID at every scope, so only the GUID identifies it. */
function essenceOf(path: string, value: string): string {
  return path.endsWith('.roleDefinitionId') ? lastSegment(value) : value;
}
