import * as connections from './connections.js';

/**
 * What has to be known about an ARM type beyond what its descriptor says. Most types need nothing. Paths start at the
 * root of the body.
 */
export interface Overrides {
  /** It comes and goes with its parent. A type with a fixed name and no DELETE need not say so. */
  readonly alwaysExists?: true;
  /** Lists of child resources, which a PUT that omits them deletes, besides those that the descriptor marks. */
  readonly embeddedChildren?: readonly string[];
  /** Sent by a create, and never compared or sent again. */
  readonly createOnly?: readonly string[];
  /** Fields besides `location` that Azure shows and will not change. A wrong entry blocks users, so only the certain. */
  readonly immutable?: readonly string[];
  /** Where a type without `provisioningState` says how it stands. */
  readonly readiness?: Readiness;
  /** Actions that only read, though their names do not begin with `list`. */
  readonly listActions?: readonly string[];
  /** A deleted one keeps its name for a while. This setting makes a create recover it. */
  readonly recoveredBy?: { readonly path: string; readonly value: string | boolean };
  /** It is named by a GUID, derived from its scope and these paths unless the user gives one. */
  readonly namedAfter?: readonly string[];
  readonly connection?: connections.Connection;
}

/** In a state that neither list has, such as `Stopped`, the resource is at rest but not Ready. */
export interface Readiness {
  readonly path: string;
  readonly usable: readonly string[];
  readonly busy: readonly string[];
}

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
const VAULT: Overrides = {
  createOnly: properties('createMode'),
  recoveredBy: { path: 'properties.createMode', value: 'recover' },
};
const RESTORABLE: Overrides = {
  createOnly: properties('restore'),
  recoveredBy: { path: 'properties.restore', value: true },
};
const GRANT = properties('roleDefinitionId', 'principalId');
const COSMOS_GRANT: Overrides = { namedAfter: [...GRANT, 'properties.scope'] };
const ROLE: Overrides = { namedAfter: properties('roleName') };
const RULE: Overrides = { connection: connections.MESSAGING_RULE };

export const OVERRIDES: Readonly<Record<string, Overrides>> = {
  'Microsoft.ApiManagement/service': RESTORABLE,
  'Microsoft.ApiManagement/service/notifications': { alwaysExists: true },
  'Microsoft.AppConfiguration/configurationStores': {
    createOnly: properties('createMode'),
    recoveredBy: { path: 'properties.createMode', value: 'Recover' },
    connection: connections.APP_CONFIGURATION,
  },
  'Microsoft.Authorization/roleAssignments': { namedAfter: GRANT, immutable: GRANT },
  'Microsoft.Authorization/roleDefinitions': ROLE,
  'Microsoft.Cache/redis': { connection: connections.REDIS },
  'Microsoft.CognitiveServices/accounts': { ...RESTORABLE, connection: connections.COGNITIVE_SERVICES },
  'Microsoft.Compute/disks': { immutable: properties('creationData.createOption') },
  'Microsoft.Compute/virtualMachines': {
    createOnly: properties('osProfile.customData'),
    immutable: properties('osProfile.adminUsername', 'osProfile.computerName'),
  },
  'Microsoft.ContainerRegistry/registries': { connection: connections.REGISTRY },
  'Microsoft.ContainerService/managedClusters': {
    embeddedChildren: properties('agentPoolProfiles'),
    immutable: properties('dnsPrefix', 'fqdnSubdomain', 'nodeResourceGroup'),
    connection: connections.KUBERNETES,
  },
  'Microsoft.DBforMySQL/flexibleServers': {
    createOnly: properties('createMode', 'restorePointInTime'),
    immutable: properties('administratorLogin'),
    readiness: SERVER_STATE,
    connection: connections.MYSQL,
  },
  'Microsoft.DBforMySQL/flexibleServers/configurations': { alwaysExists: true },
  'Microsoft.DBforPostgreSQL/flexibleServers': {
    createOnly: properties('createMode', 'pointInTimeUTC'),
    immutable: properties('administratorLogin'),
    readiness: SERVER_STATE,
    connection: connections.POSTGRESQL,
  },
  'Microsoft.DBforPostgreSQL/flexibleServers/configurations': { alwaysExists: true },
  'Microsoft.DocumentDB/databaseAccounts': {
    createOnly: properties('createMode', 'restoreParameters'),
    immutable: ['kind'],
    connection: connections.COSMOS_DB,
  },
  'Microsoft.DocumentDB/databaseAccounts/services': {
    readiness: readiness('status', 'Running', 'Creating Updating Deleting'),
  },
  ...Object.fromEntries(
    ['cassandra', 'gremlin', 'mongoMI', 'sql', 'table'].flatMap((api) => [
      [`Microsoft.DocumentDB/databaseAccounts/${api}RoleAssignments`, COSMOS_GRANT],
      [`Microsoft.DocumentDB/databaseAccounts/${api}RoleDefinitions`, ROLE],
    ]),
  ),
  'Microsoft.EventHub/namespaces': { connection: connections.MESSAGING_NAMESPACE },
  'Microsoft.EventHub/namespaces/authorizationRules': RULE,
  'Microsoft.EventHub/namespaces/eventhubs/authorizationRules': RULE,
  'Microsoft.Insights/components': { connection: connections.APPLICATION_INSIGHTS },
  'Microsoft.Insights/components/ProactiveDetectionConfigs': { alwaysExists: true },
  'Microsoft.KeyVault/managedHSMs': VAULT,
  'Microsoft.KeyVault/vaults': VAULT,
  'Microsoft.ManagedIdentity/userAssignedIdentities': { connection: connections.IDENTITY },
  'Microsoft.OperationalInsights/workspaces': { listActions: ['sharedKeys'], connection: connections.LOG_ANALYTICS },
  'Microsoft.Resources/tags': { alwaysExists: true },
  'Microsoft.Search/searchServices': { connection: connections.SEARCH },
  'Microsoft.ServiceBus/namespaces': { connection: connections.MESSAGING_NAMESPACE },
  'Microsoft.ServiceBus/namespaces/authorizationRules': RULE,
  'Microsoft.ServiceBus/namespaces/queues/authorizationRules': RULE,
  'Microsoft.ServiceBus/namespaces/topics/authorizationRules': RULE,
  'Microsoft.Sql/managedInstances': { immutable: properties('administratorLogin') },
  'Microsoft.Sql/managedInstances/databases': {
    createOnly: SQL_RESTORE,
    readiness: readiness('status', 'Online', 'Creating Updating Starting Stopping DbMoving DbCopying'),
  },
  'Microsoft.Sql/servers': {
    immutable: properties('administratorLogin'),
    readiness: SERVER_STATE,
    connection: connections.SQL,
  },
  'Microsoft.Sql/servers/databases': {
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
  'Microsoft.Sql/servers/jobAgents': { readiness: SERVER_STATE },
  'Microsoft.Sql/servers/virtualNetworkRules': {
    readiness: readiness('state', 'Ready', 'Initializing InProgress Deleting'),
  },
  'Microsoft.Storage/storageAccounts': { connection: connections.STORAGE },
  'Microsoft.Storage/storageAccounts/fileServices/shares': { immutable: properties('enabledProtocols') },
  'Microsoft.Web/sites/config': { alwaysExists: true },
};

const BY_TYPE = new Map(Object.entries(OVERRIDES).map(([type, overrides]) => [type.toLowerCase(), overrides]));

export function overridesFor(type: string): Overrides {
  return BY_TYPE.get(type.toLowerCase()) ?? {};
}
