import { randomInt, randomUUID } from 'node:crypto';
import { BlockList, isIPv4 } from 'node:net';
import { refusal } from '../http.js';
import { sameText, textAt, valueAt, type Json } from '../json.js';
import { BY_BOTH_HEADERS, rowsFor, type Behaviour, type Row, type Write } from './behaviour.js';

const COMMON: Partial<Behaviour> = {
  create: { status: 201, poll: ['azure-asyncoperation'], state: 'Updating' },
  update: { status: 200, poll: ['azure-asyncoperation'], state: 'Updating' },
  delete: BY_BOTH_HEADERS,
  etag: 'weak',
  oneAtATime: true,
  whenBusy: { answer: 'conflict', code: 'AnotherOperationInProgress' },
};
const PARENT: Partial<Behaviour> = {
  ...COMMON,
  location: 'compact',
  assigned: () => ({ 'properties.resourceGuid': randomUUID() }),
};
const CHILD: Partial<Behaviour> = { ...COMMON, location: 'none' };

const PRIVATE_DNS: Partial<Behaviour> = {
  create: { ...BY_BOTH_HEADERS, invisible: true },
  update: { ...BY_BOTH_HEADERS, state: 'Updating' },
  delete: BY_BOTH_HEADERS,
  location: 'compact',
  etag: 'strong',
};

export const NETWORK: readonly Row[] = [
  {
    type: 'Microsoft.Network/virtualNetworks',
    ...PARENT,
    defaults: { properties: { enableDdosProtection: false, privateEndpointVNetPolicies: 'Disabled' } },
    embeds: { 'properties.subnets': 'subnets', 'properties.virtualNetworkPeerings': 'virtualNetworkPeerings' },
  },
  {
    type: 'Microsoft.Network/virtualNetworks/subnets',
    ...CHILD,
    inUse: 'InUseSubnetCannotBeDeleted',
    check: checkRange,
    references: ['properties.networkSecurityGroup.id', 'properties.routeTable.id', 'properties.natGateway.id'],
    defaults: {
      properties: {
        delegations: [],
        privateEndpointNetworkPolicies: 'Disabled',
        privateLinkServiceNetworkPolicies: 'Enabled',
      },
    },
  },
  {
    type: 'Microsoft.Network/virtualNetworks/virtualNetworkPeerings',
    ...CHILD,
    references: ['properties.remoteVirtualNetwork.id'],
    defaults: { properties: { allowVirtualNetworkAccess: true, allowForwardedTraffic: false } },
  },
  {
    type: 'Microsoft.Network/networkSecurityGroups',
    ...PARENT,
    inUse: 'InUseNetworkSecurityGroupCannotBeDeleted',
    embeds: { 'properties.securityRules': 'securityRules' },
  },
  {
    type: 'Microsoft.Network/networkSecurityGroups/securityRules',
    ...CHILD,
    defaults: { properties: { sourcePortRanges: [], destinationPortRanges: [] } },
  },
  {
    type: 'Microsoft.Network/routeTables',
    ...PARENT,
    inUse: 'InUseRouteTableCannotBeDeleted',
    defaults: { properties: { disableBgpRoutePropagation: false } },
    embeds: { 'properties.routes': 'routes' },
  },
  {
    type: 'Microsoft.Network/routeTables/routes',
    ...CHILD,
    whenBusy: { answer: 'retryable', code: 'RetryableErrorDueToAnotherOperation' },
    defaults: { properties: { hasBgpOverride: false } },
  },
  {
    type: 'Microsoft.Network/loadBalancers',
    ...PARENT,
    embeds: {
      'properties.inboundNatRules': 'inboundNatRules',
      'properties.backendAddressPools': 'backendAddressPools',
    },
  },
  { type: 'Microsoft.Network/loadBalancers/inboundNatRules', ...CHILD },
  { type: 'Microsoft.Network/loadBalancers/backendAddressPools', ...CHILD },
  {
    type: 'Microsoft.Network/publicIPAddresses',
    ...PARENT,
    inUse: 'PublicIPAddressCannotBeDeleted',
    defaults: { properties: { publicIPAddressVersion: 'IPv4', idleTimeoutInMinutes: 4, ipTags: [] } },
    assigned: () => ({
      'properties.resourceGuid': randomUUID(),
      'properties.ipAddress': `203.0.113.${randomInt(1, 255)}`,
    }),
  },
  {
    type: 'Microsoft.Network/natGateways',
    ...PARENT,
    inUse: 'InUseNatGatewayCannotBeDeleted',
    references: ['properties.publicIpAddresses'],
    defaults: { properties: { idleTimeoutInMinutes: 4 } },
    overruled: () => ({ 'sku.tier': 'Regional' }),
  },
  ...rowsFor({ Network: 'dnsZones/SOA privateDnsZones/SOA' }, { builtIn: true }),
  { type: 'Microsoft.Network/dnsZones', comesWith: [startOfAuthority('SOARecord', 'TTL', 'ns1-01.azure-dns.com.')] },
  {
    type: 'Microsoft.Network/privateDnsZones',
    comesWith: [startOfAuthority('soaRecord', 'ttl', 'azureprivatedns.net')],
    ...PRIVATE_DNS,
    names: { pattern: /^[\w-]{1,63}(\.[\w-]{1,63})+$/, code: 'BadRequest' },
    check: requireGlobal,
    heldBy: 'virtualNetworkLinks',
    assigned: () => ({ 'properties.maxNumberOfRecordSets': 25_000, 'properties.maxNumberOfVirtualNetworkLinks': 1000 }),
  },
  {
    type: 'Microsoft.Network/privateDnsZones/virtualNetworkLinks',
    ...PRIVATE_DNS,
    references: ['properties.virtualNetwork.id'],
    check: requireGlobal,
    assigned: () => ({ 'properties.virtualNetworkLinkState': 'Completed' }),
  },
];

/** The record that a zone starts with. The two kinds of zone spell its members differently. */
function startOfAuthority(record: string, ttl: string, host: string): readonly [string, string, Json] {
  return ['SOA', '@', { properties: { [ttl]: 3600, [record]: { host, serialNumber: 1 } } }];
}

function requireGlobal({ sent }: Write): void {
  if (sameText(textAt(sent, 'location'), 'global')) return;
  throw refusal(400, 'LocationNotAvailableForResourceType', "The only location of this type is 'global'.");
}

/** A subnet must lie in one of its network's ranges. Only IPv4 is checked, and only if the network has a range. */
function checkRange({ address, sent, find }: Write): void {
  const space = rangesIn(valueAt(find(address.parent?.id), 'properties.addressSpace.addressPrefixes'));
  const wanted = rangesIn(valueAt(sent, 'properties.addressPrefixes') ?? valueAt(sent, 'properties.addressPrefix'));
  if (space.length === 0 || wanted.every((inner) => space.some((outer) => encloses(outer, inner)))) return;
  const message = `Subnet '${address.name}' is outside the IP address range of virtual network '${address.parent?.name}'.`;
  throw refusal(400, 'NetcfgSubnetRangeOutsideVnet', message);
}

type Range = readonly [start: string, bits: number];

function rangesIn(prefixes: unknown): Range[] {
  return [prefixes].flat().flatMap((prefix) => {
    const [, start = '', bits] = /^(.+)\/(3[0-2]|[12]?\d)$/.exec(String(prefix)) ?? [];
    return isIPv4(start) ? [[start, Number(bits)] as const] : [];
  });
}

function encloses(outer: Range, [start, bits]: Range): boolean {
  const list = new BlockList();
  list.addSubnet(...outer);
  return bits >= outer[1] && list.check(start);
}
