import { objectAt, textAt, valueAt, type Json } from '../../json.js';
import { lowerCaseGroupKeyword, type Context, type Row } from '../behaviour.js';
import {
  at,
  drops,
  dropsEmpty,
  fills,
  inProperties,
  inTurn,
  keeps,
  mapsText,
  onCreate,
  onUpdate,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import { DATED, DROPS_NO_IDENTITY, IDENTITY_WITH_TENANT, RESPELLS_IDENTITIES } from './common.js';

const NO_GUID = '00000000-0000-0000-0000-000000000000';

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

export const FLEXIBLE_SERVERS: readonly Row[] = [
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
];

/** A replica or a restored server starts as its source is. */
function fromSource({ sourceServerResourceId: id }: Json, { find }: Context): Json {
  if (typeof id !== 'string') return {};
  const { version, administratorLogin = 'sourceadmin' } = objectAt(find(id), 'properties');
  return { version, administratorLogin };
}

function withTenantsForClients(identity: Json, { tenantId }: Context): Json {
  const assigned = Object.entries(objectAt(identity, 'userAssignedIdentities')).map(([id, each]) => [
    id,
    { principalId: valueAt(each, 'principalId'), tenantId },
  ]);
  return assigned.length > 0 ? { ...identity, userAssignedIdentities: Object.fromEntries(assigned) } : identity;
}
