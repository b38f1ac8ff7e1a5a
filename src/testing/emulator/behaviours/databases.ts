import { objectAt, textAt, without, type Json } from '../json.js';
import { BY_BOTH_HEADERS, BY_LOCATION, hostOf, PROXY, type Behaviour, type Row } from './behaviour.js';
import { newKeys, SHOW_KEYS } from './keys.js';

const MYSQL = 'Microsoft.DBforMySQL/flexibleServers';
const SQL = 'Microsoft.Sql/servers';
export const SERVER_NAMES = { pattern: /^[a-z0-9][a-z0-9-]{1,61}[a-z0-9]$/i, code: 'InvalidParameterValue' };
export const WITHHELD_BY_SERVERS = ['properties.administratorLoginPassword', 'properties.createMode'];

const SLOW: Partial<Behaviour> = {
  create: { ...BY_BOTH_HEADERS, invisible: true },
  update: { ...BY_BOTH_HEADERS, state: 'Updating' },
  delete: BY_BOTH_HEADERS,
};
const OF_MYSQL: Partial<Behaviour> = {
  ...SLOW,
  oneAtATime: true,
  whenBusy: { answer: 'fail later', code: 'ServerIsBusy' },
};

/** The database services besides PostgreSQL. */
export const DATABASES: readonly Row[] = [
  {
    type: MYSQL,
    ...OF_MYSQL,
    delete: { ...BY_BOTH_HEADERS, state: 'Dropping' },
    state: { path: 'properties.state', settled: 'Ready' },
    location: 'display',
    names: SERVER_NAMES,
    nameTaken: 'ServerNameAlreadyExists',
    defaults: { properties: { backup: { backupRetentionDays: 7 }, highAvailability: { mode: 'Disabled' } } },
    assigned: ({ address }) => ({ 'properties.fullyQualifiedDomainName': hostOf(address, 'mysql.database.azure.com') }),
    withheld: WITHHELD_BY_SERVERS,
  },
  { type: `${MYSQL}/databases`, ...OF_MYSQL, ...PROXY },
  { type: `${MYSQL}/firewallRules`, ...OF_MYSQL, ...PROXY },
  {
    type: SQL,
    ...SLOW,
    state: { path: 'properties.state', settled: 'Ready' },
    location: 'compact',
    names: SERVER_NAMES,
    nameTaken: 'NameAlreadyExists',
    whenBusy: { answer: 'fail later', code: 'ConflictingServerOperation' },
    defaults: { properties: { version: '12.0', publicNetworkAccess: 'Enabled' } },
    assigned: ({ address }) => ({ 'properties.fullyQualifiedDomainName': hostOf(address, 'database.windows.net') }),
    overruled: () => ({ kind: 'v12.0' }),
    withheld: WITHHELD_BY_SERVERS,
  },
  {
    type: `${SQL}/databases`,
    ...SLOW,
    update: { ...BY_BOTH_HEADERS, state: 'Scaling' },
    state: { path: 'properties.status', settled: 'Online' },
    location: 'compact',
    whenBusy: { answer: 'fail later', code: 'ConflictingDatabaseOperation' },
    defaults: { properties: { collation: 'SQL_Latin1_General_CP1_CI_AS', zoneRedundant: false } },
    withheld: ['properties.createMode'],
  },
  {
    type: 'Microsoft.DocumentDB/databaseAccounts',
    create: { ...BY_BOTH_HEADERS, status: 200, state: 'Creating' },
    update: { ...BY_BOTH_HEADERS, status: 200, state: 'Updating' },
    delete: BY_BOTH_HEADERS,
    location: 'display',
    names: { pattern: /^[a-z0-9][a-z0-9-]{1,42}[a-z0-9]$/, code: 'BadRequest' },
    defaults: { kind: 'GlobalDocumentDB', properties: { disableLocalAuth: false, publicNetworkAccess: 'Enabled' } },
    assigned: ({ address }) => ({
      keys: newKeys('primaryMasterKey', 'secondaryMasterKey', 'primaryReadonlyMasterKey', 'secondaryReadonlyMasterKey'),
      'properties.documentEndpoint': `https://${hostOf(address, 'documents.azure.com')}:443/`,
    }),
    withheld: ['keys'],
    actions: {
      listKeys: SHOW_KEYS,
      readonlykeys: {
        run: (account) => ({ result: without(objectAt(account, 'keys'), ['primaryMasterKey', 'secondaryMasterKey']) }),
      },
      listConnectionStrings: { run: (account) => ({ result: connectionStrings(account) }) },
    },
  },
  {
    type: 'Microsoft.Cache/Redis',
    create: { status: 201, poll: [], state: 'Creating' },
    delete: BY_LOCATION,
    location: 'display',
    spellId: (id) => id.replace(/\/Microsoft\.Cache\/redis\//i, '/Microsoft.Cache/Redis/'),
    nameTaken: 'NameNotAvailable',
    defaults: { properties: { enableNonSslPort: false, disableAccessKeyAuthentication: false } },
    assigned: ({ address }) => ({
      keys: newKeys('primaryKey', 'secondaryKey'),
      'properties.hostName': hostOf(address, 'redis.cache.windows.net'),
      'properties.port': 6379,
      'properties.sslPort': 6380,
    }),
    withheld: ['keys'],
    actions: { listKeys: SHOW_KEYS },
  },
];

function connectionStrings(account: Json): Json {
  const endpoint = textAt(account, 'properties.documentEndpoint');
  return {
    connectionStrings: ['Primary', 'Secondary'].map((keyKind) => ({
      connectionString: `AccountEndpoint=${endpoint};AccountKey=${textAt(account, `keys.${keyKind.toLowerCase()}MasterKey`)};`,
      description: `${keyKind} SQL Connection String`,
      keyKind,
      type: 'Sql',
    })),
  };
}
