import { textAt, type Json } from '../json.js';
import { BY_BOTH_HEADERS, hostOf, PROXY, type Behaviour, type Row } from './behaviour.js';
import { SERVER_NAMES, WITHHELD_BY_SERVERS } from './databases.js';

const SERVER = 'Microsoft.DBforPostgreSQL/flexibleServers';

const COMMON: Partial<Behaviour> = {
  create: { ...BY_BOTH_HEADERS, state: 'Provisioning', invisible: true },
  update: { ...BY_BOTH_HEADERS, state: 'Updating' },
  delete: { ...BY_BOTH_HEADERS, state: 'Dropping' },
  oneAtATime: true,
  whenBusy: { answer: 'fail later', code: 'ServerIsBusy' },
};

const PARAMETERS = {
  'azure.extensions': '',
  log_min_duration_statement: '-1',
  max_connections: '100',
  require_secure_transport: 'on',
  work_mem: '4096',
};

const SKUS = {
  Burstable: ['B1ms', 'B2s', 'B2ms'],
  GeneralPurpose: ['D2ds_v5', 'D4ds_v5', 'D8ds_v5', 'D2s_v3', 'D4s_v3'],
  MemoryOptimized: ['E2ds_v5', 'E4ds_v5', 'E8ds_v5'],
};
/** Each size of disk in GiB, with the performance tier that it starts at. */
const DISKS = Object.entries({ 32: 'P4', 64: 'P6', 128: 'P10', 256: 'P15', 512: 'P20', 1024: 'P30' });
const VERSIONS = ['14', '15', '16', '17', '18'];

/** What every region offers. The Azure CLI checks its arguments against this before it writes. */
export const CAPABILITIES: Json = {
  name: 'FlexibleServerCapabilities',
  supportedFeatures: [
    { name: 'OfferRestricted', status: 'Disabled' },
    ...['GeoBackup', 'OnlineResize', 'StorageAutoGrowth', 'ZoneRedundantHa'].map((name) => ({
      name,
      status: 'Enabled',
    })),
  ],
  supportedServerEditions: Object.entries(SKUS).map(([name, skus]) => ({
    name,
    defaultSkuName: `Standard_${skus[0]}`,
    supportedServerSkus: skus.map((sku) => ({ name: `Standard_${sku}`, supportedZones: ['1', '2', '3'] })),
    supportedStorageEditions: [
      {
        name: 'ManagedDisk',
        supportedStorageMb: DISKS.map(([size, tier], index) => ({
          storageSizeMb: Number(size) * 1024,
          defaultIopsTier: tier,
          supportedIopsTiers: DISKS.slice(index).map(([, name]) => ({ name })),
        })),
      },
    ],
  })),
  supportedServerVersions: VERSIONS.map((name, index) => ({
    name,
    supportedVersionsToUpgrade: VERSIONS.slice(index + 1),
  })),
};

export const POSTGRESQL: readonly Row[] = [
  {
    type: SERVER,
    ...COMMON,
    state: { path: 'properties.state', settled: 'Ready' },
    location: 'display',
    names: SERVER_NAMES,
    nameTaken: 'ServerNameAlreadyExists',
    defaults: {
      properties: {
        availabilityZone: '1',
        authConfig: { activeDirectoryAuth: 'Disabled', passwordAuth: 'Enabled' },
        backup: { backupRetentionDays: 7, geoRedundantBackup: 'Disabled' },
        highAvailability: { mode: 'Disabled' },
        network: { publicNetworkAccess: 'Enabled' },
        storage: { storageSizeGB: 32, autoGrow: 'Disabled' },
      },
    },
    assigned: ({ address }) => ({
      'properties.fullyQualifiedDomainName': hostOf(address, 'postgres.database.azure.com'),
    }),
    withheld: WITHHELD_BY_SERVERS,
    comesWith: Object.entries(PARAMETERS).map(([name, value]) => [
      'configurations',
      name,
      { properties: { value, source: 'system-default' } },
    ]),
  },
  {
    type: `${SERVER}/databases`,
    ...COMMON,
    ...PROXY,
    defaults: { properties: { charset: 'UTF8', collation: 'en_US.utf8' } },
    overruled: (body) => ({ 'properties.charset': textAt(body, 'properties.charset')?.toUpperCase() }),
  },
  { type: `${SERVER}/firewallRules`, ...COMMON, ...PROXY },
  { type: `${SERVER}/configurations`, ...COMMON, ...PROXY, builtIn: true },
];
