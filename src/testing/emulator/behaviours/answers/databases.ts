import { listAt, textAt, valueAt, type Json } from '../../json.js';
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
import { DATED, EMPTY_TAGS, namedWithParent, NO_IDENTITY, RESPELLS_IDENTITIES } from './common.js';

const COSMOS = 'Microsoft.DocumentDB/databaseAccounts';
const REDIS = 'Microsoft.Cache/Redis';
const SQL = 'Microsoft.Sql/servers';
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
      inProperties(
        FLEXIBLE_SERVER,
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
      DATED,
      RESPELLS_IDENTITIES,
      inProperties(
        FLEXIBLE_SERVER,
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
      inProperties(
        dropsEmpty('apiProperties'),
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
