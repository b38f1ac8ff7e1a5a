import type { Catalog } from '../../catalog/catalog.js';
import type { KindSummary } from '../../catalog/descriptor.js';

/** By ARM namespace. Each CRD costs the API server time and memory, so a sandbox starts with the usual ones only. */
const COMMON_TYPES: Readonly<Record<string, string>> = {
  App: 'containerApps managedEnvironments jobs',
  AppConfiguration: 'configurationStores',
  Authorization: 'roleAssignments',
  Cache: 'redis',
  CognitiveServices: 'accounts',
  Compute: 'virtualMachines',
  ContainerRegistry: 'registries',
  ContainerService: 'managedClusters managedClusters/agentPools',
  DBforMySQL: 'flexibleServers',
  DBforPostgreSQL:
    'flexibleServers flexibleServers/databases flexibleServers/firewallRules flexibleServers/configurations',
  DocumentDB: 'databaseAccounts',
  EventHub: 'namespaces namespaces/eventhubs',
  Insights: 'components',
  KeyVault: 'vaults vaults/secrets',
  ManagedIdentity: 'userAssignedIdentities userAssignedIdentities/federatedIdentityCredentials',
  Network:
    'virtualNetworks virtualNetworks/subnets virtualNetworks/virtualNetworkPeerings networkSecurityGroups ' +
    'networkSecurityGroups/securityRules routeTables routeTables/routes publicIPAddresses natGateways ' +
    'networkInterfaces privateEndpoints privateDnsZones privateDnsZones/virtualNetworkLinks',
  OperationalInsights: 'workspaces',
  Resources: 'resourceGroups',
  Search: 'searchServices',
  ServiceBus: 'namespaces namespaces/queues namespaces/topics',
  Sql: 'servers servers/databases',
  Storage: 'storageAccounts storageAccounts/blobServices storageAccounts/blobServices/containers',
  Web: 'serverfarms sites',
};

export function commonKinds(catalog: Catalog): KindSummary[] {
  return Object.entries(COMMON_TYPES).flatMap(([namespace, types]) =>
    types.split(' ').flatMap((type) => catalog.ofType(`Microsoft.${namespace}/${type}`)),
  );
}
