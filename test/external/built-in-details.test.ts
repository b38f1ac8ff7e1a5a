import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { allOverrides, overridesFor } from '../../src/azure/catalog/overrides.js';
import { getAt } from '../../src/json/access.js';
import { parsePath } from '../../src/json/path.js';
import type { JsonObject } from '../../src/json/value.js';
import { describeShared } from '../support/recordings.js';
import { HERE, startAzure } from './support/azure.js';

const CONNECTIONS = allOverrides().flatMap(([type, { connection }]) => (connection ? [{ type, ...connection }] : []));
const LOGIN = { administratorLogin: 'shop', administratorLoginPassword: 'hush' };
const ROOT = 'RootManageSharedAccessKey';

const server = (domain: string, port: string) => ({
  endpoint: `orders.${domain}`,
  port,
  username: 'shop',
  password: 'hush',
});
const rule = (username: string, suffix = '') => ({
  username,
  password: '{keys.primaryKey}',
  connectionString: `Endpoint=sb://orders.servicebus.windows.net/;SharedAccessKeyName=${username};SharedAccessKey={keys.primaryKey}${suffix}`,
});
const hub = (endpoint: string) => ({
  endpoint,
  password: '{keys.primaryKey}',
  connectionString: `Endpoint=https://${endpoint};AccessKey={keys.primaryKey};Version=1.0;`,
});
const namespace = { endpoint: 'orders.servicebus.windows.net', ...rule(ROOT) };

/** By type: the details, where `{path}` is what the emulator has stored, and the properties that bring them about. */
const EXPECTED: Record<string, [details: Record<string, string>, properties?: JsonObject]> = {
  'ApiManagement/service': [{ endpoint: 'https://orders.azure-api.net' }],
  'ApiManagement/service/subscriptions': [{ password: '{keys.primaryKey}' }, { state: 'active' }],
  'App/containerApps': [
    { endpoint: '{properties.configuration.ingress.fqdn}' },
    { configuration: { ingress: { external: true } } },
  ],
  'AppConfiguration/configurationStores': [
    {
      endpoint: 'https://orders.azconfig.io',
      connectionString: 'Endpoint=https://orders.azconfig.io;Id=key-2;Secret={keys.Primary}',
    },
  ],
  'Cache/redis': [{ endpoint: 'orders.redis.cache.windows.net', port: '6380', password: '{keys.primaryKey}' }],
  'Cache/redisEnterprise': [{ endpoint: '{properties.hostName}' }],
  'Cache/redisEnterprise/databases': [{ port: '10000', password: '{keys.primaryKey}' }],
  'CognitiveServices/accounts': [{ endpoint: '{properties.endpoint}', password: '{keys.key1}' }],
  'Communication/communicationServices': [
    {
      endpoint: 'orders.communication.azure.com',
      password: '{keys.primaryKey}',
      connectionString: 'endpoint=https://orders.communication.azure.com/;accesskey={keys.primaryKey}',
    },
  ],
  'ContainerRegistry/registries': [
    { endpoint: 'orders.azurecr.io', username: 'orders', password: '{keys.password}' },
    { adminUserEnabled: true },
  ],
  'ContainerService/managedClusters': [
    { endpoint: '{properties.fqdn}', kubeconfig: expect.stringContaining('kind: Config') as unknown as string },
    { agentPoolProfiles: [{ name: 'system' }] },
  ],
  'DBforMySQL/flexibleServers': [server('mysql.database.azure.com', '3306'), LOGIN],
  'DBforPostgreSQL/flexibleServers': [server('postgres.database.azure.com', '5432'), LOGIN],
  'Devices/IotHubs': [
    {
      endpoint: 'orders.azure-devices.net',
      username: 'iothubowner',
      password: '{keys.iothubowner}',
      connectionString:
        'HostName=orders.azure-devices.net;SharedAccessKeyName=iothubowner;SharedAccessKey={keys.iothubowner}',
    },
  ],
  'DocumentDB/databaseAccounts': [
    {
      endpoint: 'https://orders.documents.azure.com:443/',
      password: '{keys.primaryMasterKey}',
      connectionString: 'AccountEndpoint={properties.documentEndpoint};AccountKey={keys.primaryMasterKey};',
    },
  ],
  'EventGrid/domains': [{ endpoint: '{properties.endpoint}', password: '{keys.key1}' }],
  'EventGrid/topics': [{ endpoint: '{properties.endpoint}', password: '{keys.key1}' }],
  'EventHub/namespaces': [namespace],
  'EventHub/namespaces/authorizationRules': [rule('orders')],
  'EventHub/namespaces/eventhubs/authorizationRules': [rule('orders', ';EntityPath=orders')],
  'Insights/components': [
    {
      appId: '{properties.AppId}',
      connectionString: '{properties.ConnectionString}',
      instrumentationKey: '{properties.InstrumentationKey}',
    },
  ],
  'KeyVault/vaults': [{ endpoint: '{properties.vaultUri}' }],
  'ManagedIdentity/userAssignedIdentities': [
    { clientId: '{properties.clientId}', principalId: '{properties.principalId}', tenantId: '{properties.tenantId}' },
  ],
  'OperationalInsights/workspaces': [{ workspaceId: '{properties.customerId}', password: '{keys.primarySharedKey}' }],
  'Search/searchServices': [{ endpoint: 'https://orders.search.windows.net', password: '{keys.primaryKey}' }],
  'ServiceBus/namespaces': [namespace],
  'ServiceBus/namespaces/authorizationRules': [rule('orders')],
  'ServiceBus/namespaces/queues/authorizationRules': [rule('orders', ';EntityPath=orders')],
  'ServiceBus/namespaces/topics/authorizationRules': [rule('orders', ';EntityPath=orders')],
  'SignalRService/signalR': [hub('orders.service.signalr.net')],
  'SignalRService/webPubSub': [hub('orders.webpubsub.azure.com')],
  'Sql/servers': [server('database.windows.net', '1433'), LOGIN],
  'Storage/storageAccounts': [
    {
      endpoint: 'https://orders.blob.core.windows.net/',
      username: 'orders',
      password: '{keys.key1}',
      connectionString:
        'DefaultEndpointsProtocol=https;AccountName=orders;AccountKey={keys.key1};EndpointSuffix=core.windows.net',
    },
  ],
  'Web/sites': [{ endpoint: 'orders.azurewebsites.net' }],
  'Web/sites/slots': [{ endpoint: 'orders-orders.azurewebsites.net' }],
};

