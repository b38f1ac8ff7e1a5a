/** What Azure's names mean, in any type. The exceptions are in the catalogue's overrides. */

/**
 * In any type, what a field's ARM IDs name. `subnet.id`, `subnetIds` and `subnetResourceId` are all matched as
 * `subnetId`, whatever the case. The first match wins.
 */
export const REFERENCE_TARGETS: Readonly<Record<string, RegExp>> = {
  'Microsoft.App/managedEnvironments': /^managedEnvironmentId$/i,
  'Microsoft.Cache/redis': /^linkedRedisCacheId$/i,
  'Microsoft.Compute/availabilitySets': /^availabilitySetId$/i,
  'Microsoft.Compute/capacityReservationGroups': /^capacityReservationGroupId$/i,
  'Microsoft.Compute/diskAccesses': /^diskAccessId$/i,
  'Microsoft.Compute/diskEncryptionSets': /diskEncryptionSetId$/i,
  'Microsoft.Compute/disks': /^managedDiskId$/i,
  'Microsoft.Compute/hostGroups': /^hostGroupId$/i,
  'Microsoft.Compute/hostGroups/hosts': /^hostId$/i,
  'Microsoft.Compute/proximityPlacementGroups': /^proximityPlacementGroupId$/i,
  'Microsoft.Compute/virtualMachines': /^(source)?virtualMachines?Id$/i,
  'Microsoft.Compute/virtualMachineScaleSets': /^virtualMachineScaleSetId$/i,
  'Microsoft.ContainerRegistry/registries': /^containerRegistryId$/i,
  'Microsoft.Insights/actionGroups': /^actionGroupId$/i,
  'Microsoft.Insights/dataCollectionEndpoints': /^dataCollectionEndpointId$/i,
  'Microsoft.Insights/dataCollectionRules': /dataCollectionRuleId$/i,
  'Microsoft.KeyVault/vaults': /^(keyVault|sourceVault)Id$/i,
  'Microsoft.ManagedIdentity/userAssignedIdentities':
    /^(identity|userAssignedIdentities)$|(userAssigned|Reference)Identity$|(^|userAssigned|^managed)IdentityId$/i,
  'Microsoft.Network/applicationSecurityGroups': /applicationSecurityGroupsId$/i,
  'Microsoft.Network/ddosProtectionPlans': /^ddosProtectionPlanId$/i,
  'Microsoft.Network/firewallPolicies': /^(firewall|base)PolicyId$/i,
  'Microsoft.Network/loadBalancers/backendAddressPools': /^loadBalancerBackendAddressPoolsId$/i,
  'Microsoft.Network/natGateways': /^natGatewayId$/i,
  'Microsoft.Network/networkInterfaces': /^networkInterfacesId$/i,
  'Microsoft.Network/networkManagers': /^networkManagerId$/i,
  'Microsoft.Network/networkManagers/networkGroups': /^networkGroupId$/i,
  'Microsoft.Network/networkSecurityGroups': /^networkSecurityGroupId$/i,
  'Microsoft.Network/privateDnsZones': /^privateDnsZoneId$/i,
  'Microsoft.Network/privateEndpoints': /^privateEndpointId$/i,
  'Microsoft.Network/publicIPAddresses': /publicIP(Address|Addresses|AddressesV6|s)Id$/i,
  'Microsoft.Network/publicIPPrefixes': /publicIPPrefix(es|esV6)?Id$/i,
  'Microsoft.Network/virtualHubs': /^virtualHubId$/i,
  'Microsoft.Network/virtualNetworks': /^(remote|source|registration|resolution)?virtualNetworks?Id$/i,
  'Microsoft.Network/virtualNetworks/subnets': /subnetId$|^(customerSubnet|virtualNetworkRulesId)$/i,
  'Microsoft.Network/virtualWans': /^virtualWanId$/i,
  'Microsoft.Network/vpnSites': /^remoteVpnSiteId$/i,
  'Microsoft.OperationalInsights/workspaces':
    /^(logAnalyticsWorkspaceId|workspaceResourceId|(default)?workspaceIdId)$/i,
  'Microsoft.Sql/instancePools': /^instancePoolId$/i,
  'Microsoft.Sql/servers/elasticPools': /^elasticPoolId$/i,
  'Microsoft.Storage/storageAccounts': /^storageAccountId$/i,
  'Microsoft.Web/hostingEnvironments': /^hostingEnvironmentProfileId$/i,
  'Microsoft.Web/serverfarms': /^serverFarmId$/i,
};

/** Type segments and fixed names that Azure writes without the capitals that make a kind's name readable. */
export const COMPOUND_WORDS: readonly string[] = (
  'AuthSettingsV2 AutoscaleSettings ConsumerGroups CustomDnsSuffix EventHubs ExportConfiguration HybridConnection ' +
  'LogProfiles OneDeploy P2sVpnGateways PortalConfigs PortalSettings PremierAddons RaiTopics SchemaGroups ServerFarms ' +
  'SiteContainers SiteExtensions SourceControls VirtualEndpoints WebTests WorkbookTemplates'
).split(' ');
