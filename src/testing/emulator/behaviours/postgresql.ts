import { textAt } from '../json.js';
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