/** An object of the type, and its ancestors, all named `orders`. */
async function objectOf(type: string) {
  const [details, properties = {}] = EXPECTED[type.replace('Microsoft.', '')]!;
  const azure = await startAzure();
  const [provider, ...segments] = type.split('/');
  let parentId = azure.group;
  for (const [depth, segment] of segments.slice(0, -1).entries()) {
    parentId += `${depth === 0 ? `/providers/${provider}` : ''}/${segment}/orders`;
    azure.emulator.put(parentId, HERE);
  }
  const object = azure.object(type, { ...HERE, properties }, 'orders');
  // Earlier versions lack the endpoint of a search service, and the switch for a cache's keys.
  object.type = `${type}@2025-05-01`;
  if (type === 'Microsoft.App/containerApps') {
    const environmentId = azure.idOf('Microsoft.App/managedEnvironments', 'orders');
    azure.emulator.put(environmentId, HERE);
    object.set('properties.environmentId', environmentId);
  }
  return { azure, details, object: object.with({ placement: { parentId }, wantsConnectionDetails: true }) };
}

test.each(CONNECTIONS)('$type has its details by the time that it is Ready, and no key in status', async ({ type }) => {
  const { azure, details, object } = await objectOf(type);
  const { observation } = await object.until((pass) => pass.observation?.ready === true);

  const id = object.pin!.resourceId;
  const stored = azure.emulator.stored(`${id}/authorizationRules/${ROOT}`) ?? azure.emulator.stored(id);
  const fill = (text: string) =>
    text.replace(/\{(.*?)\}/g, (_, path) => getAt(stored as JsonObject, parsePath(path)) as string);
  const expected = Object.entries(details).map(([name, value]) => [
    name,
    typeof value === 'string' ? fill(value) : value,
  ]);
  expect(observation?.connectionDetails).toEqual(Object.fromEntries(expected));

  const { password, connectionString, instrumentationKey, kubeconfig } = observation!.connectionDetails!;
  const shown = JSON.stringify([observation?.atProvider, object.saved]);
  expect(
    [password, connectionString, instrumentationKey, kubeconfig].filter((key) => key && shown.includes(String(key))),
  ).toEqual([]);
});

test.each(CONNECTIONS.filter(({ off }) => off))(
  '$type is Ready without a request for keys that are off',
  async ({ type, details, off }) => {
    const { azure, object } = await objectOf(type);
    const { ready, connectionDetails = {} } = await object.set(off!.path, off!.when[0]!).settle();
    expect(ready).toBe(true);
    expect(Object.keys(connectionDetails)).toEqual(Object.keys(details));
    expect(azure.sent('POST')).toEqual([]);
  },
);

