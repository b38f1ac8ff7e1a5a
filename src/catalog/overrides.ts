/** What has to be known about an ARM type beyond what its body shows. Most types need nothing. */
export interface Overrides {
  /** It comes and goes with its parent: it needs no adoption, and deleting its object leaves it as it is. */
  readonly alwaysExists?: boolean;
  /** Lists under `properties` whose elements are resources of their own, which a PUT that omits them deletes. */
  readonly embeddedChildren?: readonly string[];
  /** It is named by a GUID, derived from its scope and these body paths unless the user gives one. */
  readonly namedAfter?: readonly string[];
}

const OVERRIDES: Readonly<Record<string, Overrides>> = {
  'Microsoft.Authorization/roleAssignments': { namedAfter: ['properties.roleDefinitionId', 'properties.principalId'] },
  'Microsoft.ContainerService/managedClusters': { embeddedChildren: ['agentPoolProfiles'] },
  'Microsoft.DBforMySQL/flexibleServers/configurations': { alwaysExists: true },
  'Microsoft.DBforPostgreSQL/flexibleServers/configurations': { alwaysExists: true },
  'Microsoft.Network/loadBalancers': { embeddedChildren: ['inboundNatRules', 'backendAddressPools'] },
  'Microsoft.Network/networkSecurityGroups': { embeddedChildren: ['securityRules'] },
  'Microsoft.Network/routeTables': { embeddedChildren: ['routes'] },
  'Microsoft.Network/virtualNetworks': { embeddedChildren: ['subnets', 'virtualNetworkPeerings'] },
  'Microsoft.Resources/tags': { alwaysExists: true },
  'Microsoft.Storage/storageAccounts/blobServices': { alwaysExists: true },
  'Microsoft.Storage/storageAccounts/fileServices': { alwaysExists: true },
  'Microsoft.Storage/storageAccounts/queueServices': { alwaysExists: true },
  'Microsoft.Storage/storageAccounts/tableServices': { alwaysExists: true },
  'Microsoft.Web/sites/config': { alwaysExists: true },
};

const BY_TYPE = new Map(Object.entries(OVERRIDES).map(([type, overrides]) => [type.toLowerCase(), overrides]));

export function overridesFor(type: string): Overrides {
  return BY_TYPE.get(type.toLowerCase()) ?? {};
}
