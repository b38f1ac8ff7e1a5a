/**
 * What Azure's schemas do not say about a type's fields, or get wrong. The generator bakes it into the descriptors, so
 * a change here needs `npm run generate`. A path is a field's whole path or any tail of it: `sku.name` would also
 * match `properties.sku.name`.
 */
export interface SchemaOverrides {
  /** The kind's name, where the rule gives a poor one. */
  readonly kind?: string;
  /** Its path looks like a resource's, but it is none. */
  readonly skip?: true;
  /** Secrets that `SECRET_NAMES` misses, and fields that it takes for secrets wrongly. */
  readonly secret?: readonly string[];
  readonly notSecret?: readonly string[];
  /** What a field's ARM IDs name: a type, `true` for any, or `false` if it holds none. */
  readonly refs?: Readonly<Record<string, string | boolean>>;
  readonly required?: readonly string[];
  readonly optional?: readonly string[];
  readonly readOnly?: readonly string[];
  /** Text fields of our own, by whole path, each with its description. They never reach Azure. */
  readonly added?: Readonly<Record<string, string>>;
}

const IDENTITY = 'Microsoft.ManagedIdentity/userAssignedIdentities';
const SUBNET = 'Microsoft.Network/virtualNetworks/subnets';
const WORKSPACE = 'Microsoft.OperationalInsights/workspaces';
const WEBHOOK = { secret: ['endpointUrl', 'deliveryAttributeMappings[*].properties.value'] };
const AI_CONNECTION = { secret: ['credentials.key', 'credentials.keys'] };
const PFX = { secret: ['properties.value'] };

const OVERRIDES: Readonly<Record<string, SchemaOverrides>> = {
  'Microsoft.ApiManagement/service': { secret: ['encodedCertificate'], refs: { keyVaultId: false } },
  'Microsoft.ApiManagement/service/authorizationProviders': { secret: ['authorizationCode', 'clientCredentials'] },
  'Microsoft.ApiManagement/service/backends': { secret: ['authorization.parameter'] },
  'Microsoft.ApiManagement/service/certificates': { secret: ['properties.data'] },
  'Microsoft.ApiManagement/service/loggers': { secret: ['credentials'] },
  'Microsoft.ApiManagement/service/namedValues': { secret: ['properties.value'] },
  'Microsoft.ApiManagement/service/workspaces/backends': { secret: ['authorization.parameter'] },
  'Microsoft.ApiManagement/service/workspaces/certificates': { secret: ['properties.data'] },
  'Microsoft.ApiManagement/service/workspaces/loggers': { secret: ['credentials'] },
  'Microsoft.ApiManagement/service/workspaces/namedValues': { secret: ['properties.value'] },
  'Microsoft.App/connectedEnvironments/certificates': PFX,
  'Microsoft.App/containerApps': { refs: { environmentId: 'Microsoft.App/managedEnvironments' } },
  'Microsoft.App/jobs': { refs: { environmentId: 'Microsoft.App/managedEnvironments' } },
  'Microsoft.App/managedEnvironments': { secret: ['dataDogConfiguration.key', 'headers[*].value'] },
  'Microsoft.App/managedEnvironments/certificates': PFX,
  'Microsoft.App/sessionPools': { refs: { environmentId: 'Microsoft.App/managedEnvironments' } },
  'Microsoft.Authorization/roleAssignments': {
    added: { 'properties.roleDefinitionName': 'The name of a role, such as AcrPull, in place of roleDefinitionId.' },
    refs: { roleDefinitionId: 'Microsoft.Authorization/roleDefinitions' },
    required: ['properties', 'principalId'],
    optional: ['roleDefinitionId'],
  },
  'Microsoft.Authorization/roleDefinitions': { refs: { assignableScopes: true } },
  'Microsoft.CognitiveServices/accounts': { refs: { 'virtualNetworkRules[*].id': SUBNET } },
  'Microsoft.CognitiveServices/accounts/connections': AI_CONNECTION,
  'Microsoft.CognitiveServices/accounts/projects/connections': AI_CONNECTION,
  'Microsoft.Compute/virtualMachineScaleSets/virtualMachines': { kind: 'ScaleSetVirtualMachine' },
  'Microsoft.ContainerRegistry/registries/webhooks': { secret: ['serviceUri', 'customHeaders'] },
  'Microsoft.ContainerService/managedClusters': {
    refs: { privateDNSZone: 'Microsoft.Network/privateDnsZones', 'identityProfile[*].resourceId': IDENTITY },
  },
  'Microsoft.DBforMySQL/flexibleServers/firewallRules': { required: ['startIpAddress', 'endIpAddress'] },
  'Microsoft.DBforPostgreSQL/flexibleServers': {
    readOnly: ['primaryEncryptionKeyStatus', 'geoBackupEncryptionKeyStatus'],
  },
  'Microsoft.DBforPostgreSQL/flexibleServers/migrations': {
    readOnly: ['currentStatus', 'sourceDbServerMetadata', 'targetDbServerMetadata'],
  },
  'Microsoft.DocumentDB/databaseAccounts/sqlRoleAssignments': {
    refs: { roleDefinitionId: 'Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions', scope: true },
  },
  'Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions': { refs: { assignableScopes: true } },
  'Microsoft.EventGrid/domains/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/domains/topics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/partnerTopics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/systemTopics': { refs: { source: true } },
  'Microsoft.EventGrid/systemTopics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/topics/eventSubscriptions': WEBHOOK,
  'Microsoft.Insights/actionGroups': { secret: ['callbackUrl', 'httpTriggerUrl'] },
  'Microsoft.Insights/activityLogAlerts': { refs: { scopes: true } },
  'Microsoft.Insights/autoscalesettings': { refs: { targetResourceUri: true, metricResourceUri: true } },
  'Microsoft.Insights/components/analyticsItems': { skip: true },
  'Microsoft.Insights/components/myanalyticsItems': { skip: true },
  'Microsoft.Insights/diagnosticSettings': { refs: { workspaceId: WORKSPACE } },
  'Microsoft.Insights/metricAlerts': { refs: { scopes: true, webTestId: 'Microsoft.Insights/webtests' } },
  'Microsoft.Insights/scheduledQueryRules': { refs: { scopes: true, actionGroups: 'Microsoft.Insights/actionGroups' } },
  'Microsoft.KeyVault/vaults/keys': { kind: 'Key' },
  'Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials': {
    required: ['properties', 'issuer', 'subject', 'audiences'],
  },
  'Microsoft.Network/applicationGateways': {
    secret: ['sslCertificates[*].properties.data'],
    refs: { 'firewallPolicy.id': 'Microsoft.Network/ApplicationGatewayWebApplicationFirewallPolicies' },
  },
  'Microsoft.Network/networkWatchers/flowLogs': { refs: { storageId: 'Microsoft.Storage/storageAccounts' } },
  'Microsoft.OperationalInsights/workspaces/storageInsightConfigs': { secret: ['storageAccount.key'] },
  'Microsoft.Sql/servers/databases': { kind: 'Database' },
  'Microsoft.Sql/servers/jobAgents/jobs/steps': { notSecret: ['credential'], refs: { credential: true } },
  'Microsoft.Sql/servers/jobAgents/targetGroups': {
    notSecret: ['refreshCredential'],
    refs: { refreshCredential: true },
  },
  'Microsoft.Sql/servers/virtualNetworkRules': { required: ['virtualNetworkSubnetId'] },
  'Microsoft.Web/hostingEnvironments': { refs: { 'virtualNetwork.id': SUBNET } },
  ...recordSets('dnsZones', 'Dns', ['A', 'AAAA', 'CAA', 'CNAME', 'MX', 'NS', 'PTR', 'SOA', 'SRV', 'TXT']),
  ...recordSets('privateDnsZones', 'PrivateDns', ['A', 'AAAA', 'CNAME', 'MX', 'PTR', 'SOA', 'SRV', 'TXT']),
};

