/** The client against real types, each of which departs from a clean GET, PUT and DELETE as docs/emulator.md lists. */
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { JsonObject } from '../../src/json/value.js';
import { HERE, startAzure } from './support/azure.js';
import { Driver } from './support/driver.js';
import { asKind } from './support/kinds.js';

const having = (properties: JsonObject, more: JsonObject = {}): JsonObject => ({ ...HERE, properties, ...more });

const ACCOUNT = 'Storage/storageAccounts/books';
const APP = 'App/containerApps/web';
const CLUSTER = 'ContainerService/managedClusters/apps';
const COSMOS = 'DocumentDB/databaseAccounts/orders';
const DATABASE = 'Sql/servers/shop/databases/orders';
const ENVIRONMENT = 'App/managedEnvironments/shop';
const PLAN = 'Web/serverfarms/plan';
const POLICY = `${ACCOUNT}/blobServices/default/containers/ledger/immutabilityPolicies/default`;
const POSTGRESQL = 'DBforPostgreSQL/flexibleServers/orders';
const RULE = 'ServiceBus/namespaces/shop/topics/orders/subscriptions/audit/rules/$Default';
const WORKSPACE = 'OperationalInsights/workspaces/logs';

const STANDARD = { kind: 'StorageV2', sku: { name: 'Standard_LRS' } };
const POOLED = having({ agentPoolProfiles: [{ name: 'system', mode: 'System', count: 1 }] });
const REGIONS = ['westeurope', 'northeurope'].map((locationName, failoverPriority) => ({
  locationName,
  failoverPriority,
}));
const IN_ONE_REGION = { databaseAccountOfferType: 'Standard', locations: REGIONS.slice(0, 1) };

/** An object of the typed kind, if there is one, for `Microsoft.<path>`, whose parents exist. */
async function declare(path: string, body: JsonObject | ((idOf: (path: string) => string) => JsonObject) = HERE) {
  const azure = await startAzure();
  const { emulator, group } = azure;
  const idOf = (other: string) => `${group}/providers/Microsoft.${other}`;
  const segments = path.split('/');
  let parentId = group;
  for (let end = 3; end < segments.length; end += 2) {
    parentId = idOf(segments.slice(0, end).join('/'));
    if (!emulator.get(parentId)) emulator.put(parentId, HERE);
  }

  const type = `Microsoft.${segments.filter((_, index) => index === 0 || index % 2 === 1).join('/')}`;
  const [kind] = CATALOG.ofType(type);
  const client = () => (kind ? asKind(CATALOG.descriptor(kind), azure.client()) : azure.client());
  const another = () =>
    new Driver(segments.at(-1)!, type, typeof body === 'function' ? body(idOf) : body, client).with({
      placement: { parentId },
    });

  const id = idOf(path);
  let seen = 0;
  return {
    ...azure,
    id,
    idOf,
    another,
    object: another(),
    untyped: (own: JsonObject, version: string) =>
      azure.object(type, own, segments.at(-1)).with({ type: `${type}@${version}`, placement: { parentId } }),
    stored: (below = '') => emulator.stored(id + below),
    /** The requests besides reads since the last look, each as its verb, what follows the ID, and a refusal's status. */
    writes: () => {
      const fresh = emulator.requests.slice(seen).filter(({ method }) => method !== 'GET' && method !== 'HEAD');
      seen = emulator.requests.length;
      return fresh.map(({ method, path: target, status = 0 }) =>
        [method, target.slice(id.length), status >= 400 && status].filter(Boolean).join(' '),
      );
    },
    last: () => azure.sent('PUT', 'PATCH', 'DELETE').at(-1)!,
  };
}

async function created(...given: Parameters<typeof declare>) {
  const declared = await declare(...given);
  await declared.object.settle();
  declared.writes();
  return declared;
}

/** With its environment. */
async function containerApp() {
  const app = await declare(APP, (idOf) =>
    having({ environmentId: idOf(ENVIRONMENT), template: { containers: [{ name: 'main', image: 'shop:1' }] } }),
  );
  app.emulator.put(app.idOf(ENVIRONMENT), HERE);
  await app.object.settle();
  app.writes();
  return app;
}

