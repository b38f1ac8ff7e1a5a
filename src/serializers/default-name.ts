import { v5 as uuidV5 } from 'uuid';
import { catalogInUse } from '../catalog/catalog.js';
import { overridesFor } from '../catalog/overrides.js';
import { withoutFinalSlash } from '../identifiers/parse.js';
import { lastSegment } from '../identifiers/types.js';
import { getAt } from '../json/access.js';
import { parsePath } from '../json/path.js';
import type { JsonObject } from '../json/value.js';

/** Users' role assignments are found again by names derived from this, so it can never change. */
const NAME_NAMESPACE = '6f1d0c5e-8a3b-4e57-9c42-7b1e5d2a90f4';

/** The Azure name of a resource whose user gave none, unless it has to be derived from resolved values. */
export function defaultName(type: string, objectName: string): string | undefined {
  if (overridesFor(type).namedAfter) return undefined;
  const [kind, another] = catalogInUse().ofType(type);
  return (another ? undefined : kind?.fixedName) ?? overridesFor(type).defaultName ?? objectName;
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
