import * as connections from './connections.js';
import type { Overrides, Readiness } from './overrides-format.js';

const properties = (...names: string[]): string[] => names.map((name) => `properties.${name}`);
const readiness = (name: string, usable: string, busy: string): Readiness => ({
  path: `properties.${name}`,
  usable: usable.split(' '),
  busy: busy.split(' '),
});

const SERVER_STATE = readiness(
  'state',
  'Ready',
  'Provisioning Creating Updating Starting Stopping Restarting Dropping Deleting',
);
const SQL_RESTORE = properties(
  'createMode',
  'restorePointInTime',
  'sourceDatabaseId',
  'recoverableDatabaseId',
  'restorableDroppedDatabaseId',
  'longTermRetentionBackupResourceId',
);
const recovered = (records: string, id: string, value: string): Overrides => ({
  createOnly: properties('createMode'),
  softDelete: {
    records,
    formerId: `properties.${id}`,
    recoveredBy: { path: 'properties.createMode', value },
    purgedBy: 'POST',
  },
});
const restored = (records: string, formerId?: string): Overrides => ({
  createOnly: properties('restore'),
  softDelete: { records, formerId, recoveredBy: { path: 'properties.restore', value: true }, purgedBy: 'DELETE' },
});
const holding = (lists: string, builtIn?: string): Overrides => ({
  dataChildren: { lists: lists.split(' '), builtIn: builtIn?.split(' ') },
});
const GRANT = properties('roleDefinitionId', 'principalId');
const COSMOS_GRANT: Overrides = { namedAfter: [...GRANT, 'properties.scope'] };
const ROLE: Overrides = { namedAfter: properties('roleName') };
const RULE: Overrides = { connection: connections.MESSAGING_RULE };
const IDENTITY = 'Microsoft.ManagedIdentity/userAssignedIdentities';
const SUBNET = 'Microsoft.Network/virtualNetworks/subnets';
const WORKSPACE = 'Microsoft.OperationalInsights/workspaces';
const WEBHOOK = { secret: ['endpointUrl', 'deliveryAttributeMappings[*].properties.value'] };
const AI_CONNECTION = { secret: ['credentials.key', 'credentials.keys'] };
const WINDOWS_SETUP = { secret: ['additionalUnattendContent[*].content'] };
const RUN_COMMAND = { secret: ['protectedParameters[*].value', 'outputBlobUri', 'errorBlobUri'] };
const SITE: Overrides = { unshown: properties('siteConfig') };
const COSMOS_DATA: Overrides = { unshown: properties('options') };
const PFX = { secret: ['properties.value'] };

