import { expect, test } from '@jest/globals';
import type { Owners } from '../../src/external/client.js';
import { ACCOUNT, GROUP, HERE, refusal, SERVER, startAzure, VAULT, WIDGET } from '../external/support/azure.js';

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
  ['Microsoft.Network/dnsZones', 'A/@'],
  ['Microsoft.Network/dnsZones', 'NS/sub'],
  ['Microsoft.KeyVault/vaults', 'secrets/payroll'],
  ['Microsoft.Kusto/clusters', 'databases/events'],
  [WIDGET, 'parts/wheel'],
])('a %s is not deleted with its %s, unless deleteContents says so', async (type, child) => {
  const azure = await startAzure();
  const parent = await azure.settled(type, HERE, { externalName: 'otters' });
  azure.emulator.put(`${parent.pin?.resourceId}/${child}`, {});
  expect(await parent.with({ deleting: true }).error()).toMatch(new RegExp(`holds ${child}\\..*deleteContents`));
  expect(azure.sent('DELETE')).toEqual([]);
  await parent.with({ arm: { deleteContents: true } }).delete();
  expect(azure.contents()).toEqual([]);
});

test.each([
  ['Microsoft.Network/dnsZones', 'NS/@', {}],
  ['Microsoft.Network/dnsZones', 'SOA/@', {}],
  [SERVER, 'databases/azure_sys', {}],
  [SERVER, 'firewallRules/office', {}],
  [SERVER, 'backups/nightly', {}],
  ['Microsoft.Sql/servers', 'databases/master', {}],
  ['Microsoft.Sql/servers', 'restorableDroppedDatabases/orders', {}],
  ['Microsoft.OperationalInsights/workspaces', 'tables/Usage', { properties: { schema: { tableType: 'Microsoft' } } }],
  ['Microsoft.Kusto/clusters', 'principalAssignments/admin', {}],
  [WIDGET, 'authorizationRules/Root', {}],
  [WIDGET, 'revisions/first', {}],
  [WIDGET, 'firmware/default', {}],
])('a %s is not kept by its %s', async (type, child, body) => {
  const azure = await startAzure();
  const parent = await azure.settled(type);
  azure.emulator.put(`${parent.id}/${child}`, body);
  await parent.delete();
  expect(azure.contents()).toEqual([]);
});

test('contents are found below a child that is none', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  for (const child of ['services/default', 'services/default/tables/orders'])
    azure.emulator.put(`${widget.id}/${child}`, {});
  expect(await widget.with({ deleting: true }).error()).toContain('holds services/default/tables/orders. ');
});

test("a built-in database that can hold users' tables keeps its server", async () => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER);
  azure.emulator.put(`${server.id}/databases/postgres`, {});
  expect(await server.with({ deleting: true }).error()).toMatch(
    /holds databases\/postgres \(built in.*\. To delete it/,
  );
  expect(azure.sent('DELETE')).toEqual([]);
});

test.each([
  ['firewallRules/office', 'stays', true],
  ['firewallRules/office', 'is being deleted', false],
  ['databases/orders', 'is being deleted', true],
  ['configurations/work_mem', 'stays', false],
  ['providers/Microsoft.Authorization/roleAssignments/reader', 'stays', false],
])("a server's %s, whose object %s, keeps it: %s", async (child, fate, keeps) => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER);
  const id = `${server.id}/${child}`.toLowerCase();
  const otherOwners: Owners = {
    of: () => undefined,
    below: (_top, where) => (where!(id, fate !== 'stays') ? ['shop/child'] : []),
  };
  const { error = '' } = await server.with({ deleting: true, otherOwners }).pass();
  expect([error.includes('holds shop/child. '), azure.sent('DELETE').length]).toEqual([keeps, keeps ? 0 : 1]);
});

