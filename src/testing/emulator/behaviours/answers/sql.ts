import { objectAt, textAt, valueAt, type Json } from '../../json.js';
import type { Context, Rewrite, Row } from '../behaviour.js';
import {
  drops,
  dropsEmpty,
  dropsIf,
  fills,
  guids,
  inProperties,
  keeps,
  sets,
  since,
  stamps,
  when,
} from '../rewrites.js';
import { RESPELLS_IDENTITIES } from './common.js';

const SERVER = 'Microsoft.Sql/servers';
const GIB = 2 ** 30;

const DEFAULT_WINDOW = fills((_properties, { address }) => ({
  maintenanceConfigurationId: `/subscriptions/${address.subscriptionId}/providers/Microsoft.Maintenance/publicMaintenanceConfigurations/SQL_Default`,
}));

/** For a database whose `kind` has this word. */
function ofKind(word: string, ...rewrites: readonly Rewrite[]): Rewrite {
  return when(({ kind }) => String(kind).split(',').includes(word), inProperties(...rewrites));
}

export const SQL: readonly Row[] = [
  {
    type: SERVER,
    rewrites: [
      RESPELLS_IDENTITIES,
      inProperties(
        dropsEmpty('administrators'),
        keeps('administratorLogin'),
        fills({
          administratorLogin: 'CloudSA',
          privateEndpointConnections: [],
          minimalTlsVersion: '1.2',
          restrictOutboundNetworkAccess: 'Disabled',
        }),
        since('2025-01-01', fills({ retentionDays: -1 })),
        since('2022-08-01', fills({ externalGovernanceStatus: 'Disabled' })),
      ),
    ],
  },
  {
    type: `${SERVER}/elasticPools`,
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
        dropsIf(0, 'minCapacity'),
        fills({ maxSizeBytes: 100 * GIB, zoneRedundant: false, availabilityZone: 'NoPreference' }),
        DEFAULT_WINDOW,
      ),
    ],
  },
  {
    type: `${SERVER}/virtualNetworkRules`,
    state: { path: 'properties.state', settled: 'Ready' },
    defaults: { properties: { ignoreMissingVnetServiceEndpoint: false } },
  },
  {
    type: `${SERVER}/databases`,
    rewrites: [
      RESPELLS_IDENTITIES,
      when((database) => valueAt(database, 'properties.elasticPoolId'), sets(pooled)),
      sets(kindOf),
      inProperties(
        guids('databaseId'),
        stamps('creationDate'),
        DEFAULT_WINDOW,
        since('2022-08-01', fills({ availabilityZone: 'NoPreference' })),
        fills({
          catalogCollation: 'SQL_Latin1_General_CP1_CI_AS',
          defaultSecondaryLocation: 'northeurope',
          isInfraEncryptionEnabled: false,
          isLedgerOn: false,
          maxSizeBytes: 32 * GIB,
          readScale: 'Disabled',
          requestedBackupStorageRedundancy: 'Geo',
        }),
        sets((database) => ({ currentBackupStorageRedundancy: database['requestedBackupStorageRedundancy'] })),
        when(({ createMode }) => createMode === 'Secondary', fills({ secondaryType: 'Geo' })),
        drops(`sourceDatabaseId sourceDatabaseDeletionDate restorePointInTime recoverableDatabaseId
          longTermRetentionBackupResourceId`),
      ),
      ofKind(
        'vcore',
        when(({ elasticPoolId }) => !elasticPoolId, fills({ licenseType: 'LicenseIncluded' })),
        fills({ maxLogSizeBytes: 180 * GIB }),
      ),
      ofKind(
        'hyperscale',
        drops('maxLogSizeBytes'),
        when(({ highAvailabilityReplicaCount }) => highAvailabilityReplicaCount === 0, sets({ readScale: 'Disabled' })),
        stamps('earliestRestoreDate'),
        fills({ highAvailabilityReplicaCount: 1 }),
      ),
      ofKind('datawarehouse', drops('zoneRedundant')),
      ofKind('serverless', drops('licenseType'), fills({ autoPauseDelay: 60, minCapacity: 0.5 })),
      when(({ kind }) => !String(kind).includes('serverless'), inProperties(drops('autoPauseDelay minCapacity'))),
    ],
  },
];

/** A database in a pool has the pool's tier, and no size of its own. */
function pooled(database: Json, { find }: Context): Json {
  const tier = textAt(find(textAt(database, 'properties.elasticPoolId')), 'sku.tier') ?? 'GeneralPurpose';
  const sku = { name: 'ElasticPool', tier, capacity: 0, family: null };
  return {
    sku,
    properties: { currentSku: sku, currentServiceObjectiveName: sku.name, requestedServiceObjectiveName: sku.name },
  };
}

function kindOf(database: Json): Json {
  const { name, tier } = objectAt(database, 'sku');
  const words = {
    vcore: ['GeneralPurpose', 'BusinessCritical', 'Hyperscale'].includes(String(tier)),
    hyperscale: tier === 'Hyperscale',
    serverless: String(name).includes('_S_'),
    pool: name === 'ElasticPool',
    datawarehouse: tier === 'DataWarehouse',
  };
  return { kind: ['v12.0', 'user', ...Object.entries(words).flatMap(([word, holds]) => (holds ? [word] : []))].join() };
}
