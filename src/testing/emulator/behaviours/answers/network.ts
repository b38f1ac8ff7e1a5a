import { listAt, objectAt, sameText, textAt, valueAt, type Json } from '../../json.js';
import { regionOf } from '../../locations.js';
import { PROXY, rowsFor, type Context, type Row } from '../behaviour.js';
import {
  assigns,
  at,
  before,
  drops,
  dropsEmpty,
  dropsIf,
  fills,
  fillsEach,
  guids,
  ignores,
  inProperties,
  maps,
  sets,
  since,
  spells,
  when,
} from '../rewrites.js';
import { networkRow as row } from './common.js';

const GUID = guids('resourceGuid');
const INTERNAL_DOMAIN = 'emulated.internal.cloudapp.net';
const RECORDS = 'A AAAA CNAME MX PTR SOA SRV TXT'.split(' ');
const FQDN = sets((_record, { address }) => ({
  fqdn: `${address.name === '@' ? '' : `${address.name}.`}${address.parent?.name}.`,
}));
/** Of a resource that a body refers to, only the ID is kept. */
const ONLY_SUBNET_ID = maps('subnet', (subnet) => ({ id: textAt(subnet, 'id') }));

export const NETWORK: readonly Row[] = [
  row(
    'virtualNetworks',
    dropsIf(false, 'enableVmProtection'),
    at('dhcpOptions', fills({ dnsServers: [] })),
    at('bgpCommunities', fills({ regionalCommunity: '12076:50000' })),
    before('2024-05-01', drops('privateEndpointVNetPolicies')),
    before('2017-09-01', drops('enableDdosProtection')),
  ),
  row(
    'virtualNetworks/subnets',
    before('2019-04-01', drops('privateEndpointNetworkPolicies privateLinkServiceNetworkPolicies')),
    when(({ addressPrefix }) => addressPrefix, drops('addressPrefixes')),
    at('serviceEndpoints', fills({ provisioningState: 'Succeeded', locations: ['*'] })),
    at('delegations', at('properties', fills({ actions: ['Microsoft.Network/virtualNetworks/subnets/join/action'] }))),
  ),
  row('networkSecurityGroups', assigns('defaultSecurityRules', defaultRules)),
  row(
    'networkSecurityGroups/securityRules',
    spells('access direction', 'Allow Deny Inbound Outbound'),
    fillsEach('sourceAddressPrefixes destinationAddressPrefixes', []),
    before(
      '2017-06-01',
      drops('sourceAddressPrefixes destinationAddressPrefixes sourcePortRanges destinationPortRanges'),
    ),
  ),
  row('routeTables', before('2017-10-01', drops('disableBgpRoutePropagation'))),
  row(
    'networkInterfaces',
    GUID,
    sets(addressed),
    at(
      'ipConfigurations',
      at(
        'properties',
        ONLY_SUBNET_ID,
        dropsEmpty('loadBalancerBackendAddressPools'),
        fills({ privateIPAddressVersion: 'IPv4' }),
      ),
    ),
    fillsEach('dnsSettings.dnsServers dnsSettings.appliedDnsServers hostedWorkloads tapConfigurations', []),
    fills({
      dnsSettings: { internalDomainNameSuffix: INTERNAL_DOMAIN },
      nicType: 'Standard',
      allowPort25Out: true,
    }),
    fillsEach('vnetEncryptionSupported enableIPForwarding', false),
    since(
      '2024-01-01',
      fills({
        disableTcpStateTracking: false,
        defaultOutboundConnectivityEnabled: false,
        auxiliaryMode: 'None',
        auxiliarySku: 'None',
      }),
    ),
    before(
      '2016-03-30',
      drops(
        'allowPort25Out dnsSettings.internalDomainNameSuffix hostedWorkloads nicType tapConfigurations vnetEncryptionSupported',
      ),
      at('ipConfigurations', drops('properties.privateIPAddressVersion')),
    ),
    at(
      'dnsSettings',
      when(
        ({ internalDnsNameLabel }) => internalDnsNameLabel,
        sets(({ internalDnsNameLabel }) => ({ internalFqdn: `${String(internalDnsNameLabel)}.${INTERNAL_DOMAIN}` })),
      ),
    ),
  ),
  { type: 'Microsoft.Network/networkInterfaces', rewrites: [since('2016-03-30', fills({ kind: 'Regular' }))] },
  row(
    'privateEndpoints',
    GUID,
    ONLY_SUBNET_ID,
    fillsEach(
      'privateLinkServiceConnections manualPrivateLinkServiceConnections ipConfigurations customDnsConfigs',
      [],
    ),
    fills({ customNetworkInterfaceName: '' }),
    assigns('networkInterfaces', ({ address }) => [
      { id: `${address.parent?.id}/providers/Microsoft.Network/networkInterfaces/${address.name}.nic` },
    ]),
    since('2025-01-01', fills({ ipVersionType: 'IPv4' })),
  ),
  {
    type: 'Microsoft.Network/publicIPAddresses',
    rewrites: [
      // Only a basic address is dynamic, and it has none until something uses it.
      when(
        (address) => textAt(address, 'properties.publicIPAllocationMethod') === 'Dynamic',
        fills({ sku: { name: 'Basic' } }),
        drops('properties.ipAddress'),
      ),
      fills({ sku: { name: 'Standard', tier: 'Regional' } }),
      when(
        ({ sku }) => textAt(sku, 'name') === 'Standard',
        inProperties(fills({ ddosSettings: { protectionMode: 'VirtualNetworkInherited' } })),
      ),
      (address, context) =>
        at(
          'properties.dnsSettings',
          sets(({ domainNameLabel }) => ({
            fqdn: `${String(domainNameLabel)}.${regionOf(address)}.cloudapp.azure.com`,
          })),
        )(address, context),
    ],
  },
  row(
    'publicIPPrefixes',
    GUID,
    fills(({ customIPPrefix }) => ({ customIpPrefix: customIPPrefix })),
    drops('customIPPrefix'),
    fills(({ prefixLength = 28 }) => ({ ipPrefix: `203.0.113.0/${Number(prefixLength)}`, ipTags: [] })),
  ),
  { type: 'Microsoft.Network/publicIPPrefixes', rewrites: [at('sku', fills({ tier: 'Regional' }))] },
  row(
    'privateEndpoints/privateDnsZoneGroups',
    at('privateDnsZoneConfigs', at('properties', fills({ recordSets: [] }))),
  ),
  { type: 'Microsoft.Network/privateEndpoints/privateDnsZoneGroups', location: 'none' },
  row(
    'virtualNetworks/virtualNetworkPeerings',
    GUID,
    fillsEach('allowGatewayTransit doNotVerifyRemoteGateways useRemoteGateways', false),
    fills({ peerCompleteVnets: true, routeServiceVips: {}, peeringSyncLevel: 'FullyInSync' }),
    fills((peering, { find }) => {
      const space = valueAt(find(textAt(peering, 'remoteVirtualNetwork.id')), 'properties.addressSpace') ?? {
        addressPrefixes: [],
      };
      return { remoteAddressSpace: space, remoteVirtualNetworkAddressSpace: space };
    }),
  ),
  row('natGateways', since('2025-01-01', fills({ scope: 'Public', privateIPAddresses: [], privateIPAddressesV6: [] }))),
  row(
    'azureFirewalls',
    fills({ threatIntelMode: 'Alert', sku: { name: 'AZFW_VNet', tier: 'Standard' } }),
    fillsEach('ipConfigurations networkRuleCollections applicationRuleCollections natRuleCollections', []),
    at(
      'networkRuleCollections',
      at(
        'properties.rules',
        fillsEach('sourceAddresses destinationAddresses destinationFqdns', []),
        when(({ destinationIpGroups }) => destinationIpGroups, fills({ sourceIpGroups: [] })),
      ),
    ),
    at(
      'applicationRuleCollections',
      at(
        'properties.rules',
        fillsEach('actions fqdnTags sourceAddresses', []),
        fills({ direction: 'Inbound', priority: 0 }),
      ),
    ),
  ),
  row(
    'firewallPolicies',
    fills({ sku: { tier: 'Standard' }, threatIntelMode: 'Alert' }),
    dropsIf(false, 'dnsSettings.enableProxy'),
    fillsEach('childPolicies ruleCollectionGroups firewalls', []),
    ignores('size'),
    at('intrusionDetection.configuration', fills({ bypassTrafficSettings: [] })),
  ),
  {
    ...row(
      'firewallPolicies/ruleCollectionGroups',
      fills({ ruleCollections: [] }),
      ignores('size'),
      at(
        'ruleCollections',
        spells('action.type', 'Allow Deny Dnat'),
        at(
          'rules',
          fillsEach('sourceAddresses sourceIpGroups', []),
          when(
            ({ ruleType }) => ruleType === 'ApplicationRule',
            fillsEach('fqdnTags webCategories targetFqdns targetUrls destinationAddresses httpHeadersToInsert', []),
          ),
          when(
            ({ ruleType }) => ruleType === 'NetworkRule',
            fills({ ipv6Rule: false }),
            fillsEach('destinationAddresses destinationIpGroups destinationFqdns', []),
          ),
        ),
      ),
    ),
    location: 'inherited',
  },
  row(
    'bastionHosts',
    fills((_host, { address }) => ({ scaleUnits: 2, dnsName: `bst-${address.name}.bastion.azure.com` })),
    at('ipConfigurations', at('properties', fills({ privateIPAllocationMethod: 'Dynamic' }))),
    since(
      '2025-01-01',
      fills((host) => ({ publicUri: textAt(listAt(host, 'ipConfigurations')[0], 'properties.publicIPAddress.id') })),
    ),
  ),
  { type: 'Microsoft.Network/bastionHosts', defaults: { sku: { name: 'Basic' } } },
  row(
    'privateDnsZones',
    fills({ maxNumberOfVirtualNetworkLinksWithRegistration: 100, numberOfRecordSets: 1 }),
    fillsEach('numberOfVirtualNetworkLinks numberOfVirtualNetworkLinksWithRegistration', 0),
  ),
  ...rowsFor(
    { Network: RECORDS.map((record) => `privateDnsZones/${record}`).join(' ') },
    { ...PROXY, etag: 'strong', rewrites: [inProperties(FQDN, fills({ isAutoRegistered: false }))] },
  ),
  row('privateDnsZones/A', fills({ aRecords: [] })),
  ...rowsFor(
    { Network: RECORDS.map((record) => `dnsZones/${record}`).join(' ') },
    { location: 'none', etag: 'strong', rewrites: [inProperties(FQDN, fills({ targetResource: {} }))] },
  ),
];