export const OVERRIDES: Readonly<Record<string, Overrides>> = {
  'Microsoft.ApiManagement/service': {
    secret: ['encodedCertificate'],
    refs: { keyVaultId: false },
    ...restored('deletedservices', 'properties.serviceId'),
  },
  'Microsoft.ApiManagement/service/authorizationProviders': { secret: ['authorizationCode', 'clientCredentials'] },
  'Microsoft.ApiManagement/service/backends': { secret: ['authorization.parameter'] },
  'Microsoft.ApiManagement/service/caches': { refs: { resourceId: false } },
  'Microsoft.ApiManagement/service/certificates': { secret: ['properties.data'] },
  'Microsoft.ApiManagement/service/loggers': { secret: ['credentials'] },
  'Microsoft.ApiManagement/service/namedValues': { secret: ['properties.value'] },
  'Microsoft.ApiManagement/service/notifications': { alwaysExists: true },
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
  'Microsoft.AppConfiguration/configurationStores': {
    ...recovered('deletedConfigurationStores', 'configurationStoreId', 'Recover'),
    connection: connections.APP_CONFIGURATION,
  },
  'Microsoft.Authorization/roleAssignments': {
    added: { 'properties.roleDefinitionName': 'The name of a role, such as AcrPull, in place of roleDefinitionId.' },
    refs: { roleDefinitionId: 'Microsoft.Authorization/roleDefinitions' },
    required: ['properties', 'principalId'],
    optional: ['roleDefinitionId'],
    namedAfter: GRANT,
    immutable: GRANT,
  },
  'Microsoft.Authorization/roleDefinitions': { refs: { assignableScopes: true }, ...ROLE },
  'Microsoft.Cache/redis': { connection: connections.REDIS },
  'Microsoft.CognitiveServices/accounts': {
    refs: { 'virtualNetworkRules[*].id': SUBNET },
    ...restored('resourceGroups/{group}/deletedAccounts'),
    connection: connections.COGNITIVE_SERVICES,
  },
  'Microsoft.CognitiveServices/accounts/connections': AI_CONNECTION,
  'Microsoft.CognitiveServices/accounts/projects/connections': AI_CONNECTION,
  'Microsoft.Compute/disks': { immutable: properties('creationData.createOption') },
  'Microsoft.Compute/virtualMachines': {
    ...WINDOWS_SETUP,
    createOnly: properties('osProfile.customData'),
    immutable: properties('osProfile.adminUsername', 'osProfile.computerName'),
  },
  'Microsoft.Compute/virtualMachines/diagnosticRunCommands': RUN_COMMAND,
  'Microsoft.Compute/virtualMachines/runCommands': RUN_COMMAND,
  'Microsoft.Compute/virtualMachineScaleSets': {
    ...WINDOWS_SETUP,
    unshown: properties('virtualMachineProfile.osProfile.customData'),
    embeddedChildren: properties('virtualMachineProfile.extensionProfile.extensions'),
  },
  'Microsoft.Compute/virtualMachineScaleSets/virtualMachines': { ...WINDOWS_SETUP, kind: 'ScaleSetVirtualMachine' },
  'Microsoft.Compute/virtualMachineScaleSets/virtualMachines/diagnosticRunCommands': {
    ...RUN_COMMAND,
    kind: 'ScaleSetVirtualMachineDiagnosticRunCommand',
  },
  'Microsoft.Compute/virtualMachineScaleSets/virtualMachines/runCommands': {
    ...RUN_COMMAND,
    kind: 'ScaleSetVirtualMachineRunCommand',
  },
  'Microsoft.ContainerRegistry/registries': {
    refs: { 'keyVaultProperties.identity': false },
    connection: connections.REGISTRY,
  },
  'Microsoft.ContainerRegistry/registries/webhooks': { secret: ['serviceUri', 'customHeaders'] },
  'Microsoft.ContainerService/managedClusters': {
    refs: { privateDNSZone: 'Microsoft.Network/privateDnsZones', 'identityProfile[*].resourceId': IDENTITY },
    embeddedChildren: properties('agentPoolProfiles'),
    immutable: properties('dnsPrefix', 'fqdnSubdomain', 'nodeResourceGroup'),
    connection: connections.KUBERNETES,
  },
  'Microsoft.DBforMySQL/flexibleServers': {
    createOnly: properties('createMode', 'restorePointInTime'),
    immutable: properties('administratorLogin'),
    readiness: SERVER_STATE,
    connection: connections.MYSQL,
    ...holding('databases', 'information_schema mysql performance_schema sys'),
  },
  'Microsoft.DBforMySQL/flexibleServers/configurations': { alwaysExists: true },
  'Microsoft.DBforMySQL/flexibleServers/firewallRules': { required: ['startIpAddress', 'endIpAddress'] },
  'Microsoft.DBforPostgreSQL/flexibleServers': {
    readOnly: ['primaryEncryptionKeyStatus', 'geoBackupEncryptionKeyStatus'],
    createOnly: properties('createMode', 'pointInTimeUTC'),
    immutable: properties('administratorLogin'),
    readiness: SERVER_STATE,
    connection: connections.POSTGRESQL,
    ...holding('databases', 'postgres azure_maintenance azure_sys'),
  },
  'Microsoft.DBforPostgreSQL/flexibleServers/configurations': { alwaysExists: true },
  'Microsoft.DBforPostgreSQL/flexibleServers/migrations': {
    readOnly: ['currentStatus', 'sourceDbServerMetadata', 'targetDbServerMetadata'],
  },
  'Microsoft.DocumentDB/databaseAccounts': {
    createOnly: properties('createMode', 'restoreParameters'),
    immutable: ['kind'],
    untaggedChildren: true,
    connection: connections.COSMOS_DB,
    ...holding('sqlDatabases mongodbDatabases cassandraKeyspaces gremlinDatabases tables'),
  },
  ...cosmosDatabases('cassandraKeyspaces', 'tables'),
  ...cosmosDatabases('gremlinDatabases', 'graphs'),
  ...cosmosDatabases('mongodbDatabases', 'collections'),
  ...cosmosDatabases('sqlDatabases', 'containers'),
  'Microsoft.DocumentDB/databaseAccounts/tables': COSMOS_DATA,
  'Microsoft.DocumentDB/databaseAccounts/services': {
    readiness: readiness('status', 'Running', 'Creating Updating Deleting'),
  },
  'Microsoft.DocumentDB/databaseAccounts/sqlRoleAssignments': {
    ...COSMOS_GRANT,
    refs: { roleDefinitionId: 'Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions', scope: true },
  },
  'Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions': { ...ROLE, refs: { assignableScopes: true } },
  'Microsoft.EventGrid/domains/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/domains/topics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/partnerTopics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/systemTopics': { refs: { source: true } },
  'Microsoft.EventGrid/systemTopics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventGrid/topics/eventSubscriptions': WEBHOOK,
  'Microsoft.EventHub/namespaces': { connection: connections.MESSAGING_NAMESPACE, ...holding('eventhubs') },
  'Microsoft.EventHub/namespaces/authorizationRules': RULE,
  'Microsoft.EventHub/namespaces/eventhubs/authorizationRules': RULE,
  'Microsoft.Insights/actionGroups': { secret: ['callbackUrl', 'httpTriggerUrl'] },
  'Microsoft.Insights/activityLogAlerts': { refs: { scopes: true } },
  'Microsoft.Insights/autoscalesettings': { refs: { targetResourceUri: true, metricResourceUri: true } },
  'Microsoft.Insights/components': { connection: connections.APPLICATION_INSIGHTS },
  'Microsoft.Insights/components/analyticsItems': { skip: true },
  'Microsoft.Insights/components/exportconfiguration': { secret: ['DestinationAddress'] },
  'Microsoft.Insights/components/myanalyticsItems': { skip: true },
  'Microsoft.Insights/components/ProactiveDetectionConfigs': { alwaysExists: true },
  'Microsoft.Insights/diagnosticSettings': { refs: { workspaceId: WORKSPACE } },
  'Microsoft.Insights/metricAlerts': { refs: { scopes: true, webTestId: 'Microsoft.Insights/webtests' } },
  'Microsoft.Insights/scheduledQueryRules': { refs: { scopes: true, actionGroups: 'Microsoft.Insights/actionGroups' } },
  'Microsoft.Insights/workbooks': { unshown: properties('serializedData') },
  'Microsoft.KeyVault/managedHSMs': recovered('deletedManagedHSMs', 'mhsmId', 'recover'),
  'Microsoft.KeyVault/vaults': {
    ...recovered('deletedVaults', 'vaultId', 'recover'),
    embeddedChildren: properties('accessPolicies'),
  },
  'Microsoft.KeyVault/vaults/keys': { kind: 'Key' },
  'Microsoft.ManagedIdentity/userAssignedIdentities': { connection: connections.IDENTITY },
  'Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials': {
    required: ['properties', 'issuer', 'subject', 'audiences'],
  },
  'Microsoft.Network/applicationGateways': {
    secret: ['sslCertificates[*].properties.data'],
    refs: { 'firewallPolicy.id': 'Microsoft.Network/ApplicationGatewayWebApplicationFirewallPolicies' },
  },
  'Microsoft.Network/firewallPolicies': { secret: ['pacFile'] },
  'Microsoft.Network/firewallPolicies/firewallPolicyDrafts': { secret: ['pacFile'] },
  'Microsoft.Network/networkInterfaces': { refs: { 'applicationGatewayBackendAddressPools[*].id': true } },
  'Microsoft.Network/networkWatchers/flowLogs': { refs: { storageId: 'Microsoft.Storage/storageAccounts' } },
  'Microsoft.OperationalInsights/workspaces': { listActions: ['sharedKeys'], connection: connections.LOG_ANALYTICS },
  'Microsoft.OperationalInsights/workspaces/storageInsightConfigs': { secret: ['storageAccount.key'] },
  'Microsoft.Resources/tags': { alwaysExists: true },
  'Microsoft.Search/searchServices': { connection: connections.SEARCH },
  'Microsoft.ServiceBus/namespaces': { connection: connections.MESSAGING_NAMESPACE, ...holding('queues topics') },
  'Microsoft.ServiceBus/namespaces/authorizationRules': RULE,
  'Microsoft.ServiceBus/namespaces/queues/authorizationRules': RULE,
  'Microsoft.ServiceBus/namespaces/topics': holding('subscriptions'),
  'Microsoft.ServiceBus/namespaces/topics/authorizationRules': RULE,
  'Microsoft.Sql/managedInstances': { immutable: properties('administratorLogin'), ...holding('databases') },
  'Microsoft.Sql/managedInstances/databases': {
    createOnly: SQL_RESTORE,
    readiness: readiness('status', 'Online', 'Creating Updating Starting Stopping DbMoving DbCopying'),
  },
  'Microsoft.Sql/servers': {
    immutable: properties('administratorLogin'),
    readiness: SERVER_STATE,
    connection: connections.SQL,
    ...holding('databases', 'master'),
  },
  'Microsoft.Sql/servers/databases': {
    kind: 'Database',
    createOnly: [...SQL_RESTORE, ...properties('sampleName', 'sourceResourceId', 'sourceDatabaseDeletionDate')],
    immutable: properties('isLedgerOn'),
    // A serverless database that has paused wakes at the next connection.
    readiness: readiness(
      'status',
      'Online Paused Standby',
      'Creating Copying Restoring Recovering Scaling Pausing Resuming Starting Stopping',
    ),
  },
  'Microsoft.Sql/servers/elasticPools': { readiness: SERVER_STATE },
  'Microsoft.Sql/servers/failoverGroups': {
    refs: { databases: 'Microsoft.Sql/servers/databases', 'partnerServers[*].id': 'Microsoft.Sql/servers' },
  },
  'Microsoft.Sql/servers/jobAgents': { readiness: SERVER_STATE },
  'Microsoft.Sql/servers/jobAgents/jobs/steps': { notSecret: ['credential'], refs: { credential: true } },
  'Microsoft.Sql/servers/jobAgents/targetGroups': {
    notSecret: ['refreshCredential'],
    refs: { refreshCredential: true },
  },
  'Microsoft.Sql/servers/virtualNetworkRules': {
    required: ['virtualNetworkSubnetId'],
    readiness: readiness('state', 'Ready', 'Initializing InProgress Deleting'),
  },
  'Microsoft.Storage/storageAccounts': {
    connection: connections.STORAGE,
    ...holding(
      'blobServices/default/containers fileServices/default/shares queueServices/default/queues tableServices/default/tables',
      '$logs $blobchangefeed',
    ),
  },
  'Microsoft.Storage/storageAccounts/fileServices/shares': { immutable: properties('enabledProtocols') },
  'Microsoft.Web/hostingEnvironments': { refs: { 'virtualNetwork.id': SUBNET } },
  'Microsoft.Web/sites': { refs: { sourceWebAppId: 'Microsoft.Web/sites' }, ...SITE },
  'Microsoft.Web/sites/config': { alwaysExists: true },
  'Microsoft.Web/sites/slots': SITE,
  ...Object.fromEntries(
    ['cassandra', 'gremlin', 'mongoMI', 'table'].flatMap((api) => [
      [`Microsoft.DocumentDB/databaseAccounts/${api}RoleAssignments`, COSMOS_GRANT],
      [`Microsoft.DocumentDB/databaseAccounts/${api}RoleDefinitions`, ROLE],
    ]),
  ),
  ...recordSets('dnsZones', 'Dns', ['A', 'AAAA', 'CAA', 'CNAME', 'MX', 'NS', 'PTR', 'SOA', 'SRV', 'TXT']),
  ...recordSets('privateDnsZones', 'PrivateDns', ['A', 'AAAA', 'CNAME', 'MX', 'PTR', 'SOA', 'SRV', 'TXT']),
};

function cosmosDatabases(databases: string, collections: string): Record<string, Overrides> {
  const type = `Microsoft.DocumentDB/databaseAccounts/${databases}`;
  return { [type]: { ...COSMOS_DATA, ...holding(collections) }, [`${type}/${collections}`]: COSMOS_DATA };
}

function recordSets(zones: string, prefix: string, types: readonly string[]): Record<string, Overrides> {
  const soa = { alwaysExists: true, defaultName: '@' } as const;
  return Object.fromEntries(
    types.map((type) => [
      `Microsoft.Network/${zones}/${type}`,
      { kind: `${prefix}${type}Record`, ...(type === 'SOA' && soa) },
    ]),
  );
}

const BY_TYPE = new Map(Object.entries(OVERRIDES).map(([type, overrides]) => [type.toLowerCase(), overrides]));

export function overridesFor(type: string): Overrides {
  return BY_TYPE.get(type.toLowerCase()) ?? {};
}
