import { textAt, valueAt, type Json } from '../../json.js';
import { rowsFor, type Context, type Row } from '../behaviour.js';
import { at, fills, fillsEach, inProperties, inTurn, keeps, now, sets, since, spells, stamps } from '../rewrites.js';
import { AUDITED } from './common.js';

const SIGNED = inTurn(
  sets((_properties, { request }) => ({ updatedOn: now(), updatedBy: request.clientId })),
  fills(({ updatedBy }) => ({ createdBy: updatedBy })),
);

const POLICY_METADATA = inProperties(
  keeps('metadata.createdOn metadata.createdBy'),
  sets(({ metadata }, { request }) => {
    const event = textAt(metadata, 'createdOn') ? 'updated' : 'created';
    return { metadata: { [`${event}On`]: now(), [`${event}By`]: request.clientId } };
  }),
);

export const GOVERNANCE: readonly Row[] = [
  {
    type: 'Microsoft.Authorization/roleAssignments',
    rewrites: [inProperties(SIGNED)],
  },
  {
    type: 'Microsoft.Authorization/roleDefinitions',
    state: undefined,
    rewrites: [
      inProperties(
        stamps('createdOn'),
        SIGNED,
        spells('type', 'CustomRole'),
        at('permissions', fillsEach('actions notActions dataActions notDataActions', [])),
      ),
    ],
  },
  ...rowsFor(
    { Authorization: 'policyAssignments policyDefinitions policySetDefinitions' },
    { state: undefined, rewrites: [since('2021-06-01', AUDITED), POLICY_METADATA] },
  ),
  {
    type: 'Microsoft.Authorization/policyAssignments',
    rewrites: [inProperties(fills((_assignment, { address }) => ({ scope: address.parent?.id })))],
  },
  {
    type: 'Microsoft.Authorization/policyDefinitions',
    defaults: { properties: { policyType: 'Custom', mode: 'Indexed' } },
  },
  { type: 'Microsoft.Authorization/policySetDefinitions', defaults: { properties: { policyType: 'Custom' } } },
  {
    type: 'Microsoft.Management/managementGroups',
    state: undefined,
    rewrites: [inProperties(fills(placeInTenant), sets(versioned))],
  },
];

/** The root group is named after the tenant. */
function placeInTenant(group: Json, { address, tenantId, find }: Context): Json {
  const id = textAt(group, 'details.parent.id') ?? `/providers/${address.type}/${tenantId}`;
  const displayName = textAt(find(id), 'properties.displayName') ?? 'Tenant Root Group';
  return { tenantId, displayName: address.name, details: { parent: { id, name: id.split('/').at(-1), displayName } } };
}

function versioned(_group: Json, { previous, request }: Context): Json {
  const version = Number(valueAt(previous, 'details.version') ?? 0) + 1;
  return { details: { version, updatedTime: now(), updatedBy: request.clientId } };
}
