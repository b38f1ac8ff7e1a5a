import { expect, test } from '@jest/globals';
import { ResourceManagementClient } from '@azure/arm-resources';
import { StorageManagementClient } from '@azure/arm-storage';
import { credentialFor, HERE, startRig } from './rig.js';

const QUICKLY = { updateIntervalInMs: 10 };
const ACCOUNT = { ...HERE, kind: 'StorageV2', sku: { name: 'Standard_LRS' } };

async function startClients() {
  const rig = await startRig({ operationMs: 50, retryAfterSeconds: 0, pageSize: 2 });
  const { url, ca, credentials } = rig.emulator;
  const args = [
    credentialFor(rig.emulator),
    credentials.subscriptionId,
    { endpoint: url, tlsOptions: { ca } },
  ] as const;
  return { ...rig, resources: new ResourceManagementClient(...args), storage: new StorageManagementClient(...args) };
}

async function namesIn(items: AsyncIterable<{ name?: string }>): Promise<unknown[]> {
  const names = [];
  for await (const { name } of items) names.push(name);
  return names;
}

test('@azure/arm-resources creates, lists and deletes resource groups', async () => {
  const { resources, emulator, group } = await startClients();
  const names = ['a', 'b', 'c', 'd'];

  for (const name of names) await resources.resourceGroups.createOrUpdate(name, HERE);
  expect(await namesIn(resources.resourceGroups.list())).toEqual([...names, 'shop']);

  await Promise.all(names.map((name) => resources.resourceGroups.delete(name, QUICKLY).pollUntilDone()));
  expect(emulator.ids()).toEqual([group]);
});

test('@azure/arm-resources follows each operation pattern to its end', async () => {
  const { resources, emulator, group, id } = await startClients();
  const ids = [
    id('DBforPostgreSQL/flexibleServers/orders'),
    id('KeyVault/vaults/keys'),
    id('Network/virtualNetworks/net'),
    id('Storage/storageAccounts/files'),
  ];

  for (const each of ids) {
    const created = await resources.resources.createOrUpdateById(each, '2024-01-01', HERE, QUICKLY);
    expect(created.properties?.provisioningState ?? created.properties?.state).toMatch(/^(Succeeded|Ready)$/);
  }
  expect(await namesIn(resources.resources.listByResourceGroup('shop'))).toEqual(['orders', 'keys', 'net', 'files']);

  for (const each of ids) await resources.resources.deleteById(each, '2024-01-01', QUICKLY);
  expect(emulator.ids()).toEqual([group]);
});

test('@azure/arm-resources reports a failed operation', async () => {
  const { resources, emulator, id } = await startClients();
  emulator.inject({ failOperation: { code: 'QuotaExceeded', message: 'No room.' } });

  const poller = resources.resources.createOrUpdateById(id('Network/virtualNetworks/net'), '2024-01-01', HERE, QUICKLY);

  await expect(poller.pollUntilDone()).rejects.toThrow(/QuotaExceeded/);
});

test('@azure/arm-storage creates, lists and deletes accounts and containers, and reads keys', async () => {
  const { storage, emulator, group } = await startClients();
  const names = ['aaa', 'bbb', 'ccc'];

  for (const name of names) {
    const account = await storage.storageAccounts.create('shop', name, ACCOUNT, QUICKLY);
    expect(account).toMatchObject({ name, provisioningState: 'Succeeded' });
    await storage.blobContainers.create('shop', 'aaa', name, {});
  }
  expect(await namesIn(storage.storageAccounts.list())).toEqual(names);
  expect(await namesIn(storage.blobContainers.list('shop', 'aaa'))).toEqual(names);
  expect((await storage.storageAccounts.listKeys('shop', 'aaa')).keys).toHaveLength(2);

  for (const name of names) await storage.storageAccounts.delete('shop', name);
  expect(emulator.ids()).toEqual([group]);
});
