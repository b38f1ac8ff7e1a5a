/** A resource type of the mix. Its bodies are what a user would write, not the least that Azure accepts. */
export interface MixType {
  readonly type: string;
  /** Begins its objects' names. */
  readonly prefix: string;
  readonly body: object;
  /** Its objects write a connection Secret, for which keys must be listed. */
  readonly hasKeys?: boolean;
  readonly child?: { readonly type: string; readonly body: (index: number) => object };
}

export const GROUP = 'Microsoft.Resources/resourceGroups@2024-03-01';
export const PUBLIC_IP = 'Microsoft.Network/publicIPAddresses@2024-05-01';
export const ROUTE_TABLE = 'Microsoft.Network/routeTables@2024-05-01';
export const WORKSPACE = 'Microsoft.OperationalInsights/workspaces@2023-09-01';
export const QUEUE = 'Microsoft.ServiceBus/namespaces/queues@2024-01-01';

/** The parents come first. */
export const TYPES: readonly MixType[] = [
  {
    type: 'Microsoft.Network/virtualNetworks@2024-05-01',
    prefix: 'network',
    body: { properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } } },
    child: {
      type: 'Microsoft.Network/virtualNetworks/subnets@2024-05-01',
      body: (index) => ({ properties: { addressPrefix: `10.0.${index}.0/24` } }),
    },
  },
  {
    type: 'Microsoft.Network/networkSecurityGroups@2024-05-01',
    prefix: 'firewall',
    body: {},
    child: {
      type: 'Microsoft.Network/networkSecurityGroups/securityRules@2024-05-01',
      body: (index) => ({
        properties: {
          priority: 100 + index,
          direction: 'Inbound',
          access: 'Allow',
          protocol: 'Tcp',
          sourceAddressPrefix: 'VirtualNetwork',
          sourcePortRange: '*',
          destinationAddressPrefix: '*',
          destinationPortRange: String(8080 + index),
        },
      }),
    },
  },
  {
    type: 'Microsoft.Storage/storageAccounts@2024-01-01',
    prefix: 'storage',
    body: { kind: 'StorageV2', sku: { name: 'Standard_LRS' }, properties: { minimumTlsVersion: 'TLS1_2' } },
    hasKeys: true,
    child: {
      type: 'Microsoft.Storage/storageAccounts/blobServices/containers@2024-01-01',
      body: () => ({ properties: { publicAccess: 'None' } }),
    },
  },
  {
    type: 'Microsoft.ServiceBus/namespaces@2024-01-01',
    prefix: 'messages',
    body: { sku: { name: 'Standard', tier: 'Standard' }, properties: { minimumTlsVersion: '1.2' } },
    child: { type: QUEUE, body: () => ({ properties: { maxDeliveryCount: 5, lockDuration: 'PT1M' } }) },
  },
  {
    type: 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31',
    prefix: 'identity',
    body: {},
    child: {
      type: 'Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials@2023-01-31',
      body: (index) => ({
        properties: {
          issuer: 'https://issuer.example',
          subject: `system:serviceaccount:shop:worker-${index}`,
          audiences: ['api://AzureADTokenExchange'],
        },
      }),
    },
  },
  { type: ROUTE_TABLE, prefix: 'routes', body: { properties: { disableBgpRoutePropagation: true } } },
  {
    type: PUBLIC_IP,
    prefix: 'address',
    body: { sku: { name: 'Standard' }, properties: { publicIPAllocationMethod: 'Static' } },
  },
  { type: WORKSPACE, prefix: 'logs', body: { properties: { retentionInDays: 60 } } },
  {
    type: 'Microsoft.KeyVault/vaults@2024-11-01',
    prefix: 'vault',
    body: {
      properties: {
        tenantId: '00000000-0000-4000-8000-000000000000',
        sku: { family: 'A', name: 'standard' },
        enableRbacAuthorization: true,
      },
    },
  },
  { type: 'Microsoft.ContainerRegistry/registries@2023-07-01', prefix: 'registry', body: { sku: { name: 'Basic' } } },
];
