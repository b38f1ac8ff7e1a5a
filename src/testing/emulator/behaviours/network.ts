import { randomUUID } from 'node:crypto';
import { BY_BOTH_HEADERS, type Behaviour, type Row } from './behaviour.js';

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
    references: ['properties.networkSecurityGroup.id', 'properties.routeTable.id'],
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
    defaults: { properties: { publicIPAddressVersion: 'IPv4', idleTimeoutInMinutes: 4, ipTags: [] } },
  },
];
