import { listAt, textAt, type Json } from '../../json.js';
import { compactLocation } from '../../locations.js';
import { rowsFor, type Context, type Row } from '../behaviour.js';
import {
  at,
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
  onCreate,
  sets,
  spells,
  split,
  stamps,
  when,
} from '../rewrites.js';
import { DATED, EMPTY_TAGS, NO_IDENTITY } from './common.js';

const COSMOS = 'Microsoft.DocumentDB/databaseAccounts';
const KEYS = ['primary', 'secondary', 'primaryReadonly', 'secondaryReadonly'];

const RESTORED = { backupPolicy: { type: 'Continuous' }, capacity: { totalThroughputLimit: -1 } };
const ETAG_PATH = { path: '/"_etag"/?' };

export const COSMOS_DB: readonly Row[] = [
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
];

/** No index holds a document's ETag. */
function withoutEtags(policy: Json): Json {
  const excluded = listAt(policy, 'excludedPaths');
  return excluded.some(({ path }) => path === ETAG_PATH.path) ? {} : { excludedPaths: [...excluded, ETAG_PATH] };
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