describe('requests', () => {
  test('the last web app is deleted without its plan', async () => {
    const { emulator, idOf, object, stored, last } = await created('Web/sites/shop', (idOf) =>
      having({ serverFarmId: idOf(PLAN) }),
    );
    emulator.put(idOf(PLAN), HERE);
    await object.delete();
    expect(last().url).toContain('deleteEmptyServerFarm=false');
    expect([stored(), emulator.get(idOf(PLAN))?.name]).toEqual([undefined, 'plan']);
  });

  test("an immutability policy's DELETE has If-Match, and Deleted means gone", async () => {
    const { object, another, stored, writes } = await created(POLICY, {
      properties: { immutabilityPeriodSinceCreationInDays: 7 },
    });
    await object.delete();
    expect([writes(), stored()]).toEqual([['DELETE'], undefined]);
    await another().settle();
    expect([writes(), stored()?.properties.state]).toEqual([['PUT'], 'Unlocked']);
  });

  test('a saved search is updated with its ETag in the body', async () => {
    const { object, stored, writes } = await created(`${WORKSPACE}/savedSearches/errors`, {
      properties: { category: 'shop', displayName: 'Errors', query: 'a' },
    });
    await object.set('properties.query', 'b').settle();
    expect([writes(), stored()?.properties.query]).toEqual([['PUT'], 'b']);
  });

  test('automatic tuning, which has no PUT, is set by PATCH', async () => {
    const { emulator, id, object, writes } = await declare('Sql/servers/shop/automaticTuning/current', {
      properties: { desiredState: 'Custom' },
    });
    await object.settle();
    expect([writes(), emulator.get(id)?.properties.actualState]).toEqual([['PATCH'], 'Custom']);
  });

  test('a field that a PUT ignores goes by PATCH', async () => {
    const { object, stored, writes } = await created(
      'Insights/components/shop',
      having({ Application_Type: 'web' }, { kind: 'web' }),
    );
    await object.set('properties.CustomMetricsOptedInType', 'WithDimensions').settle();
    expect([writes(), stored()?.properties.CustomMetricsOptedInType]).toEqual([['PATCH'], 'WithDimensions']);
  });

  test('a new Cosmos DB region goes in a write of its own', async () => {
    const { object, stored, writes } = await created(COSMOS, having(IN_ONE_REGION));
    await object.set('properties.locations', REGIONS).set('properties.disableLocalAuth', true).settle();
    expect(writes()).toEqual(['PATCH', 'PATCH']);
    expect(stored()?.properties).toMatchObject({ disableLocalAuth: true, locations: { length: 2 } });
  });

  test('an environment is sent the empty properties that it needs', async () => {
    const { object, writes, last } = await declare(ENVIRONMENT);
    await object.settle();
    expect([writes(), last().body]).toMatchObject([['PUT'], { properties: {} }]);
  });

  test("an image in another tenant is refused in Azure's words, and nothing is made", async () => {
    const imageReference = {
      id: `/subscriptions/${randomUUID()}/resourceGroups/a/providers/Microsoft.Compute/images/b`,
    };
    const { object, stored } = await declare(
      'Compute/virtualMachines/one',
      having({ storageProfile: { imageReference } }),
    );
    expect([await object.error(), stored()]).toEqual([expect.stringContaining('LinkedAuthorizationFailed'), undefined]);
  });

  test('a link that answers only HEAD is made once, and deleted', async () => {
    const { object, stored, writes } = await declare('ApiManagement/service/shop/products/gold/apis/orders', {});
    await object.runFor(300);
    await object.delete();
    expect([writes(), stored()]).toEqual([['PUT', 'DELETE'], undefined]);
  });
});

