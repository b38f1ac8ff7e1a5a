import { builtInRoleId } from '../azure/catalog/roles.js';
import { quoted } from '../identifiers/names.js';
import { ROLE_ASSIGNMENT, sameType } from '../identifiers/types.js';
import { getAt, removeAll, setAt } from '../json/access.js';
import type { JsonObject } from '../json/value.js';

const NAME = ['properties', 'roleDefinitionName'];
const ID = ['properties', 'roleDefinitionId'];

/** Turns a role assignment's `roleDefinitionName`, which is ours, into the `roleDefinitionId` that ARM takes. */
export function withRoleId(type: string, body: JsonObject): JsonObject {
  const name = sameType(type, ROLE_ASSIGNMENT) ? getAt(body, NAME) : undefined;
  if (typeof name !== 'string') return body;
  if (getAt(body, ID) !== undefined) throw new Error('give roleDefinitionName or roleDefinitionId, not both');
  const guid = builtInRoleId(name);
  if (guid === undefined) {
    throw new Error(
      `${quoted(name)} is not among the built-in roles that are known by name; check its spelling, or give ` +
        'roleDefinitionId, which az role definition list shows',
    );
  }
  // A built-in role has the same GUID in every tenant, and this form of its ID holds at every scope.
  return setAt(removeAll(body, [NAME]), ID, `/providers/Microsoft.Authorization/roleDefinitions/${guid}`);
}
