import { expect, test } from '@jest/globals';
import { FOREVER, HERE, startRig, verdict } from './rig.js';

const FILES = 'Storage/storageAccounts/files';

test('an account answers a create with an empty 202, and an update with 200', async () => {
  const { send, finish, id } = await startRig();

  const created = await send('PUT', id(FILES), { ...HERE, sku: { name: 'Standard_LRS' } });

  expect(created).toMatchObject({ status: 202, body: '' });
  expect((await finish(created, 'location')).body).toMatchObject({
    sku: { tier: 'Standard' },
    properties: { provisioningState: 'Succeeded', primaryEndpoints: { blob: 'https://files.blob.core.windows.net/' } },
  });
  expect((await send('PUT', id(FILES), HERE)).status).toBe(200);
});

test('a new account is visible early, but gives no keys and takes no write', async () => {
  const { send, id } = await startRig({ operationMs: FOREVER });

  await send('PUT', id(FILES), HERE);

  expect((await send('GET', id(FILES))).body.properties['provisioningState']).toBe('ResolvingDns');
  expect(verdict(await send('POST', id(`${FILES}/listKeys`)))).toBe('409 StorageAccountIsNotProvisioned');
  expect(verdict(await send('PUT', id(FILES), HERE))).toBe('409 StorageAccountOperationInProgress');
});

test('keys are never in a GET, survive an update, and change one at a time', async () => {
  const { emulator, send, id } = await startRig();
  const listKeys = async () => (await send('POST', id(`${FILES}/listKeys`))).body['keys'] as { value: string }[];
  emulator.put(id(FILES), HERE);
  const [first, second] = await listKeys();

  const updated = await send('PUT', id(FILES), HERE);
  await send('POST', id(`${FILES}/regenerateKey`), { keyName: 'key2' });

  expect(JSON.stringify(updated.body)).not.toContain(first?.value);
  expect(await listKeys()).toEqual([first, { ...second, value: expect.not.stringContaining(second!.value) }]);
});

test("an account's name must be valid, and free in every subscription", async () => {
  const { emulator, send, subscription, id } = await startRig({ subscriptions: ['second'] });
  emulator.put('/subscriptions/second/resourceGroups/g', HERE);
  emulator.put(`/subscriptions/second/resourceGroups/g/providers/Microsoft.${FILES}`, HERE);
  const check = `${subscription}/providers/Microsoft.Storage/checkNameAvailability`;
  const ask = async (name: string) =>
    (await send('POST', check, { name, type: 'Microsoft.Storage/storageAccounts' })).body;

  expect(verdict(await send('PUT', id(FILES), HERE))).toBe('409 StorageAccountAlreadyTaken');
  expect(verdict(await send('PUT', id(`${FILES}-2`), HERE))).toBe('400 AccountNameInvalid');
  expect(await ask('files')).toMatchObject({ nameAvailable: false, reason: 'AlreadyExists' });
  expect(await ask('files-2')).toMatchObject({ nameAvailable: false, reason: 'Invalid' });
  expect(await ask('files2')).toEqual({ nameAvailable: true });
});

test('the blob service comes with the account, and can be changed but neither created nor deleted', async () => {
  const { emulator, send, group, id } = await startRig();
  const service = id(`${FILES}/blobServices/default`);
  emulator.put(id(FILES), HERE);

  expect((await send('GET', service)).status).toBe(200);
  expect((await send('PUT', service, { properties: { isVersioningEnabled: true } })).status).toBe(200);
  expect((await send('DELETE', service)).status).toBe(405);
  expect((await send('PUT', id(`${FILES}/blobServices/other`), {})).status).toBe(400);
  expect(emulator.get(service)?.properties).toMatchObject({ isVersioningEnabled: true });
  expect(emulator.ids()).toEqual([group, id(FILES)]);
});

test('a container sits under the blob service, and goes with its account', async () => {
  const { emulator, send, id } = await startRig();
  const container = id(`${FILES}/blobServices/default/containers/logs`);
  emulator.put(id(FILES), HERE);
  expect(verdict(await send('GET', container))).toBe('404 ContainerNotFound');
  expect((await send('PUT', `${container}_2`, {})).status).toBe(400);

  expect(await send('PUT', container, {})).toMatchObject({
    status: 201,
    body: { properties: { publicAccess: 'None' } },
  });
  await send('DELETE', id(FILES));

  expect(verdict(await send('GET', container))).toBe('404 ParentResourceNotFound');
});
