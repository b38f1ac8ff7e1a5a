import type { JsonObject } from '../../src/json/value.js';

/** `type` is `{service}/{version}/{kind}`. */
export function aso(type: string, name: string, spec: JsonObject = {}, metadata: JsonObject = {}): JsonObject {
  const [service, version, kind] = type.split('/');
  return {
    apiVersion: `${service}.azure.com/${version}`,
    kind,
    metadata: { name, namespace: 'shop', ...metadata },
    spec,
  };
}

export const to = (service: string, kind: string, name: string) => ({ group: `${service}.azure.com`, kind, name });

export const IN_GROUP = { owner: { name: 'shop' }, location: 'westeurope' };
export const PASSWORD = 'correct-Horse-9';

/** A small estate, with owners before what they own. The account has the same name as its group. */
export const ESTATE = {
  group: aso('resources/v1api20200601/ResourceGroup', 'shop', { azureName: 'Shop_RG', location: 'westeurope' }),
  identity: aso('managedidentity/v1api20230131/UserAssignedIdentity', 'api', {
    ...IN_GROUP,
    operatorSpec: { configMaps: { principalId: { name: 'api', key: 'principal' } } },
  }),
  firewall: aso('network/v1api20240301/NetworkSecurityGroup', 'apps', IN_GROUP),
  network: aso('network/v1api20240301/VirtualNetwork', 'hub', {
    ...IN_GROUP,
    addressSpace: { addressPrefixes: ['10.4.0.0/16'] },
  }),
  subnet: aso('network/v1api20240301/VirtualNetworksSubnet', 'apps', {
    azureName: 'Apps_Subnet',
    owner: { name: 'hub' },
    addressPrefix: '10.4.0.0/24',
    delegations: [{ name: 'web', serviceName: 'Microsoft.Web/serverFarms' }],
    networkSecurityGroup: { reference: to('network', 'NetworkSecurityGroup', 'apps') },
  }),
  account: aso('storage/v1api20230101/StorageAccount', 'shop', {
    ...IN_GROUP,
    kind: 'StorageV2',
    sku: { name: 'Standard_LRS' },
    accessTier: 'Cool',
    identity: {
      type: 'UserAssigned',
      userAssignedIdentities: [{ reference: to('managedidentity', 'UserAssignedIdentity', 'api') }],
    },
    operatorSpec: { secrets: { key2: { name: 'storage', key: 'key' }, blobEndpoint: { name: 'storage', key: 'url' } } },
  }),
  blobs: aso('storage/v1api20230101/StorageAccountsBlobService', 'blobs', { owner: { name: 'shop' } }),
  container: aso('storage/v1api20230101/StorageAccountsBlobServicesContainer', 'assets', { owner: { name: 'blobs' } }),
  grant: aso('authorization/v1api20220401/RoleAssignment', 'api-reads', {
    owner: to('storage', 'StorageAccount', 'shop'),
    principalIdFromConfig: { name: 'api', key: 'principal' },
    roleDefinitionReference: { wellKnownName: 'Storage Blob Data Reader' },
  }),
  server: aso('dbforpostgresql/v20261001/FlexibleServer', 'orders', {
    ...IN_GROUP,
    version: '17',
    sku: { name: 'Standard_B1ms', tier: 'Burstable' },
    storage: { storageSizeGB: 32 },
    administratorLogin: 'shop',
    administratorLoginPassword: { name: 'admin', key: 'password' },
  }),
};