/** The primary configuration comes first, and one with a dynamic address keeps the address that it was given. */
function addressed(card: Json, { previous, find }: Context): Json {
  const configurations = listAt(card, 'ipConfigurations');
  const isPrimary = (each: Json): boolean =>
    configurations.length === 1 || valueAt(each, 'properties.primary') === true;
  const isStatic = (each: Json | undefined): boolean =>
    sameText(textAt(each, 'properties.privateIPAllocationMethod'), 'Static');
  const ordered = [...configurations.filter(isPrimary), ...configurations.filter((each) => !isPrimary(each))];
  const ipConfigurations = ordered.map((each, index) => {
    const had = listAt(previous, 'ipConfigurations').find(({ name }) => name === each['name']);
    const range = textAt(find(textAt(each, 'properties.subnet.id')), 'properties.addressPrefix') ?? '10.0.0.0/24';
    const moved = isStatic(had) || !sameText(textAt(each, 'properties.subnet.id'), textAt(had, 'properties.subnet.id'));
    const kept = textAt(isStatic(each) ? each : moved ? undefined : had, 'properties.privateIPAddress');
    const privateIPAddress = kept ?? `${range.split('.', 3).join('.')}.${4 + index}`;
    return { ...each, properties: { ...objectAt(each, 'properties'), primary: isPrimary(each), privateIPAddress } };
  });
  return configurations.length > 0 ? { ipConfigurations } : {};
}

function defaultRules({ address }: Context): Json[] {
  const rules = [
    ['AllowVnetInBound', 65_000, 'VirtualNetwork', 'VirtualNetwork'],
    ['AllowAzureLoadBalancerInBound', 65_001, 'AzureLoadBalancer', '*'],
    ['DenyAllInBound', 65_500, '*', '*'],
    ['AllowVnetOutBound', 65_000, 'VirtualNetwork', 'VirtualNetwork'],
    ['AllowInternetOutBound', 65_001, '*', 'Internet'],
    ['DenyAllOutBound', 65_500, '*', '*'],
  ] as const;
  return rules.map(([name, priority, sourceAddressPrefix, destinationAddressPrefix]) => ({
    id: `${address.id}/defaultSecurityRules/${name}`,
    name,
    properties: {
      priority,
      access: name.startsWith('Allow') ? 'Allow' : 'Deny',
      direction: name.endsWith('InBound') ? 'Inbound' : 'Outbound',
      protocol: '*',
      sourceAddressPrefix,
      destinationAddressPrefix,
    },
  }));
}
