import type { ArmClient } from '../../../azure/http/client.js';
import { parseArmId, sameArmId, TENANT } from '../../../identifiers/parse.js';
import { lastSegment, ROLE_ASSIGNMENT, sameType } from '../../../identifiers/types.js';
import { getAt } from '../../../json/access.js';
import type { JsonObject } from '../../../json/value.js';
import type { ArmTarget } from '../../../serializers/request.js';

/** Azure allows each grant once, under whichever GUID came first. Finds the ID of this one under another. */
export async function findSameGrant(
  arm: ArmClient,
  { id, type, apiVersion }: ArmTarget,
  body: JsonObject,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { parentId: scope } = parseArmId(id);
  const wanted = grantIn(body);
  if (!sameType(type, ROLE_ASSIGNMENT) || scope === TENANT || !/^[\w-]+$/.test(wanted.principal)) return undefined;

  const query = { $filter: `principalId eq '${wanted.principal}'` };
  for await (const other of arm.list({ id: scope, apiVersion }, `/providers/${ROLE_ASSIGNMENT}`, signal, query)) {
    const { principal, role } = grantIn(other);
    if (typeof other.id !== 'string' || principal !== wanted.principal || role !== wanted.role) continue;
    // The list has those of the scopes above and below too.
    if (sameArmId(other.id, id) || !sameArmId(parseArmId(other.id).parentId, scope)) continue;
    return other.id;
  }
  return undefined;
}

function grantIn(body: JsonObject): { principal: string; role: string } {
  const read = (name: string): string => {
    const value = getAt(body, ['properties', name]);
    return typeof value === 'string' ? value.toLowerCase() : '';
  };
  return { principal: read('principalId'), role: lastSegment(read('roleDefinitionId')) };
}