describe('reads', () => {
  test("a web app's configuration is read and repaired at config/web", async () => {
    const { emulator, id, object, stored, writes } = await created(
      'Web/sites/shop',
      having({ siteConfig: { minTlsVersion: '1.3' } }),
    );
    emulator.put(`${id}/config/web`, { properties: { minTlsVersion: '1.0' } });
    await object.settle();
    expect(writes()).toEqual(['PATCH /config/web']);
    expect(stored()).toHaveProperty('properties.siteConfig.minTlsVersion', '1.3');
  });

  test.each(['Network/privateEndpoints/blobs/privateDnsZoneGroups/zones', `${WORKSPACE}/linkedServices/cluster`])(
    '%s is absent while it reads as an empty object',
    async (path) => {
      const { untyped, stored, writes } = await declare(path);
      const object = untyped({ properties: {} }, '2020-08-01');
      await object.settle();
      await object.delete();
      expect([writes(), stored()]).toEqual([['PUT', 'DELETE'], undefined]);
    },
  );

  test('a rule that comes with its parent needs no adoption, and is waited for while it reads as absent', async () => {
    const { object, stored, writes, sent } = await declare(RULE, {
      properties: { sqlFilter: { sqlExpression: 'a = 1' } },
    });
    await object.settle();
    expect(writes()).toEqual(['PUT']);
    expect(sent('GET').map(({ status }) => status)).toContain(404);
    expect(stored()).toHaveProperty('properties.sqlFilter.sqlExpression', 'a = 1');
  });

  test("an edit that would write Hidden over someone's secret header is not sent", async () => {
    const { emulator, id, object, writes } = await created('EventGrid/topics/orders/eventSubscriptions/audit', {});
    const header = { name: 'Signature', type: 'Static', properties: { value: 'hush', isSecret: true } };
    const destination = { endpointType: 'EventHub', properties: { deliveryAttributeMappings: [header] } };
    emulator.change(id, ({ properties }) => void Object.assign(properties, { destination }));
    expect([await object.set('properties.labels', ['a']).error(), writes()]).toEqual([
      expect.stringContaining('deliveryAttributeMappings[name=Signature]'),
      [],
    ]);
  });

  test.each<[string, JsonObject, JsonObject]>([
    [
      'Cache/redis/carts',
      { redisConfiguration: { 'rdb-storage-connection-string': 'AccountKey=hush' } },
      { minimumTlsVersion: '1.2' },
    ],
    ['Example/connectors/billing', { apiKey: 'abc-hush' }, { batchSize: 20 }],
  ])("an edit of %s keeps someone's masked secret", async (path, secret, edit) => {
    const { emulator, id, object, stored } = await created(path, having({}));
    emulator.change(id, ({ properties }) => void Object.assign(properties, secret));
    await object.set('properties', edit).settle();
    expect(stored()?.properties).toMatchObject({ ...secret, ...edit });
  });

  test('what Azure withholds or respells causes no write', async () => {
    const { object, writes } = await declare(POSTGRESQL, having({ administratorLogin: 'shop', createMode: 'Create' }));
    await object.with({ secrets: { 'properties.administratorLoginPassword': 'hush' } }).runFor(300);
    expect(writes()).toEqual(['PUT']);
  });

  test('a disk that grew by itself is left alone, and other edits land', async () => {
    const { emulator, id, object, stored, writes } = await created(
      POSTGRESQL,
      having({ storage: { storageSizeGB: 32, autoGrow: 'Enabled' } }),
    );
    const storage = { storageSizeGB: 64, autoGrow: 'Enabled', tier: 'P6', iops: 240 };
    emulator.change(id, ({ properties }) => void Object.assign(properties, { storage }));
    await object.set('properties.backup.backupRetentionDays', 14).settle();
    expect(writes()).toEqual(['PATCH']);
    expect(stored()?.properties).toMatchObject({ storage, backup: { backupRetentionDays: 14 } });
  });

  test("a subnet's members are not sent back", async () => {
    const { emulator, id, idOf, object, last } = await created('Network/virtualNetworks/net/subnets/apps', {
      properties: { addressPrefix: '10.0.0.0/24' },
    });
    emulator.put(
      idOf('Network/networkInterfaces/one'),
      having({ ipConfigurations: [{ name: 'main', properties: { subnet: { id } } }] }),
    );
    await object.set('properties.privateEndpointNetworkPolicies', 'Enabled').settle();
    expect(last().body).not.toHaveProperty('properties.ipConfigurations');
    expect(emulator.get(id)?.properties).toMatchObject({
      privateEndpointNetworkPolicies: 'Enabled',
      ipConfigurations: { length: 1 },
    });
  });
});