test('the page on connection details lists the keys, actions and switches of every kind that has any', () => {
  const page = readFileSync(new URL('../../docs/connection-details.md', import.meta.url), 'utf8');
  const rows = page.split('\n').filter((line) => /^\| `[\w.]+\/\w+`/.test(line));
  const quoted = (cell: string) => [...cell.matchAll(/`([^`]+)`/g)].map(([, text]) => text);

  const expected = CONNECTIONS.map(({ type, details, credentials = {}, off }) => {
    const [name = type] = CATALOG.ofType(type).map(({ service, kind }) => `${service}/${kind}`);
    const parts = Object.values({ ...details, ...credentials }).flat();
    const actions = new Set(parts.flatMap((part) => (typeof part === 'string' ? [] : (part.action ?? []))));
    const switches = off ? [`${off.path.replace('properties.', '')}: ${off.when[0]}`] : [];
    return [[name], Object.keys(details), Object.keys(credentials), switches, [...actions]];
  });
  expect(rows.map((row) => row.split('|').slice(1, -1).map(quoted))).toEqual(expected);
});

test("the connection string of an account in one of Azure's DNS zones names its hosts", async () => {
  const azure = await startAzure();
  const blob = 'https://otter.z48.blob.storage.azure.net/';
  const account = azure
    .object('Microsoft.Storage/storageAccounts')
    .with({ arm: { adopt: true }, wantsConnectionDetails: true });
  azure.emulator.put(account.id, HERE);
  azure.emulator.change(account.id, ({ properties }) => (properties.primaryEndpoints = { blob }));
  expect(JSON.stringify((await account.settle()).connectionDetails)).toContain(`;BlobEndpoint=${blob}"`);
});

async function upjetDetailsOf(type: string) {
  const { azure, object } = await objectOf(`Microsoft.${type}`);
  const { connectionDetails } = await object.with({ arm: { connectionKeys: 'Upjet' } }).settle();
  const { keys } = azure.emulator.stored(object.pin!.resourceId) as unknown as { keys: Record<string, string> };
  return { details: connectionDetails!, keys };
}

test("upjet's keys take the place of ours, in upjet's formats", async () => {
  expect((await upjetDetailsOf('DBforPostgreSQL/flexibleServers')).details).toEqual({
    ...server('postgres.database.azure.com', '5432'),
    username: 'shop@orders',
    'attribute.administrator_password': 'hush',
  });
  const storage = await upjetDetailsOf('Storage/storageAccounts');
  expect(storage.details['attribute.secondary_connection_string']).toBe(
    `DefaultEndpointsProtocol=https;AccountName=orders;AccountKey=${storage.keys.key2};EndpointSuffix=core.windows.net`,
  );
  const redis = await upjetDetailsOf('Cache/redis');
  expect(redis.details['attribute.primary_connection_string']).toBe(
    `orders.redis.cache.windows.net:6380,password=${redis.keys.primaryKey},ssl=true,abortConnect=False`,
  );
  expect((await upjetDetailsOf('KeyVault/vaults')).details).toBeUndefined();
});

test("upjet's keys for a cluster are read out of its kubeconfig", async () => {
  const { azure, object } = await objectOf('Microsoft.ContainerService/managedClusters');
  const kubeconfig = [
    `clusters:\n- cluster:\n    certificate-authority-data: ${btoa('CA')}\n    server: https://orders:443\n  name: orders`,
    `users:\n- name: someone\n  user:\n    client-certificate-data: ${btoa('CERT')}\n    client-key-data: ${btoa('KEY')}`,
    '    token: abc\n',
  ].join('\n');
  const body = { kubeconfigs: [{ name: 'clusterUser', value: btoa(kubeconfig) }] };
  azure.emulator.inject({ path: /listClusterUserCredential/, times: 100, reply: { status: 200, body } });
  expect((await object.with({ arm: { connectionKeys: 'Upjet' } }).settle()).connectionDetails).toEqual({
    kubeconfig,
    'kubeconfig.clustercacertificate': 'CA',
    'kubeconfig.clientcertificate': 'CERT',
    'kubeconfig.clientkey': 'KEY',
    'attribute.kube_config_raw': kubeconfig,
    'attribute.kube_config.0.host': 'https://orders:443',
    'attribute.kube_config.0.username': 'someone',
    'attribute.kube_config.0.password': 'abc',
    'attribute.kube_config.0.cluster_ca_certificate': btoa('CA'),
    'attribute.kube_config.0.client_certificate': btoa('CERT'),
    'attribute.kube_config.0.client_key': btoa('KEY'),
  });
});

test.each(CONNECTIONS.map(({ type }) => type).filter((type) => overridesFor(type).upjetConnection))(
  "%s is Ready with upjet's keys",
  async (type) => expect((await upjetDetailsOf(type.replace('Microsoft.', ''))).details).toBeDefined(),
);

describeShared("upjet's list of keys", 'upjet', (folder) => {
  const rowsOf = (file: string) =>
    readFileSync(`${folder}/${file}`, 'utf8')
      .trimEnd()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t'));

  test("each is published, but for a container app's secrets and a vault's", () => {
    const types = new Map(rowsOf('kinds.tsv').map(([group, kind, , , type]) => [`${group}/${kind}`, type!]));
    const missing = rowsOf('connection-keys.tsv').filter(([group, kind, key]) => {
      const { upjetConnection = [] } = overridesFor(types.get(`${group}/${kind}`)!);
      return !upjetConnection.some(({ keys }) => key! in keys);
    });
    expect(missing.map(([, kind, key]) => `${kind} ${key}`)).toEqual([
      'ContainerApp attribute.secret.N.name',
      'ContainerApp attribute.secret.N.value',
      'Secret attribute.value',
    ]);
  });
});
