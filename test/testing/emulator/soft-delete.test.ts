import { expect, test } from '@jest/globals';
import { HERE, startRig, verdict } from './rig.js';

const VAULT = 'KeyVault/vaults/keys';
const RECOVER = { createMode: 'recover' };
const RESTORE = { restore: true };

test.each([
  [VAULT, 'deletedVaults', 'vaultId', RECOVER, 'POST', 'ConflictError'],
  ['KeyVault/managedHSMs/keys', 'deletedManagedHSMs', 'mhsmId', RECOVER, 'POST', 'ConflictError'],
  [
    'AppConfiguration/configurationStores/keys',
    'deletedConfigurationStores',
    'configurationStoreId',
    { createMode: 'Recover' },
    'POST',
    'NameUnavailable',
  ],
  [
    'ApiManagement/service/keys',
    'deletedservices',
    'serviceId',
    RESTORE,
    'DELETE',
    'ServiceAlreadyExistsInSoftDeletedState',
  ],
  [
    'CognitiveServices/accounts/keys',
    'resourceGroups/shop/deletedAccounts',
    undefined,
    RESTORE,
    'DELETE',
    'FlagMustBeSetForRestore',
  ],
])('%s holds its name until it is recovered or purged', async (path, records, formerId, recovery, method, code) => {
  const { send, emulator, subscription, id } = await startRig();
  const record = `${subscription}/providers/Microsoft.${path.split('/')[0]}/locations/westeurope/${records}/keys`;
  await send('PUT', id(path), { ...HERE, tags: { age: 'old' } });
  await send('DELETE', id(path));

  expect(verdict(await send('PUT', id(path), HERE))).toBe(`409 ${code}`);
  expect((await send('GET', record)).body).toMatchObject({
    id: record,
    properties: formerId ? { [formerId]: id(path) } : {},
  });

  await send('PUT', id(path), { ...HERE, tags: { age: 'new' }, properties: recovery });
  expect(emulator.get(id(path))?.tags).toEqual({ age: 'old' });
  expect((await send('GET', record)).status).toBe(404);

  emulator.remove(id(path), { soft: true });
  expect(verdict(await send(method, method === 'POST' ? `${record}/purge` : record))).toBe('202');
  expect(verdict(await send('PUT', id(path), { ...HERE, properties: recovery }))).toBe('400 BadRequest');
  expect((await send('PUT', id(path), HERE)).status).toBeLessThan(300);
});

test('a vault outlives its group, and comes back only there, with its secrets', async () => {
  const { send, emulator, subscription, group, id } = await startRig();
  const elsewhere = id(VAULT).replace('/shop/', '/yard/');
  emulator.put(`${subscription}/resourceGroups/yard`, HERE);
  emulator.put(id(VAULT), HERE);
  emulator.put(id(`${VAULT}/secrets/s`), { properties: { value: 'kept' } });
  await send('DELETE', group);

  expect(emulator.softDeleted()).toEqual([id(VAULT)]);
  expect((await send('GET', `${subscription}/providers/Microsoft.KeyVault/deletedVaults`)).body.value).toHaveLength(1);
  expect(verdict(await send('PUT', elsewhere, HERE))).toBe('409 ConflictError');
  expect(verdict(await send('PUT', elsewhere, { ...HERE, properties: RECOVER }))).toBe('400 BadRequest');

  emulator.put(group, HERE);
  await send('PUT', id(VAULT), { ...HERE, properties: RECOVER });
  expect(emulator.stored(id(`${VAULT}/secrets/s`))?.properties.value).toBe('kept');
});

test('purge protection cannot be undone, and stops a purge', async () => {
  const { send, emulator, subscription, id } = await startRig();
  emulator.put(id(VAULT), { ...HERE, properties: { enablePurgeProtection: true } });

  expect((await send('PUT', id(VAULT), { ...HERE, properties: { enablePurgeProtection: false } })).status).toBe(400);
  await send('PUT', id(VAULT), HERE);
  await send('DELETE', id(VAULT));

  const record = `${subscription}/providers/Microsoft.KeyVault/locations/westeurope/deletedVaults/keys`;
  expect(verdict(await send('POST', `${record}/purge`))).toBe('405 MethodNotAllowed');
});
