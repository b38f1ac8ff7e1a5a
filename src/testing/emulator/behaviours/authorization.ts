import { refusal } from '../http.js';
import { textAt, type Json } from '../json.js';
import { PROXY, type Row, type Write } from './behaviour.js';

const GUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export const AUTHORIZATION: readonly Row[] = [
  {
    type: 'Microsoft.Authorization/roleAssignments',
    ...PROXY,
    update: { status: 201 },
    notFound: 'RoleAssignmentNotFound',
    names: { pattern: GUID, code: 'InvalidRoleAssignmentId' },
    inherited: true,
    check: checkAssignment,
    defaults: { properties: { principalType: 'ServicePrincipal', condition: null, description: null } },
    assigned: () => ({ 'properties.createdOn': new Date().toISOString() }),
    overruled(body, { address }) {
      const home = address.subscriptionId === undefined ? '' : `/subscriptions/${address.subscriptionId}`;
      return {
        'properties.scope': address.parent?.id || '/',
        'properties.principalId': principalOf(body),
        'properties.roleDefinitionId': `${home}/providers/Microsoft.Authorization/roleDefinitions/${roleOf(body)}`,
      };
    },
  },
];

function checkAssignment({ sent, previous, peers }: Write): void {
  const sameGrant = (other: Json): boolean =>
    principalOf(other) === principalOf(sent) && roleOf(other) === roleOf(sent);
  if (!GUID.test(principalOf(sent))) throw refusal(400, 'InvalidPrincipalId', 'The principal ID must be a GUID.');
  if (!GUID.test(roleOf(sent))) {
    throw refusal(400, 'InvalidRoleDefinitionId', 'The role definition ID must end in a GUID.');
  }
  if (previous && !sameGrant(previous)) {
    throw refusal(400, 'RoleAssignmentUpdateNotPermitted', 'The principal and the role cannot be changed.');
  }
  if (peers().some(sameGrant)) throw refusal(409, 'RoleAssignmentExists', 'The role assignment already exists.');
}

function principalOf(body: Json): string {
  return textAt(body, 'properties.principalId')?.toLowerCase() ?? '';
}

/** A role is its GUID, at whatever scope its ID was written. */
function roleOf(body: Json): string {
  return textAt(body, 'properties.roleDefinitionId')?.split('/').at(-1)?.toLowerCase() ?? '';
}
