import { parseId } from '../address.js';
import { listAt, objectAt, sameText, textAt, withValue, type Json } from '../json.js';
import type { Reading, Rewrite, Row } from './behaviour.js';
import { at, fills, ignores, inProperties, keeps, sets, when } from './rewrites.js';
import { fixed, refuses } from './rules.js';

const NETWORK = 'Microsoft.Network/virtualNetworks';
const PEERING = `${NETWORK}/virtualNetworkPeerings`;
const ENDPOINT = 'Microsoft.Network/privateEndpoints';
const REMOTE = 'properties.remoteVirtualNetwork.id';
const PEERING_STATE = 'properties.peeringState';
const CONNECTED = { properties: { peeringState: 'Connected' } };
const CONNECTION_STATE = 'privateLinkServiceConnectionState';

/** Whether traffic flows, which `provisioningState` does not tell, and what a network shows of its members. */
export const CONNECTIVITY: readonly Row[] = [
  {
    type: PEERING,
    // The stored state says only that it has been connected, or what a test made it.
    rewrites: [ignores(PEERING_STATE), when(otherSide, fills(CONNECTED))],
    affects(peering, context) {
      const other = otherSide(peering, context);
      return other && !textAt(other, PEERING_STATE) ? { [String(other['id'])]: CONNECTED } : {};
    },
    shown: (peering, context) => withValue(peering, PEERING_STATE, peeringState(peering, context)),
  },
  {
    type: ENDPOINT,
    rewrites: [
      inProperties(
        at('privateLinkServiceConnections', decided({ status: 'Approved', description: 'Auto-Approved' })),
        at('manualPrivateLinkServiceConnections', decided({ status: 'Pending', description: '' })),
      ),
    ],
    ...fixed('subnet.id', 'CannotChangeSubnetOnExistingPrivateEndpoint'),
  },
  // Reports of the 200 before a create end in 2022. That the API version decides is assumed.
  { type: `${ENDPOINT}/privateDnsZoneGroups`, onceDeleted: {}, neverMissingBefore: '2023-01-01' },
  { type: `${NETWORK}/subnets`, shown: withMembers },
  { type: 'Microsoft.Network/loadBalancers/backendAddressPools', shown: withBackends },
  {
    type: 'Microsoft.Network/loadBalancers',
    ...refuses(
      'DuplicateIpConfigurationReferenceOnBackendAddressPool',
      'A pool names its network interfaces, which are read-only.',
      ({ request }) =>
        (request.apiVersion ?? '') <= '2020-05-01' &&
        JSON.stringify(request.body).includes('"networkInterfaceIPConfiguration"'),
    ),
  },
];

function otherSide(peering: Json, { address, under }: Reading): Json | undefined {
  const remote = parseId(textAt(peering, REMOTE) ?? '');
  return remote && under(remote, PEERING).find((other) => sameText(textAt(other, REMOTE), address.parent?.id));
}

function peeringState(peering: Json, context: Reading): string {
  const stored = textAt(peering, PEERING_STATE);
  if (stored !== undefined && stored !== 'Connected') return stored;
  if (otherSide(peering, context)) return 'Connected';
  return stored === undefined ? 'Initiated' : 'Disconnected';
}

/** The target's owner decides, so a write cannot. */
function decided(state: Json): Rewrite {
  return inProperties(
    when((_connection, { previous }) => previous, ignores(`${CONNECTION_STATE}.status`)),
    when((_connection, { previous }) => !previous, sets({ [CONNECTION_STATE]: { status: state['status'] } })),
    keeps(`${CONNECTION_STATE}.description`),
    fills({ [CONNECTION_STATE]: { ...state, actionsRequired: 'None' } }),
  );
}

/** One element for each address in use, so a subnet's body can be very large. */
function withMembers(subnet: Json, context: Reading): Json {
  const members = configurationsIn(context, (each) => [objectAt(each, 'properties.subnet')]);
  return members.length > 0 ? withValue(subnet, 'properties.ipConfigurations', members) : subnet;
}

function withBackends(pool: Json, context: Reading): Json {
  const backends = configurationsIn(context, (each) => listAt(each, 'properties.loadBalancerBackendAddressPools')).map(
    (member, index) => ({ name: `backend${index}`, properties: { networkInterfaceIPConfiguration: member } }),
  );
  return backends.length > 0 ? withValue(pool, 'properties.loadBalancerBackendAddresses', backends) : pool;
}

/** The IP configurations, of any interface, that link to the resource. */
function configurationsIn({ address, all }: Reading, linksOf: (configuration: Json) => Json[]): Json[] {
  return all('Microsoft.Network/networkInterfaces').flatMap((card) =>
    listAt(card, 'properties.ipConfigurations')
      .filter((each) => linksOf(each).some((link) => sameText(textAt(link, 'id'), address.id)))
      .map((each) => ({ id: `${textAt(card, 'id')}/ipConfigurations/${textAt(each, 'name')}` })),
  );
}
