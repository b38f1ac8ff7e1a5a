import { expect, test } from '@jest/globals';
import { existing, FOREVER, having, HERE, verdict } from './rig.js';

test('an immutability policy is deleted only with If-Match, and then reads as Deleted', async () => {
  const { send, target, read, write } = await existing(
    'Storage/storageAccounts/books/blobServices/default/containers/a/immutabilityPolicies/default',
  );
  expect(verdict(await send('DELETE', target))).toBe('412 PreconditionFailed');
  expect(verdict(await send('DELETE', target, undefined, { 'if-match': (await read()).etag }))).toBe('200');
  expect((await read()).properties.state).toBe('Deleted');
  expect(await write('PUT', {})).toBe('201');
});

test.each([
  'OperationalInsights/workspaces/logs/linkedServices/cluster',
  'Network/privateEndpoints/a/privateDnsZoneGroups/b',
])('%s reads as an empty object once it is deleted', async (path) => {
  const { send, target } = await existing(path);
  await send('DELETE', target);
  expect(await send('GET', target)).toMatchObject({ status: 200, body: {} });
});

test("a site's network connection is there before and after, without a subnet", async () => {
  const { send, target, read } = await existing('Web/sites/shop');
  const connection = `${target}/networkConfig/virtualNetwork`;
  await send('PUT', connection, { properties: { subnetResourceId: 'subnet' } });
  expect((await read()).properties.virtualNetworkSubnetId).toBe('subnet');
  await send('DELETE', connection);
  expect(await send('GET', connection)).toMatchObject({
    status: 200,
    body: { properties: { subnetResourceId: null } },
  });
});

test('a product with subscriptions needs a parameter, and its link to an API answers only HEAD', async () => {
  const { emulator, send, id, target } = await existing('ApiManagement/service/shop/products/gold/apis/orders');
  expect([(await send('GET', target)).status, (await send('HEAD', target)).status]).toEqual([405, 204]);
  const product = id('ApiManagement/service/shop/products/gold');
  emulator.put(id('ApiManagement/service/shop/subscriptions/a'), { properties: { scope: product } });
  expect(verdict(await send('DELETE', product))).toBe('400 ValidationError');
  expect(verdict(await send('DELETE', `${product}?api-version=2024-05-01&deleteSubscriptions=true`))).toBe('200');
});

test('a cache cannot be deleted while it has linked servers', async () => {
  const { send, id, target } = await existing('Cache/redis/carts/linkedServers/copy');
  expect(verdict(await send('DELETE', id('Cache/redis/carts')))).toBe('400 BadRequest');
  await send('DELETE', target);
  expect(verdict(await send('DELETE', id('Cache/redis/carts')))).toBe('202');
});

test('a request for a role is neither changed nor deleted', async () => {
  const { send, target, write } = await existing('Authorization/roleEligibilityScheduleRequests/one');
  expect([await write('PUT', {}), verdict(await send('DELETE', target))]).toEqual([
    '409 Conflict',
    '405 MethodNotAllowed',
  ]);
});

test.each([
  ['Sql/servers/shop', 'auditingSettings/default', { state: 'Disabled' }, 405],
  ['DBforPostgreSQL/flexibleServers/shop', 'configurations/work_mem', { defaultValue: '4096' }, 405],
  ['ServiceBus/namespaces/shop/topics/a/subscriptions/b', 'rules/$Default', { filterType: 'SqlFilter' }, 200],
])('%s comes with %s', async (path, child, properties, deletion) => {
  const { send, target } = await existing(path);
  expect((await send('GET', `${target}/${child}`)).body.properties).toMatchObject(properties);
  expect((await send('DELETE', `${target}/${child}`)).status).toBe(deletion);
});

test('a plain create brings a deleted workspace back, unless it was deleted by force', async () => {
  const { send, target, write, read } = await existing('OperationalInsights/workspaces/logs');
  const { customerId } = (await read()).properties;
  await send('DELETE', target);
  expect(await write('PUT', { location: 'northeurope' })).toBe('409 Conflict');
  await write('PUT', having({ retentionInDays: 60 }));
  expect((await read()).properties).toMatchObject({ customerId, retentionInDays: 60 });

  await send('DELETE', `${target}?api-version=2025-02-01&force=true`);
  await write('PUT', HERE);
  expect((await read()).properties.customerId).not.toBe(customerId);
});

test('a zone group that never existed reads as an empty object too, at an old API version', async () => {
  const { send, target } = await existing('Network/privateEndpoints/blobs');
  const read = (version: string) => send('GET', `${target}/privateDnsZoneGroups/zones?api-version=${version}`);
  expect([await read('2021-08-01'), await read('2024-01-01')]).toMatchObject([
    { status: 200, body: {} },
    { status: 404 },
  ]);
});

test('a rule is 404 for a while after it has changed', async () => {
  const { emulator, send, target } = await existing('ServiceBus/namespaces/shop/topics/a/subscriptions/b', HERE, {
    operationMs: FOREVER,
  });
  const rule = `${target}/rules/$Default`;
  expect((await send('PUT', rule, { properties: { sqlFilter: { sqlExpression: 'a = 1' } } })).status).toBe(200);
  expect((await send('GET', rule)).status).toBe(404);
  expect(emulator.stored(rule)).toHaveProperty('properties.sqlFilter.sqlExpression', 'a = 1');
});
