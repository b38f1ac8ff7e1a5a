// Kinds and fields that azurerm does not judge in test/clients.
import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import type { JsonObject } from '../../../../src/json/value.js';
import { startCluster } from '../../../provider/support.js';
import { IN_GROUP, translate, upjet } from './support.js';

const SECRET = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' }, stringData: { key: 'Not-a-real-1' } };
const KEY = { name: 'keys', key: 'key' };
const SERVER = { ...IN_GROUP, administratorLogin: 'shop' };

/** Runs the translation until all is Ready, and gives a way to look at `Microsoft.<path>`. */
async function made(...objects: JsonObject[]) {
  const { all, said } = await translate(SECRET, ...objects);
  expect(said.filter((finding) => finding.includes(' error '))).toEqual([]);
  const rig = await startCluster(all);
  expect(await rig.apply()).toEqual({});
  return (path: string) => rig.emulator.stored(rig.id(path));
}

test("a SQL database takes its server's location, and its policies become objects", async () => {
  const stored = await made(
    upjet('sql/MSSQLServer', 'shop-sql', { ...SERVER, version: '12.0', administratorLoginPasswordSecretRef: KEY }),
    upjet('sql/MSSQLDatabase', 'stock', {
      serverIdRef: { name: 'shop-sql' },
      skuName: 'Basic',
      maxSizeGb: 0.5,
      shortTermRetentionPolicy: [{ retentionDays: 3 }],
      longTermRetentionPolicy: [{ weeklyRetention: 'P4W' }],
      threatDetectionPolicy: [{ state: 'Enabled' }],
      transparentDataEncryptionEnabled: true,
    }),
  );
  const database = 'Sql/servers/shop-sql/databases/stock';
  expect(stored(database)).toMatchObject({ location: 'westeurope', properties: { maxSizeBytes: 500 * 2 ** 20 } });
  expect(stored(`${database}/backupShortTermRetentionPolicies/default`)?.properties.retentionDays).toBe(3);
});

test('a resource that is given by its ID is observed, for what azurerm would read from it', async () => {
  const translated = async (logAnalyticsWorkspaceId: string) =>
    (await translate(upjet('containerapp/Environment', 'apps', { ...IN_GROUP, logAnalyticsWorkspaceId }))).all;
  const path = 'OperationalInsights/workspaces/logs';
  // The kinds must be known before the subscription is.
  const rig = await startCluster(
    await translated(`/subscriptions/${randomUUID()}/resourceGroups/shop/providers/Microsoft.${path}`),
  );
  const workspace = rig.id(path);
  rig.emulator.put(workspace, { location: 'westeurope' });
  const all = await translated(workspace);

  expect(await rig.apply(all)).toEqual({});

  const { properties, keys } = rig.emulator.stored(workspace)!;
  expect(rig.emulator.stored(rig.id('App/managedEnvironments/apps'))?.properties.appLogsConfiguration).toEqual({
    destination: 'log-analytics',
    logAnalyticsConfiguration: { customerId: properties.customerId, sharedKey: (keys as JsonObject).primarySharedKey },
  });
  expect(rig.writes().filter((write) => write.startsWith('PUT'))).toEqual(['PUT apps']);
});

test('Managed Redis and its database name the API version that has their fields', async () => {
  const defaultDatabase = { geoReplicationGroupName: 'carts' };
  const stored = await made(
    upjet('cache/ManagedRedis', 'carts', { ...IN_GROUP, skuName: 'Balanced_B3', defaultDatabase }),
  );
  expect(stored('Cache/redisEnterprise/carts')?.properties.highAvailability).toBe('Enabled');
  expect(stored('Cache/redisEnterprise/carts/databases/default')?.properties).toMatchObject({
    accessKeysAuthentication: 'Disabled',
    geoReplication: { linkedDatabases: [{ id: expect.stringMatching(/carts\/databases\/default$/) }] },
  });
});

test("an alert's criteria are numbered", async () => {
  const criterion = {
    metricNamespace: 'a',
    metricName: 'b',
    aggregation: 'Total',
    operator: 'GreaterThan',
    threshold: 1,
  };
  const stored = await made(
    upjet('storage/Account', 'shopassets', { ...IN_GROUP, accountTier: 'Standard', accountReplicationType: 'LRS' }),
    upjet('insights/MonitorMetricAlert', 'busy', {
      resourceGroupName: 'shop',
      scopesSelector: { matchLabels: {} },
      criteria: [criterion, criterion],
    }),
  );
  expect(stored('Insights/metricAlerts/busy')?.properties).toMatchObject({
    scopes: [expect.stringMatching(/shopassets$/)],
    criteria: { allOf: [{ name: 'Metric1' }, { name: 'Metric2' }] },
  });
});

test("a MySQL server's sku is taken apart, and its parameters are set", async () => {
  const stored = await made(
    upjet('dbformysql/FlexibleServer', 'shop-mysql', {
      ...SERVER,
      skuName: 'MO_Standard_E2ds_v4',
      administratorPasswordSecretRef: KEY,
    }),
    upjet(
      'dbformysql/FlexibleServerConfiguration',
      'timeout',
      { resourceGroupName: 'shop', serverName: 'shop-mysql', value: '600' },
      {},
      { annotations: { 'crossplane.io/external-name': 'interactive_timeout' } },
    ),
  );
  const server = 'DBforMySQL/flexibleServers/shop-mysql';
  expect(stored(server)?.sku).toEqual({ name: 'Standard_E2ds_v4', tier: 'MemoryOptimized' });
  expect(stored(`${server}/configurations/interactive_timeout`)?.properties.value).toBe('600');
});

test("a function app's own setting wins over the one that azurerm derives, and its sign-in becomes an object", async () => {
  const stored = await made(
    upjet('web/ServicePlan', 'plan', { ...IN_GROUP, osType: 'Linux', skuName: 'Y1' }),
    upjet('web/LinuxFunctionApp', 'jobs', {
      ...IN_GROUP,
      name: 'shop-jobs',
      servicePlanIdRef: { name: 'plan' },
      storageAccountName: 'shopassets',
      storageUsesManagedIdentity: true,
      builtinLoggingEnabled: false,
      siteConfig: [{ applicationStack: [{ dotnetVersion: '8.0' }] }],
      appSettings: { FUNCTIONS_WORKER_RUNTIME: 'mine' },
      authSettingsV2: {
        login: {},
        activeDirectoryV2: { clientId: 'a', tenantAuthEndpoint: 'b', loginParameters: { prompt: 'none' } },
        customOidcV2: [{ name: 'staff', clientId: 'c', openidConfigurationEndpoint: 'd' }],
      },
    }),
  );
  expect(stored('Web/sites/shop-jobs')?.properties.siteConfig).toMatchObject({
    linuxFxVersion: 'DOTNET|8.0',
    appSettings: [
      { name: 'AzureWebJobsStorage__accountName', value: 'shopassets' },
      { name: 'FUNCTIONS_WORKER_RUNTIME', value: 'mine' },
      { name: 'FUNCTIONS_EXTENSION_VERSION', value: '~4' },
    ],
  });
  expect(stored('Web/sites/shop-jobs/config/authsettingsV2')?.properties.identityProviders).toMatchObject({
    azureActiveDirectory: { login: { loginParameters: ['prompt=none'] } },
    customOpenIdConnectProviders: {
      staff: {
        registration: { clientCredential: { clientSecretSettingName: 'STAFF_PROVIDER_AUTHENTICATION_SECRET' } },
      },
    },
  });
});