describe('update bodies', () => {
  const BALANCER = 'properties.networkProfile.loadBalancerProfile';
  test.each<[string, string, JsonObject[string] & {}, JsonObject, string, unknown]>([
    [DATABASE, 'sku.name', 'S3', { ...HERE, sku: { name: 'GP_Gen5_2' } }, 'sku.capacity', 100],
    [PLAN, 'sku.name', 'P1v3', { ...HERE, sku: { name: 'B2' } }, 'sku.tier', 'PremiumV3'],
    [
      POSTGRESQL,
      'properties.storage.storageSizeGB',
      128,
      having({ storage: { storageSizeGB: 32 } }),
      'properties.storage.tier',
      'P10',
    ],
    [
      'EventHub/namespaces/shop/eventhubs/audit',
      'properties.messageRetentionInDays',
      3,
      {},
      'properties.retentionDescription.retentionTimeInHours',
      72,
    ],
    ['Search/searchServices/find', 'properties.disableLocalAuth', true, HERE, 'properties.disableLocalAuth', true],
    [
      CLUSTER,
      `${BALANCER}.outboundIPs`,
      { publicIPs: [{ id: 'address' }] },
      POOLED,
      `${BALANCER}.managedOutboundIPs`,
      undefined,
    ],
  ])('in %s, what goes with %s follows it in one write', async (path, field, value, body, follower, expected) => {
    const { object, stored, writes } = await created(path, body);
    await object.set(field, value).settle();
    expect(writes()).toEqual([expect.stringMatching(/^(PUT|PATCH)$/)]);
    expect(follower.split('.').reduce((inner, key) => (inner as JsonObject)[key], stored() as unknown)).toBe(expected);
  });

  test('a database that was scaled within its edition is scaled back', async () => {
    const { emulator, id, object, stored, writes } = await created(DATABASE, { ...HERE, sku: { name: 'S0' } });
    emulator.put(id, { ...HERE, sku: { name: 'S12' } });
    await object.settle();
    expect([writes(), stored()?.properties.currentServiceObjectiveName]).toEqual([['PATCH'], 'S0']);
  });

  test("a container app's new template goes without the old revision's suffix, and with others' secrets", async () => {
    const { emulator, id, object, stored, writes } = await containerApp();
    const configuration = { secrets: [{ name: 'token', value: 'hush' }] };
    emulator.change(id, ({ properties }) => {
      Object.assign(properties, { configuration });
      Object.assign(properties.template as object, { revisionSuffix: 'one' });
    });
    await object.set('properties.template.containers[0].image', 'shop:2').settle();
    expect(writes().filter((line) => !line.startsWith('POST'))).toEqual(['PUT']);
    expect(stored()?.properties).toMatchObject({ configuration, template: { containers: [{ image: 'shop:2' }] } });
  });

  test("a cluster's read-only list of workspaces is not sent back", async () => {
    const { emulator, id, object, stored, writes } = await created('OperationalInsights/clusters/logs');
    const associatedWorkspaces = [{ workspaceName: 'shop' }];
    emulator.change(id, ({ properties }) => void Object.assign(properties, { associatedWorkspaces }));
    await object.set('properties.billingType', 'Workspaces').settle();
    expect(writes()).toEqual([expect.stringMatching(/^(PUT|PATCH)$/)]);
    expect(stored()?.properties).toMatchObject({ associatedWorkspaces, billingType: 'Workspaces' });
  });

  test("a pool's last label is cleared, though leaving it out keeps it", async () => {
    const { object, stored, writes } = await created(`${CLUSTER}/agentPools/web`, {
      properties: { count: 1, nodeLabels: { dedicated: '' } },
    });
    expect(stored()?.properties.nodeLabels).toEqual({ dedicated: '' });
    await object.set('properties', { count: 1 }).settle();
    expect([writes(), stored()?.properties.nodeLabels]).toEqual([['PUT'], undefined]);
  });

  test('an identity that leaves the spec is detached by a null', async () => {
    const [kept, dropped] = ['kept', 'dropped'].map(
      (name) => `/subscriptions/s/resourceGroups/g/providers/Microsoft.ManagedIdentity/userAssignedIdentities/${name}`,
    ) as [string, string];
    const identity = (...ids: string[]) => ({
      type: 'UserAssigned',
      userAssignedIdentities: Object.fromEntries(ids.map((id) => [id, {}])),
    });
    const { object, stored, writes } = await created(
      COSMOS,
      having(IN_ONE_REGION, { identity: identity(kept, dropped) }),
    );
    await object.set('identity', identity(kept)).settle();
    expect(writes()).toEqual(['PATCH']);
    expect(stored()).toHaveProperty('identity.userAssignedIdentities', { [kept]: expect.anything() });
  });

  test.each([
    [ACCOUNT, 'isHnsEnabled', STANDARD],
    ['ServiceBus/namespaces/shop/queues/jobs', 'requiresSession', {}],
  ])('in %s, a change of %s is refused with no write', async (path, field, more) => {
    const { object, writes } = await created(path, having({ [field]: false }, more));
    expect([await object.set(`properties.${field}`, true).error(), writes()]).toEqual([
      expect.stringContaining(field),
      [],
    ]);
  });

  test('a pool that joins the inline list is made as a child, and the others stay', async () => {
    const { emulator, id, object, stored, writes } = await created(CLUSTER, POOLED);
    emulator.put(`${id}/agentPools/batch`, { properties: { count: 3 } });
    await object.set('properties.agentPoolProfiles[1]', { name: 'web', mode: 'User', count: 2 }).settle();
    expect(writes()).toEqual(['PUT /agentPools/web']);
    expect(['system', 'batch', 'web'].map((name) => stored(`/agentPools/${name}`)?.properties.count)).toEqual([
      1, 3, 2,
    ]);
  });

  test("a load balancer's backends are not sent back at a version that refuses them", async () => {
    const { emulator, idOf, ...azure } = await declare('Network/loadBalancers/web');
    const probes = (port: number) => [{ name: 'health', properties: { protocol: 'Tcp', port } }];
    const object = azure.untyped(
      having({ backendAddressPools: [{ name: 'machines' }], probes: probes(80) }),
      '2020-05-01',
    );
    await object.settle();
    const pools = [{ id: `${azure.id}/backendAddressPools/machines` }];
    emulator.put(
      idOf('Network/networkInterfaces/one'),
      having({ ipConfigurations: [{ name: 'main', properties: { loadBalancerBackendAddressPools: pools } }] }),
    );
    await object.set('properties.probes', probes(8080)).settle();
    expect(azure.writes()).toEqual(['PUT', 'PUT']);
    expect(azure.stored()).toHaveProperty('properties.probes.0.properties.port', 8080);
  });

  test("a network's update keeps the subnets of others", async () => {
    const { emulator, id, object, stored, writes } = await created('Network/virtualNetworks/net');
    emulator.put(`${id}/subnets/apps`, { properties: { addressPrefix: '10.0.0.0/24' } });
    await object.set('properties.flowTimeoutInMinutes', 10).settle();
    expect([writes(), stored('/subnets/apps')?.properties.addressPrefix]).toEqual([['PUT'], '10.0.0.0/24']);
  });
});

