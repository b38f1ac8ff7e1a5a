import { expect, test } from '@jest/globals';
import { ACCOUNT, GROUP, HERE, refusal, SERVER, startAzure, WIDGET } from '../external/support/azure.js';
import { owners } from '../external/support/driver.js';

async function inGroup() {
  const azure = await startAzure();
  const group = await azure.settled(GROUP, HERE, { placement: {} });
  return { azure, group, placement: { resourceGroupName: group.name } };
}

test('a group is kept while it holds a hand-made or an orphaned resource, even one that no list shows yet', async () => {
  const { azure, group, placement } = await inGroup();
  const byHand = `${group.pin?.resourceId}/providers/${SERVER}/heron`;
  azure.emulator.put(byHand, HERE);
  azure.emulator.lagLists(20 * 60_000);
  const { pin } = await azure.settled(ACCOUNT, HERE, { placement });
  expect(await group.with({ deleting: true }).error()).toContain(`holds ${ACCOUNT}/otter, ${SERVER}/heron`);

  azure.emulator.remove(byHand);
  expect(await group.error()).toContain(`holds ${ACCOUNT}/otter. `);
  expect(azure.sent('DELETE')).toEqual([]);
  azure.emulator.remove(pin!.resourceId);
  expect(await group.pass()).toMatchObject({ step: 'delete' });
});

test('a grant on a group does not keep it', async () => {
  const { azure, group, placement } = await inGroup();
  const grant = { properties: { principalId: crypto.randomUUID(), roleDefinitionName: 'Reader' } };
  await azure.settled('Microsoft.Authorization/roleAssignments', grant, { placement, externalName: undefined });
  await group.delete();
  expect(azure.contents()).toEqual([]);
});

test.each([
  [ACCOUNT, 'blobServices/default/containers/photos'],
  [ACCOUNT, 'queueServices/default/queues/jobs'],
  [SERVER, 'databases/orders'],
  ['Microsoft.Sql/servers', 'databases/orders'],
  ['Microsoft.DocumentDB/databaseAccounts', 'sqlDatabases/orders'],
  ['Microsoft.ServiceBus/namespaces', 'queues/jobs'],
])('a %s is not deleted with its %s, unless deleteContents says so', async (type, child) => {
  const azure = await startAzure();
  const parent = await azure.settled(type, HERE, { externalName: 'otters' });
  azure.emulator.put(`${parent.pin?.resourceId}/${child}`, {});
  expect(await parent.with({ deleting: true }).error()).toMatch(new RegExp(`holds ${child}\\..*deleteContents`));
  expect(azure.sent('DELETE')).toEqual([]);
  await parent.with({ arm: { deleteContents: true } }).delete();
  expect(azure.contents()).toEqual([]);
});

test("a server waits for another object's database, but not for its rules or for Azure's own databases", async () => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER);
  for (const child of ['databases/postgres', 'firewallRules/office']) azure.emulator.put(`${server.id}/${child}`, {});
  const rule = { [`${server.id}/firewallRules/office`]: 'shop/office' };
  server.with({ deleting: true, otherOwners: owners({ ...rule, [`${server.id}/databases/orders`]: 'shop/orders' }) });
  expect(await server.error()).toContain('holds shop/orders. ');
  await server.with({ otherOwners: owners(rule) }).delete();
  expect(azure.contents()).toEqual([]);
});

test('children that cannot be listed are not taken for none, unless the account can have none', async () => {
  const azure = await startAzure();
  const account = await azure.settled(ACCOUNT);
  azure.emulator.inject({ path: /\/shares$/, ...refusal(400, 'AccountIsDisabled') });
  expect(await account.with({ deleting: true }).error()).toMatch(/cannot tell whether it is empty.*AccountIsDisabled/);
  azure.emulator.inject({ path: /\/shares$/, times: Infinity, ...refusal(400, 'FeatureNotSupportedForAccount') });
  await account.delete();
  expect(azure.contents()).toEqual([]);
});

test('after a create that failed, what can be seen keeps the resource, and so does what cannot be asked', async () => {
  const azure = await startAzure();
  const account = await azure.settled(ACCOUNT);
  azure.emulator.put(`${account.id}/blobServices/default/containers/photos`, {});
  account.with({ state: { failedCreate: true }, deleting: true });
  expect(await account.error()).toContain('holds blobServices/default/containers/photos');
  azure.emulator.inject({ path: /\/containers(\/photos)?$/, times: Infinity, ...refusal(400, 'AccountIsDisabled') });
  expect(await account.error()).toContain('AccountIsDisabled');
  expect(azure.sent('DELETE')).toEqual([]);
});

test('a type with no children that hold data is deleted with no list', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  await widget.delete();
  expect(new Set(azure.emulator.requests.map(({ path }) => path))).toEqual(new Set([widget.id]));
});