test.each([
  ['Microsoft.Network/dnsZones', '', { properties: { numberOfRecordSets: 3 } }, '1 record sets'],
  [
    'Microsoft.ContainerRegistry/registries',
    '/listUsages',
    { value: [{ name: 'Size', currentValue: 512 }] },
    '512 bytes',
  ],
])('a %s is kept while ARM shows it in use', async (type, at, body, amount) => {
  const azure = await startAzure();
  const resource = await azure.settled(type);
  const reply = { status: 200, body: { id: resource.id, ...body } };
  const usage = azure.emulator.inject({ method: 'GET', path: new RegExp(`/otter${at}$`), reply, times: Infinity });
  expect(await resource.with({ deleting: true }).error()).toContain(`holds ${amount}. `);
  usage.clear();
  await resource.delete();
  expect(azure.contents()).toEqual([]);
});

test("a type's children are asked of the tenant where the subscription refuses, and never guessed", async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  azure.emulator.put(`${widget.id}/parts/wheel`, {});
  const refused = { times: Infinity, ...refusal(403, 'AuthorizationFailed') };
  azure.emulator.inject({ path: /^\/subscriptions\/[^/]+\/providers\/Microsoft.Example$/i, ...refused });
  const atTenant = azure.emulator.inject({ path: /^\/providers\/Microsoft.Example$/i, ...refused });
  expect(await widget.with({ deleting: true }).error()).toContain('cannot tell whether it is empty');
  atTenant.clear();
  expect(await widget.error()).toContain('holds parts/wheel');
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

test.each([
  ['Failed', refusal(409, 'StorageAccountIsNotProvisioned'), 1],
  ['Succeeded', refusal(409, 'StorageAccountIsNotProvisioned'), 0],
  ['Failed', refusal(503, 'ServiceUnavailable'), 0],
  ['Failed', refusal(400, 'AccountIsDisabled'), 0],
])('a %s account whose containers answer %j gets %i DELETE', async (state, fault, deletes) => {
  const azure = await startAzure();
  const account = await azure.settled(ACCOUNT);
  azure.emulator.change(account.id, ({ properties }) => (properties.provisioningState = state));
  azure.emulator.inject({ path: /\/containers$/, times: Infinity, ...fault });
  await account.with({ deleting: true }).pass();
  expect(azure.sent('DELETE')).toHaveLength(deletes);
});

test('a type that is known to have no contents is deleted with no list', async () => {
  const azure = await startAzure();
  const identity = await azure.settled('Microsoft.ManagedIdentity/userAssignedIdentities');
  await identity.delete();
  expect(new Set(azure.emulator.requests.map(({ path }) => path))).toEqual(new Set([identity.id]));
});

test.each([
  ['Microsoft.ServiceBus/namespaces', 'queues', { messageCount: 7 }, '7 messages'],
  [ACCOUNT, 'fileServices/shares', { shareUsageBytes: 7 }, '7 bytes'],
])("a %s's %s are kept while ARM counts something in them", async (type, children, properties, amount) => {
  const azure = await startAzure();
  const parent = await azure.settled(type, HERE, { externalName: 'otters' });
  const leaf = await azure.settled(`${type}/${children}`, {}, { placement: { parentId: parent.pin!.resourceId } });
  azure.emulator.change(leaf.pin!.resourceId, (body) => (body.properties = { ...body.properties, ...properties }));
  expect(await leaf.with({ deleting: true }).error()).toContain(`holds ${amount}. `);
  expect(azure.sent('DELETE')).toEqual([]);
});

test('a secret, which ARM cannot delete, goes with its vault once its own object has been deleted', async () => {
  const azure = await startAzure();
  const vault = await azure.settled(VAULT);
  const secret = azure
    .object(`${VAULT}/secrets`, { properties: { value: 'x' } })
    .with({ placement: { parentId: vault.id } });
  await secret.settle();
  expect(await vault.with({ deleting: true }).error()).toContain('holds secrets/otter');
  await secret.delete();
  await vault.delete();
  expect(azure.contents()).toEqual([]);
});