describe('creation and deletion', () => {
  test("a server's parameter has no DELETE, and is reset", async () => {
    const { object, stored, writes } = await created(`${POSTGRESQL}/configurations/work_mem`, {
      properties: { value: '8192' },
    });
    await object.delete();
    expect([writes(), stored()?.properties.value]).toEqual([['PUT'], '4096']);
  });

  test.each<[string, JsonObject]>([
    ['Sql/servers/shop/auditingSettings/default', { state: 'Enabled' }],
    [
      'Authorization/roleEligibilityScheduleRequests/0b5a2f4e-6c1d-4f7a-9e38-52d1c7a90b64',
      { requestType: 'AdminAssign' },
    ],
  ])('%s stays in force, and an event says so', async (path, properties) => {
    const { object, stored, writes } = await created(path, { properties });
    await object.delete();
    expect([writes(), object.warnings]).toEqual([[], [expect.stringMatching(/^ExternalResourceRemains/)]]);
    expect(stored()?.properties).toMatchObject(properties);
  });

  test('a cache is deleted once its linked server has gone', async () => {
    const { emulator, id, object, stored } = await created('Cache/redis/carts');
    emulator.put(`${id}/linkedServers/copy`, {});
    expect(await object.with({ deleting: true }).error()).toMatch(/linked ?servers/i);
    emulator.remove(`${id}/linkedServers/copy`);
    await object.delete();
    expect(stored()).toBeUndefined();
  });

  test("a create does not bring back a deleted workspace's data unasked", async () => {
    const { object, another, stored, writes } = await created(WORKSPACE);
    const { customerId } = stored()!.properties;
    await object.delete();
    const second = another();
    expect([await second.error(), writes()]).toEqual([expect.stringContaining('softDeleted'), ['DELETE']]);
    await second.with({ arm: { softDeleted: 'Recover' } }).settle();
    expect(stored()?.properties.customerId).toBe(customerId);
  });

  test('a Cosmos DB account whose create failed is deleted and made again', async () => {
    const { emulator, object, writes } = await declare(COSMOS, having(IN_ONE_REGION));
    emulator.inject({ failOperation: { code: 'ServiceUnavailable', message: 'The region is full.' } });
    expect([(await object.settle()).ready, writes()]).toEqual([true, ['PUT', 'DELETE', 'PUT']]);
  });

  test('a role assignment is named by a GUID that follows from its content', async () => {
    const { object, last } = await declare('Authorization/roleAssignments/reader', {
      properties: { principalId: randomUUID(), roleDefinitionName: 'Reader' },
    });
    await object.with({ externalName: undefined }).settle();
    expect(last()).toMatchObject({ status: 201, path: expect.stringMatching(/\/[\da-f-]{36}$/) });
  });
});