function recordSets(zones: string, prefix: string, types: readonly string[]): Record<string, SchemaOverrides> {
  return Object.fromEntries(
    types.map((type) => [`Microsoft.Network/${zones}/${type}`, { kind: `${prefix}${type}Record` }]),
  );
}

/** In any type, free text is a secret if its name ends in one of these, whatever its case and punctuation. */
export const SECRET_NAMES: readonly RegExp[] = [
  /(password|passwordHash|passwordHashSalt|passphrase|secret|credential|connectionString\d?|sas|sasUr[il])s?$/i,
  // A validation token is for publishing in DNS.
  /(?<!validation)token$/i,
  /(access|account|api|shared|primary|secondary|private|master|sas|storage|subscription|instrumentation)Key$/i,
  /(authorization|activation|encryption|decryption|validation|endpoint|service|site)Key$/i,
  /^(pat|kubeConfig|certificateValue|pfxBlob|sendKeyValue)$/i,
];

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
  [IDENTITY]:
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
  [SUBNET]: /subnetId$|^(customerSubnet|virtualNetworkRulesId)$/i,
  'Microsoft.Network/virtualWans': /^virtualWanId$/i,
  'Microsoft.Network/vpnSites': /^remoteVpnSiteId$/i,
  [WORKSPACE]: /^(logAnalyticsWorkspaceId|workspaceResourceId|(default)?workspaceIdId)$/i,
  'Microsoft.Sql/instancePools': /^instancePoolId$/i,
  'Microsoft.Sql/servers/elasticPools': /^elasticPoolId$/i,
  'Microsoft.Storage/storageAccounts': /^storageAccountId$/i,
  'Microsoft.Web/serverfarms': /^serverFarmId$/i,
};

/** Type segments and fixed names that Azure writes without the capitals that make a kind's name readable. */
export const COMPOUND_WORDS: readonly string[] = (
  'AuthSettingsV2 AutoscaleSettings ConsumerGroups CustomDnsSuffix EventHubs ExportConfiguration HybridConnection ' +
  'LogProfiles OneDeploy P2sVpnGateways PortalConfigs PortalSettings PremierAddons RaiTopics SchemaGroups ServerFarms ' +
  'SiteContainers SiteExtensions SourceControls VirtualEndpoints WebTests WorkbookTemplates'
).split(' ');

const BY_TYPE = new Map(Object.entries(OVERRIDES).map(([type, overrides]) => [type.toLowerCase(), overrides]));

export const OVERRIDDEN_TYPES: readonly string[] = Object.keys(OVERRIDES);

export function schemaOverridesFor(type: string): SchemaOverrides {
  return BY_TYPE.get(type.toLowerCase()) ?? {};
}
