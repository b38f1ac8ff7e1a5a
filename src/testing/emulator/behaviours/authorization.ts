import { refusal } from '../http.js';
import { textAt, type Json } from '../json.js';
import { PROXY, type Row, type Write } from './behaviour.js';

const GUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const MAX_LOCKS = 20;

export const LOCKS = 'Microsoft.Authorization/locks';

export const AUTHORIZATION: readonly Row[] = [
  { type: LOCKS, ...PROXY, notFound: 'LockNotFound', inherited: true, refusesTags: true, check: checkLock },
  { type: 'Microsoft.Authorization/policyAssignments', state: undefined, inherited: true, refusesTags: true },
  { type: 'Microsoft.Authorization/policyDefinitions', ...PROXY, refusesTags: true },
  {
    type: 'Microsoft.Authorization/roleAssignments',
    ...PROXY,
    update: { status: 201 },
    delete: { status: 200, withBody: true },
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

function checkLock({ sent, peers }: Write): void {
  if (!/^(CanNotDelete|ReadOnly)$/i.test(textAt(sent, 'properties.level') ?? '')) {
    throw refusal(400, 'InvalidLockLevel', "The level must be 'CanNotDelete' or 'ReadOnly'.");
  }
  if (peers().length >= MAX_LOCKS) throw refusal(409, 'LockQuotaExceeded', `A scope has at most ${MAX_LOCKS} locks.`);
}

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
