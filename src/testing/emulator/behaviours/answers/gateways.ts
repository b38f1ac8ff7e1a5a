import { isObject, listAt, objectAt, sameText, textAt, withValue, type Json } from '../../json.js';
import type { Row } from '../behaviour.js';
import { at, drops, fills, fillsEach, fillsIfNew, guids, keeps, sets, since, spells, when } from '../rewrites.js';
import { networkRow as row, RESPELLS_IDENTITIES } from './common.js';

const GUID = guids('resourceGuid');
const BGP_ADDRESS = '10.0.0.254';
/** Where a part lists the parts that use it, if not under the name of their own list. */
const USED_BY: Readonly<Record<string, string>> = {
  redirectConfigurations: 'redirectConfiguration',
  frontendIPConfigurations: 'frontendIpConfigurations',
};

export const GATEWAYS: readonly Row[] = [
  {
    type: 'Microsoft.Network/applicationGateways',
    rewrites: [RESPELLS_IDENTITIES, spells('identity.type', 'userAssigned')],
    shown: (gateway) => withValue(gateway, 'properties', withUsers(objectAt(gateway, 'properties'))),
  },
  row(
    'applicationGateways',
    GUID,
    fills({ operationalState: 'Running' }),
    when(({ sku }) => textAt(sku, 'tier')?.endsWith('_v2'), fills({ privateEndpointConnections: [] })),
    keeps('sku.family'),
    since(
      '2023-01-01',
      at('sku', fills({ family: 'Generation_1' })),
      at('httpListeners', at('properties', fills({ enableHttp3: false }))),
    ),
    at('httpListeners', at('properties', fills({ hostNames: [], requireServerNameIndication: false }))),
    at('listeners', at('properties', fills({ hostNames: [] }))),
    at(
      'frontendIPConfigurations',
      at(
        'properties',
        when(({ subnet }) => subnet, keeps('privateIPAddress'), fills({ privateIPAddress: '10.0.0.6' })),
      ),
    ),
    at(
      'sslCertificates',
      at(
        'properties',
        when(({ data }) => data, sets({ publicCertData: 'MIIB' })),
        keeps('publicCertData'),
        drops('data password'),
      ),
    ),
    at(
      'rewriteRuleSets',
      at(
        'properties.rewriteRules',
        fills({ conditions: [] }),
        at('actionSet.urlConfiguration', fills({ reroute: false })),
      ),
    ),
    at(
      'webApplicationFirewallConfiguration',
      spells('firewallMode', 'Detection Prevention'),
      fills({ requestBodyCheck: true, maxRequestBodySizeInKb: 128, fileUploadLimitInMb: 100 }),
    ),
  ),
  row(
    'virtualNetworkGateways',
    GUID,
    at('sku', fills({ capacity: 2 })),
    at('ipConfigurations', at('properties', fills({ privateIPAllocationMethod: 'Dynamic' }))),
    fills({ packetCaptureDiagnosticState: 'None', natRules: [], vpnGatewayGeneration: 'Generation1' }),
    fillsIfNew({ virtualNetworkGatewayPolicyGroups: [], isMigrateToCSES: false, disableIPSecReplayProtection: false }),
    since(
      '2025-01-01',
      fillsEach(
        `allowRemoteVnetTraffic allowVirtualWanTraffic blockUpgradeOfMigratedLegacyGateways
        enableHighBandwidthVpnGateway isMigratedLegacySKU`,
        false,
      ),
      fills({
        virtualNetworkGatewayMigrationStatus: { state: 'None', phase: 'None', errorMessage: '' },
        vpnStack: 'IPv4Only',
      }),
      when(({ sku }) => textAt(sku, 'name')?.endsWith('AZ'), fills({ zones: 'ZoneRedundant' })),
    ),
    when(
      ({ gatewayType, sku, bgpSettings }) => gatewayType === 'Vpn' && (bgpSettings ?? textAt(sku, 'name') !== 'Basic'),
      fills({ bgpSettings: { asn: 65_515, peerWeight: 0, bgpPeeringAddress: BGP_ADDRESS } }),
      fills((gateway) => ({
        bgpSettings: {
          bgpPeeringAddresses: listAt(gateway, 'ipConfigurations').map(({ id }) => ({
            ipconfigurationId: id,
            customBgpIpAddresses: [],
          })),
        },
      })),
      at(
        'bgpSettings.bgpPeeringAddresses',
        fills({ defaultBgpIpAddresses: [BGP_ADDRESS], tunnelIpAddresses: ['203.0.113.1'] }),
      ),
    ),
    at('natRules', at('properties', fills({ type: 'Static', mode: 'EgressSnat' }))),
    fillsEach('enablePrivateIpAddress enableBgpRouteTranslationForNat enableBgp activeActive', false),
    at(
      'vpnClientConfiguration',
      sets(authenticationTypes),
      fillsIfNew({ vngClientConnectionConfigurations: [] }),
      fillsEach('vpnClientRootCertificates vpnClientRevokedCertificates radiusServers vpnClientIpsecPolicies', []),
      fills({
        vpnClientConnectionHealth: {
          vpnClientConnectionsCount: 0,
          totalIngressBytesTransferred: 0,
          totalEgressBytesTransferred: 0,
        },
      }),
    ),
  ),
];

/** Each part of an application gateway lists the parts that refer to it. */
function withUsers(gateway: Json): Json {
  const links = linksIn(gateway);
  const withLinks = (part: unknown): unknown => {
    if (!isObject(part)) return part;
    const users = links.filter(({ target }) => sameText(target, textAt(part, 'id')));
    return users.reduce((result, { list }) => {
      const ids = users.filter((user) => user.list === list).map(({ id }) => ({ id }));
      return withValue(result, `properties.${USED_BY[list] ?? list}`, ids);
    }, part);
  };
  return Object.fromEntries(
    Object.entries(gateway).map(([key, value]) => [key, Array.isArray(value) ? value.map(withLinks) : value]),
  );
}

function linksIn(properties: Json): { list: string; id: unknown; target: string }[] {
  return Object.keys(properties).flatMap((list) =>
    listAt(properties, list).flatMap((part) => {
      const inner = objectAt(part, 'properties');
      const targets = Object.values(inner).flatMap((value) => textAt(value, 'id') ?? []);
      return [...targets.map((target) => ({ list, id: part['id'], target })), ...linksIn(inner)];
    }),
  );
}

/** An empty list is filled in from the settings beside it. */
function authenticationTypes(client: Json): Json {
  const named = client['vpnAuthenticationTypes'];
  if (Array.isArray(named) && named.length > 0) return {};
  const found = { Certificate: listAt(client, 'vpnClientRootCertificates').length > 0, AAD: client['aadTenant'] };
  return { vpnAuthenticationTypes: Object.entries(found).flatMap(([name, present]) => (present ? [name] : [])) };
}
