import { listAt, objectAt, textAt, valueAt, type Json } from '../../json.js';
import { compactLocation } from '../../locations.js';
import { rowsFor, type Context, type Row } from '../behaviour.js';
import {
  at,
  before,
  displays,
  drops,
  dropsEmpty,
  dropsIf,
  dropsZeroMilliseconds,
  fills,
  fillsEach,
  guids,
  inPreview,
  inProperties,
  inTurn,
  keeps,
  mapsText,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import {
  DATED,
  DROPS_NO_IDENTITY,
  EMPTY_TAGS,
  IDENTITY_WITH_TENANT,
  namedWithParent,
  NO_IDENTITY,
  RESPELLS_IDENTITIES,
} from './common.js';

const COSMOS = 'Microsoft.DocumentDB/databaseAccounts';
const REDIS = 'Microsoft.Cache/Redis';
const SQL = 'Microsoft.Sql/servers';
const NO_GUID = '00000000-0000-0000-0000-000000000000';
const KEYS = ['primary', 'secondary', 'primaryReadonly', 'secondaryReadonly'];

const FLEXIBLE_SERVER = inTurn(
  keeps('version administratorLogin'),
  spells('maintenanceWindow.customWindow', 'Enabled Disabled'),
  fills({ maintenanceWindow: { customWindow: 'Disabled', dayOfWeek: 0, startHour: 0, startMinute: 0 } }),
  sets(({ highAvailability }) => ({
    highAvailability: { state: textAt(highAvailability, 'mode') === 'Disabled' ? 'NotEnabled' : 'Healthy' },
  })),
  stamps('backup.earliestRestoreDate'),
  // Only a replica shows its source.
  when(
    (_server, { request }) => /Restore$/i.test(textAt(request.body, 'properties.createMode') ?? ''),
    drops('sourceServerResourceId'),
  ),
  drops('pointInTimeUTC restorePointInTime'),
);

export const DATABASES: readonly Row[] = [
  {
    type: 'Microsoft.DBforPostgreSQL/flexibleServers',
    rewrites: [
      DATED,
      keeps('sku'),
      IDENTITY_WITH_TENANT,
      inProperties(
        FLEXIBLE_SERVER,
        at(
          'dataEncryption',
          when(({ primaryKeyURI }) => primaryKeyURI, fills({ primaryEncryptionKeyStatus: 'Valid' })),
          when(({ geoBackupKeyURI }) => geoBackupKeyURI, fills({ geoBackupEncryptionKeyStatus: 'Valid' })),
        ),
        dropsEmpty('authConfig.tenantId'),
        fills({ storage: { type: '' }, dataEncryption: { type: 'SystemManaged' }, minorVersion: '7' }),
        since('2024-08-01', fills({ privateEndpointConnections: [] })),
        fills({ replica: { role: 'Primary', capacity: 5 }, replicationRole: 'Primary', replicaCapacity: 5 }),
      ),
    ],
  },
  {
    type: 'Microsoft.DBforMySQL/flexibleServers',
    rewrites: [
      DROPS_NO_IDENTITY,
      DATED,
      RESPELLS_IDENTITIES,
      IDENTITY_WITH_TENANT,
      at('identity', fills({ principalId: NO_GUID }), withTenantsForClients),
      inProperties(
        FLEXIBLE_SERVER,
        since(
          '2024-12-01',
          fills(({ version }) => ({
            fullVersion: version,
            databasePort: 3306,
            maintenancePolicy: { patchStrategy: 'Regular' },
            maintenanceWindow: { batchOfMaintenance: 'Default' },
            storage: { storageRedundancy: 'LocalRedundancy' },
          })),
        ),
        fills({
          storage: {
            iops: 360,
            autoGrow: 'Enabled',
            autoIoScaling: 'Disabled',
            storageSku: 'Premium_LRS',
            logOnDisk: 'Disabled',
          },
          highAvailability: { standbyAvailabilityZone: '' },
          network: { publicNetworkAccess: 'Enabled' },
          availabilityZone: '1',
          replicationRole: 'None',
          replicaCapacity: 10,
          privateEndpointConnections: [],
        }),
        since('2024-01-01', fills({ backup: { backupIntervalHours: 24 } })),
      ),
    ],
  },
  {
    type: 'Microsoft.DBforMySQL/flexibleServers/databases',
    defaults: { properties: { charset: 'utf8mb4', collation: 'utf8mb4_0900_ai_ci' } },
  },
  {
    type: COSMOS,
    rewrites: [
      DATED,
      EMPTY_TAGS,
      NO_IDENTITY,
      when(
        ({ kind }, { previous }) => kind === 'MongoDB' && !previous,
        inProperties(fills(mongo), sets(mongoCapability)),
      ),
      inProperties(
        dropsEmpty('apiProperties'),
        fills(otherEndpoints),
        fills({ configurationOverrides: { EnablePerRegionPerPartitionAutoscaleOptIn: 'True' } }),
        inPreview(
          fillsEach('enablePerRegionPerPartitionAutoscale enablePriorityBasedExecution', false),
          fills({
            capacityMode: 'Provisioned',
            defaultPriorityLevel: 'High',
            diagnosticLogSettings: { enableFullTextQuery: 'None' },
            minMaxThresholdsForPriorityBasedExecution: {
              minPercentForLowPriorityRequests: 0,
              maxPercentForLowPriorityRequests: 100,
              minPercentForHighPriorityRequests: 0,
              maxPercentForHighPriorityRequests: 100,
            },
          }),
        ),
        dropsIf('Default', 'createMode'),
        spells('publicNetworkAccess', 'Enabled Disabled'),
        dropsZeroMilliseconds('restoreParameters.restoreTimestampInUtc'),
        at('locations', displays('locationName'), fills({ failoverPriority: 0, isZoneRedundant: false }), sets(region)),
        sets(regionLists),
        guids('instanceId'),
        stamps(KEYS.map((key) => `keysMetadata.${key}MasterKey.generationTime`).join(' ')),
        fillsEach(
          `enableAutomaticFailover enableMultipleWriteLocations enablePartitionKeyMonitor isVirtualNetworkFilterEnabled
          disableKeyBasedMetadataWriteAccess enableFreeTier enableAnalyticalStorage enablePartitionMerge enableBurstCapacity`,
          false,
        ),
        fillsEach('virtualNetworkRules cors capabilities ipRules networkAclBypassResourceIds', []),
        fills(({ documentEndpoint }) => ({
          sqlEndpoint: documentEndpoint,
          EnabledApiTypes: 'Sql',
          analyticalStorageConfiguration: { schemaType: 'WellDefined' },
          defaultIdentity: 'FirstPartyIdentity',
          networkAclBypass: 'None',
          minimalTlsVersion: 'Tls12',
          consistencyPolicy: { defaultConsistencyLevel: 'Session', maxIntervalInSeconds: 5, maxStalenessPrefix: 100 },
          backupPolicy: { type: 'Periodic' },
        })),
        at(
          'backupPolicy',
          when(
            ({ type }) => type === 'Periodic',
            fills({
              periodicModeProperties: {
                backupIntervalInMinutes: 240,
                backupRetentionIntervalInHours: 8,
                backupStorageRedundancy: 'Geo',
              },
            }),
          ),
          when(
            ({ type }) => type === 'Continuous',
            drops('periodicModeProperties'),
            fills({ continuousModeProperties: { tier: 'Continuous30Days' } }),
          ),
        ),
      ),
    ],
  },
  ...rowsFor(
    {
      DocumentDB: `databaseAccounts/sqlDatabases databaseAccounts/sqlDatabases/containers
        databaseAccounts/mongodbDatabases databaseAccounts/mongodbDatabases/collections`,
    },
    // Throughput is a resource of its own after the create.
    { location: 'none', rewrites: [inProperties(drops('options resource.createMode resource.restoreParameters'))] },
  ),
  {
    type: `${COSMOS}/sqlDatabases`,
    rewrites: [
      at(
        'properties.resource',
        guids('_rid _etag'),
        fills(({ _rid }) => ({ _self: `dbs/${String(_rid)}/`, _colls: 'colls/', _users: 'users/', _ts: 0 })),
      ),
    ],
  },
  {
    type: REDIS,
    rewrites: [
      EMPTY_TAGS,
      inProperties(
        spells('sku.family', 'C P'),
        mapsText('redisVersion', (version) => (/^\d+$/.test(version) ? `${version}.0` : version)),
        fills({
          redisVersion: '6.0',
          publicNetworkAccess: 'Enabled',
          linkedServers: [],
          instances: [{ sslPort: 15_000, isPrimary: true }],
        }),
        fills({
          redisConfiguration: {
            maxclients: '256',
            'maxmemory-reserved': '30',
            'maxfragmentationmemory-reserved': '30',
            'maxmemory-delta': '30',
          },
        }),
        before('2024-03-01', drops('disableAccessKeyAuthentication')),
        since('2024-03-01', fills({ updateChannel: 'Stable' })),
        when(
          ({ sku }) => textAt(sku, 'name') === 'Premium',
          since(
            '2024-11-01',
            fills({ replicasPerMaster: 1, replicasPerPrimary: 1, zonalAllocationPolicy: 'Automatic' }),
          ),
        ),
      ),
    ],
  },
  { type: `${REDIS}/firewallRules`, state: undefined, shown: namedWithParent },
  {
    type: 'Microsoft.Cache/redisEnterprise',
    rewrites: [EMPTY_TAGS, NO_IDENTITY],
    defaults: {
      properties: {
        resourceState: 'Running',
        privateEndpointConnections: [],
        redundancyMode: 'ZR',
        minimumTlsVersion: '1.2',
        highAvailability: 'Enabled',
      },
    },
  },
  {
    type: 'Microsoft.Cache/redisEnterprise/databases',
    rewrites: [inPreview(fills({ properties: { keySpaceNotification: '' } }))],
    defaults: {
      properties: {
        resourceState: 'Running',
        deferUpgrade: 'NotDeferred',
        redisVersion: '7.4',
        accessKeysAuthentication: 'Enabled',
      },
    },
  },
  {
    type: SQL,
    rewrites: [
      inProperties(
        dropsEmpty('administrators'),
        keeps('administratorLogin'),
        fills({
          administratorLogin: 'CloudSA',
          privateEndpointConnections: [],
          minimalTlsVersion: '1.2',
          restrictOutboundNetworkAccess: 'Disabled',
        }),
        since('2022-08-01', fills({ externalGovernanceStatus: 'Disabled' })),
      ),
    ],
  },
  {
    type: `${SQL}/elasticPools`,
    state: { path: 'properties.state', settled: 'Ready' },
    rewrites: [
      keeps('sku'),
      when(({ sku }) => !sku, fills({ sku: { name: 'GP_Gen5', tier: 'GeneralPurpose', family: 'Gen5', capacity: 2 } })),
      when(({ sku }) => textAt(sku, 'family'), fills({ properties: { licenseType: 'LicenseIncluded' } })),
      fills((pool) => ({
        kind: 'pool',
        properties: { perDatabaseSettings: { minCapacity: 0, maxCapacity: valueAt(pool, 'sku.capacity') } },
      })),
      inProperties(
        stamps('creationDate'),
        fills((_pool, { address }) => ({
          maxSizeBytes: 100 * 2 ** 30,
          zoneRedundant: false,
          availabilityZone: 'NoPreference',
          maintenanceConfigurationId: `/subscriptions/${address.subscriptionId}/providers/Microsoft.Maintenance/publicMaintenanceConfigurations/SQL_Default`,
        })),
      ),
    ],
  },
  {
    type: `${SQL}/virtualNetworkRules`,
    state: { path: 'properties.state', settled: 'Ready' },
    defaults: { properties: { ignoreMissingVnetServiceEndpoint: false } },
  },
];

function region({ locationName }: Json, { address }: Context): Json {
  const id = `${address.name}-${compactLocation(String(locationName))}`;
  return { id, documentEndpoint: `https://${id}.documents.azure.com:443/`, provisioningState: 'Succeeded' };
}

function regionLists(account: Json): Json {
  const regions = listAt(account, 'locations');
  const written = regions.filter(
    ({ failoverPriority }) => account['enableMultipleWriteLocations'] === true || failoverPriority === 0,
  );
  const failoverPolicies = regions.map(({ id, locationName, failoverPriority }) => ({
    id,
    locationName,
    failoverPriority,
  }));
  return { readLocations: regions, writeLocations: written, failoverPolicies };
}

function withTenantsForClients(identity: Json, { tenantId }: Context): Json {
  const assigned = Object.entries(objectAt(identity, 'userAssignedIdentities')).map(([id, each]) => [
    id,
    { principalId: valueAt(each, 'principalId'), tenantId },
  ]);
  return assigned.length > 0 ? { ...identity, userAssignedIdentities: Object.fromEntries(assigned) } : identity;
}

function mongo(_account: Json, { address }: Context): Json {
  return {
    mongoEndpoint: `https://${address.name}.mongo.cosmos.azure.com:443/`,
    apiProperties: { serverVersion: '3.6' },
    configurationOverrides: { EnableBsonSchema: 'True' },
  };
}

function mongoCapability(account: Json): Json {
  const capabilities = listAt(account, 'capabilities');
  return capabilities.some(({ name }) => name === 'EnableMongo')
    ? {}
    : { capabilities: [...capabilities, { name: 'EnableMongo' }] };
}

function otherEndpoints(account: Json, { address }: Context): Json {
  const apis = listAt(account, 'capabilities').flatMap(
    ({ name }) => /^Enable(Table|Gremlin|Cassandra)$/.exec(String(name))?.[1]?.toLowerCase() ?? [],
  );
  return Object.fromEntries(
    apis.map((api) => [`${api}Endpoint`, `https://${address.name}.${api}.cosmos.azure.com:443/`]),
  );
}
