import { expect, test } from '@jest/globals';
import { startCluster } from '../../../provider/support.js';
import { IN_GROUP, translate, upjet } from './support.js';

const GUID = '11111111-2222-4333-8444-555555555555';
const to = (name: string) => ({ name });
const group = { resourceGroupName: 'shop' };
const named = (name: string) => ({ annotations: { 'crossplane.io/external-name': name } });
const secret = {
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'admin' },
  stringData: { password: 'S3cret!S3cret' },
};
const password = { name: 'admin', key: 'password' };

const network = (name: string, space: string) =>
  upjet('network/VirtualNetwork', name, { ...IN_GROUP, addressSpace: [space] });
const NETWORK = [
  network('hub', '10.0.0.0/16'),
  upjet('network/Subnet', 'apps', { ...group, virtualNetworkNameRef: to('hub'), addressPrefixes: ['10.0.1.0/24'] }),
];
const ACCOUNT = upjet('storage/Account', 'assets', {
  ...IN_GROUP,
  accountTier: 'Standard',
  accountReplicationType: 'LRS',
});

/** Mostly kinds of which upjet's own examples are not at hand. */
const ESTATES = {
  'gateways, peerings and DNS': [
    ...NETWORK,
    network('spoke', '10.1.0.0/16'),
    upjet('network/VirtualNetworkPeering', 'out', {
      ...group,
      virtualNetworkName: 'hub',
      remoteVirtualNetworkIdRef: to('spoke'),
    }),
    upjet('network/PublicIP', 'ip', { ...IN_GROUP, allocationMethod: 'Static' }),
    upjet('network/NATGateway', 'nat', IN_GROUP),
    upjet('network/NATGatewayPublicIPAssociation', 'nat', { natGatewayIdSelector: {}, publicIpAddressIdSelector: {} }),
    upjet('network/SubnetNATGatewayAssociation', 'nat', { natGatewayIdRef: to('nat'), subnetIdRef: to('apps') }),
    upjet(
      'network/DNSZone',
      'public',
      { ...group, soaRecord: [{ email: 'admin.example.com' }] },
      {},
      named('example.com'),
    ),
    upjet('network/DNSARecord', 'www', { ...group, zoneNameRef: to('public'), ttl: 60, targetResourceIdRef: to('ip') }),
    upjet('network/PrivateDNSZone', 'private', group, {}, named('privatelink.example.com')),
    upjet('network/PrivateDNSARecord', 'db', { ...group, zoneNameSelector: {}, ttl: 60, records: ['10.0.1.9'] }),
    upjet('network/PrivateLinkService', 'api', {
      ...IN_GROUP,
      natIpConfiguration: [{ name: 'first', primary: true, subnetIdRef: to('apps') }],
    }),
    upjet('network/PrivateEndpoint', 'api', {
      ...IN_GROUP,
      subnetIdRef: to('apps'),
      privateServiceConnection: [{ name: 'api', isManualConnection: false, privateConnectionResourceIdRef: to('api') }],
      privateDnsZoneGroup: [{ name: 'default', privateDnsZoneIdsSelector: {} }],
    }),
  ],
  'a machine with a data disk': [
    ...NETWORK,
    secret,
    upjet('network/NetworkInterface', 'nic', {
      ...IN_GROUP,
      ipConfiguration: [{ name: 'first', privateIpAddressAllocation: 'Dynamic', subnetIdRef: to('apps') }],
    }),
    upjet('compute/ManagedDisk', 'data', {
      ...IN_GROUP,
      createOption: 'Empty',
      diskSizeGb: 8,
      storageAccountType: 'Standard_LRS',
    }),
    upjet('compute/LinuxVirtualMachine', 'build', {
      ...IN_GROUP,
      size: 'Standard_D2s_v5',
      adminUsername: 'ops',
      adminPasswordSecretRef: password,
      customDataSecretRef: password,
      disablePasswordAuthentication: false,
      networkInterfaceIdsSelector: {},
      osDisk: [{ caching: 'ReadWrite', storageAccountType: 'Standard_LRS' }],
      sourceImageReference: [{ publisher: 'Canonical', offer: 'ubuntu-24_04-lts', sku: 'server', version: 'latest' }],
    }),
    upjet('compute/VirtualMachineDataDiskAttachment', 'data', {
      virtualMachineIdRef: to('build'),
      managedDiskIdRef: to('data'),
      lun: 10,
      caching: 'None',
    }),
  ],
  'a vault, a share and a cluster': [
    secret,
    upjet('keyvault/Vault', 'shop', { ...IN_GROUP, skuName: 'standard', tenantId: GUID }),
    upjet('keyvault/AccessPolicy', 'ops', {
      keyVaultIdRef: to('shop'),
      tenantId: GUID,
      objectId: GUID,
      secretPermissions: ['Get'],
    }),
    upjet('keyvault/Secret', 'db', {
      keyVaultIdRef: to('shop'),
      name: 'db',
      valueSecretRef: password,
      expirationDate: '2040-01-01T00:00:00Z',
    }),
    ACCOUNT,
    upjet('storage/Share', 'files', {
      storageAccountName: 'assets',
      quota: 50,
      acl: [{ id: 'r', accessPolicy: [{ permissions: 'r' }] }],
    }),
    upjet('containerservice/KubernetesCluster', 'shop', {
      ...IN_GROUP,
      dnsPrefix: 'shop',
      identity: [{ type: 'SystemAssigned' }],
      defaultNodePool: [
        { name: 'system', vmSize: 'Standard_D2s_v5', autoScalingEnabled: true, minCount: 1, maxCount: 3 },
      ],
      maintenanceWindowNodeOs: [
        { frequency: 'Weekly', interval: 1, duration: 4, dayOfWeek: 'Sunday', startTime: '02:00' },
      ],
    }),
    upjet('containerservice/KubernetesClusterExtension', 'flux', {
      clusterIdSelector: {},
      extensionType: 'microsoft.flux',
    }),
  ],
};

test.each(Object.entries(ESTATES))('%s reach Ready', async (_, objects) => {
  const { all, said } = await translate(...objects);
  expect(said.filter((each) => !each.includes('list of disks'))).toEqual([]);
  const rig = await startCluster(all);
  expect(await rig.apply()).toEqual({});
});
