import { listAt, objectAt, textAt, valueAt, type Json } from '../../json.js';
import { compactLocation } from '../../locations.js';
import { lowerCaseGroupKeyword, rowsFor, type Context, type Row } from '../behaviour.js';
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
  onCreate,
  onUpdate,
  sets,
  since,
  spells,
  split,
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
const NO_GUID = '00000000-0000-0000-0000-000000000000';
const KEYS = ['primary', 'secondary', 'primaryReadonly', 'secondaryReadonly'];

const RESTORED = { backupPolicy: { type: 'Continuous' }, capacity: { totalThroughputLimit: -1 } };
const ETAG_PATH = { path: '/"_etag"/?' };

const FLEXIBLE_SERVER = inTurn(
  keeps('version administratorLogin'),
  onCreate(fills(fromSource)),
  spells('maintenanceWindow.customWindow', 'Enabled Disabled'),
  fills({ maintenanceWindow: { customWindow: 'Disabled', dayOfWeek: 0, startHour: 0, startMinute: 0 } }),
  sets(({ highAvailability }) => ({
    highAvailability: { state: textAt(highAvailability, 'mode') === 'Disabled' ? 'NotEnabled' : 'Healthy' },
  })),
  stamps('backup.earliestRestoreDate'),
  // Only a replica shows its source.
  when(
    (_server, { request }) => /Restore$|^Revive/i.test(textAt(request.body, 'properties.createMode') ?? ''),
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
      when(({ sku }) => !sku, fills({ sku: { name: 'Standard_D2s_v3', tier: 'GeneralPurpose' } })),
      IDENTITY_WITH_TENANT,
      inProperties(
        FLEXIBLE_SERVER,
        fills({ version: '17' }),
        when(
          ({ authConfig }) => textAt(authConfig, 'passwordAuth') === 'Disabled',
          onCreate(drops('administratorLogin')),
        ),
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
        fills({ version: '8.0.21' }),
        when(({ replicationRole }) => replicationRole === 'None', onUpdate(drops('sourceServerResourceId'))),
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
    type: 'Microsoft.DBforPostgreSQL/flexibleServers/administrators',
    rewrites: [inProperties(sets((_administrator, { address }) => ({ objectId: address.name })))],
  },
  {
    type: 'Microsoft.DBforMySQL/flexibleServers/administrators',
    rewrites: [since('2025-01-01', mapsText('properties.identityResourceId', lowerCaseGroupKeyword))],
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
        when(({ createMode }) => createMode === 'Restore', onCreate(fills(RESTORED))),
        // Only an account that can be restored says how it was made.
        when(({ backupPolicy }) => textAt(backupPolicy, 'type') === 'Continuous', fills({ createMode: 'Default' })),
        when(({ backupPolicy }) => textAt(backupPolicy, 'type') !== 'Continuous', dropsIf('Default', 'createMode')),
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
    type: `${COSMOS}/sqlDatabases/containers`,
    rewrites: [
      at(
        'properties.resource',
        guids('_rid _etag'),
        fills(({ _rid }) => ({
          ...Object.fromEntries(split('conflicts docs sprocs triggers udfs').map((feed) => [`_${feed}`, `${feed}/`])),
          _self: `colls/${String(_rid)}/`,
          _ts: 0,
          computedProperties: [],
          conflictResolutionPolicy: {
            mode: 'LastWriterWins',
            conflictResolutionPath: '/_ts',
            conflictResolutionProcedure: '',
          },
          geospatialConfig: { type: 'Geography' },
          indexingPolicy: { indexingMode: 'consistent', automatic: true, includedPaths: [{ path: '/*' }] },
          statistics: [{ id: '0', sizeInKB: 0, documentCount: 0 }],
          uniqueKeyPolicy: { uniqueKeys: [] },
        })),
        inPreview(fills({ backupPolicy: { type: 1 } })),
        at('indexingPolicy', sets(withoutEtags)),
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
    rewrites: [
      EMPTY_TAGS,
      NO_IDENTITY,
      at(
        'sku',
        when(
          isEnterprise,
          fills((sku) => ({ capacity: String(sku['name']).includes('Flash') ? 3 : 2 })),
        ),
      ),
      since(
        '2025-04-01',
        sets(({ sku }) => ({ kind: isEnterprise(sku) ? 'v1' : 'v2' })),
      ),
    ],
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
];

/** A replica or a restored server starts as its source is. */
function fromSource({ sourceServerResourceId: id }: Json, { find }: Context): Json {
  if (typeof id !== 'string') return {};
  const { version, administratorLogin = 'sourceadmin' } = objectAt(find(id), 'properties');
  return { version, administratorLogin };
}

/** No index holds a document's ETag. */
function withoutEtags(policy: Json): Json {
  const excluded = listAt(policy, 'excludedPaths');
  return excluded.some(({ path }) => path === ETAG_PATH.path) ? {} : { excludedPaths: [...excluded, ETAG_PATH] };
}

/** The others are Managed Redis. */
function isEnterprise(sku: unknown): boolean {
  return textAt(sku, 'name')?.startsWith('Enterprise') === true;
}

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