describe('states and errors', () => {
  test('a peering is Ready only while its other side exists', async () => {
    const hub = 'Network/virtualNetworks/hub';
    const { emulator, idOf, object, writes } = await declare(
      'Network/virtualNetworks/spoke/virtualNetworkPeerings/hub',
      (idOf) => ({
        properties: { remoteVirtualNetwork: { id: idOf(hub) } },
      }),
    );
    const isReady = async () => (await object.runFor(120)).at(-1)?.observation?.ready;
    const back = `${idOf(hub)}/virtualNetworkPeerings/spoke`;
    emulator.put(idOf(hub), HERE);
    const states = [await isReady()];
    emulator.put(back, { properties: { remoteVirtualNetwork: { id: idOf('Network/virtualNetworks/spoke') } } });
    states.push(await isReady());
    emulator.remove(back);
    expect([...states, await isReady(), writes()]).toEqual([false, true, false, ['PUT']]);
  });

  test('a private endpoint is not Ready while it waits for approval', async () => {
    const { object, writes } = await declare(
      'Network/privateEndpoints/blobs',
      having({ manualPrivateLinkServiceConnections: [{ name: 'blob', properties: { groupIds: ['blob'] } }] }),
    );
    expect((await object.runFor(120)).at(-1)?.observation).toMatchObject({
      ready: false,
      unreadyBecause: expect.stringContaining('Pending'),
    });
    expect(writes()).toEqual(['PUT']);
  });

  test('UpgradeFailed is an end, so the update is tried again', async () => {
    const { emulator, object, stored, writes } = await created(ENVIRONMENT);
    emulator.inject({ failOperation: { code: 'InternalServerError', message: 'It broke.' } });
    await object.set('properties.daprAIConnectionString', 'a').error();
    expect(stored()?.properties.provisioningState).toBe('UpgradeFailed');
    expect([(await object.settle()).ready, writes().length]).toEqual([true, 2]);
  });

  test("a subnet waits its turn behind its sibling's write", async () => {
    const { object, another, stored, sent } = await declare('Network/virtualNetworks/net/subnets/a', {
      properties: { addressPrefix: '10.0.0.0/24' },
    });
    const sibling = another().with({ externalName: 'b' }).set('properties.addressPrefix', '10.0.1.0/24');
    await object.until('create');
    await sibling.settle();
    await object.settle();
    expect([stored()?.name, sent('PUT').filter(({ status }) => status === 201).length]).toEqual(['a', 2]);
  });

  test("a plan's 401 is put down to quota, not to credentials", async () => {
    const { object } = await declare(PLAN, { ...HERE, sku: { name: 'P1v3', capacity: 100 } });
    const message = await object.error();
    expect(message).toContain('ask for more App Service quota');
    expect(message).not.toMatch(/credentials|tenant/);
  });

  test("an edit lands once a machine's own limit on writes has room", async () => {
    const { object, stored, sent } = await created(
      'Compute/virtualMachines/one',
      having({ hardwareProfile: { vmSize: 'a' } }),
    );
    for (let size = 0; size < 13; size++) await object.set('properties.licenseType', `type${size}`).settle();
    expect(stored()?.properties.licenseType).toBe('type12');
    expect(sent('PUT', 'PATCH').filter(({ status }) => status === 429)).toHaveLength(1);
  });

  test("a zonal storage account's connection details have its own hosts", async () => {
    const { object } = await declare(ACCOUNT, having({ dnsEndpointType: 'AzureDnsZone' }, STANDARD));
    const host = 'https://books.z48.blob.storage.azure.net/';
    expect((await object.with({ wantsConnectionDetails: true }).settle()).connectionDetails).toMatchObject({
      endpoint: host,
      connectionString: expect.stringContaining(`BlobEndpoint=${host}`),
    });
  });
});
