import { expect, test } from '@jest/globals';
import type { JsonObject } from '../../src/json/value.js';
import { HERE, startAzure } from './support/azure.js';

const ACCOUNT = 'Microsoft.DocumentDB/databaseAccounts';

/** A Cosmos DB database that was created with `options`, and the child in which Azure then shows them as `resource`. */
async function databaseWith(options: JsonObject, resource: JsonObject) {
  const azure = await startAzure();
  const parentId = azure.idOf(ACCOUNT, 'shop');
  azure.emulator.put(parentId, HERE);
  const body = { properties: { resource: { id: 'orders' }, options } };
  const database = azure.object(`${ACCOUNT}/sqlDatabases`, body, 'orders').with({ placement: { parentId } });
  await database.until(() => azure.sent('PUT').length > 0);
  const child = `${parentId}/sqlDatabases/orders/throughputSettings/default`;
  azure.emulator.put(child, { properties: { resource } });
  await database.settle();
  const updates = () =>
    azure
      .sent('PUT', 'PATCH')
      .slice(1)
      .map((request) => [request.path, request.body]);
  return { azure, database, child, updates };
}

test('an edit of the throughput goes to the child that holds it', async () => {
  const { database, child, updates } = await databaseWith({ throughput: 400 }, { throughput: 400 });
  expect(updates()).toEqual([]);
  await database.set('properties.options.throughput', 800).settle();
  expect(updates()).toEqual([[child, { properties: { resource: { throughput: 800 } } }]]);
});

test('an autoscale maximum that someone changed is put back, without the throughput that it idles at', async () => {
  const autoscaleSettings = { maxThroughput: 4000 };
  const { azure, database, child, updates } = await databaseWith(
    { autoscaleSettings },
    { throughput: 400, autoscaleSettings },
  );
  azure.emulator.put(child, {
    properties: { resource: { throughput: 900, autoscaleSettings: { maxThroughput: 9000 } } },
  });
  await database.settle();
  expect(updates()).toEqual([[child, { properties: { resource: { autoscaleSettings } } }]]);
});
