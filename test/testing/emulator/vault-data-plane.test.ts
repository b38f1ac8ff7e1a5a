import { expect, test } from '@jest/globals';
import { credentialFor, FOREVER, HERE, startRig, verdict } from './rig.js';

async function start(properties = {}, operationMs = 0) {
  const rig = await startRig({ operationMs });
  const vault = rig.id('KeyVault/vaults/shop');
  const secret = `${vault}/secrets/db`;
  rig.emulator.put(vault, { ...HERE, properties });
  const put = async (value: string) => verdict(await rig.send('PUT', secret, { properties: { value } }));
  await put('first');
  const { token } = await credentialFor(rig.emulator).getToken('https://vault.azure.net/.default');
  const uri = String(rig.emulator.get(vault)?.properties.vaultUri);
  const ask = (method: string, path: string) =>
    rig.send(method, `${uri}${path}?api-version=7.4`, undefined, { authorization: `Bearer ${token}` });
  return { ...rig, vault, secret, uri, put, ask };
}

test('a secret is read at its URI, with a token for vaults and no other', async () => {
  const { emulator, send, secret, uri, put, ask } = await start();
  await put('second');
  const { secretUri, secretUriWithVersion } = emulator.get(secret)!.properties;
  expect(secretUri).toBe(`${uri}secrets/db`);
  expect((await ask('GET', 'secrets/db')).body).toMatchObject({ value: 'second', id: secretUriWithVersion });

  const refused = await send('GET', `${uri}secrets/db?api-version=7.4`);
  expect(verdict(refused)).toBe('401 Unauthorized');
  expect(refused.headers['www-authenticate']).toContain('resource="https://vault.azure.net"');
});

test('a deleted secret holds its name until it is recovered or purged', async () => {
  const { emulator, send, vault, secret, put, ask } = await start();
  expect(verdict(await ask('DELETE', 'secrets/db'))).toBe('200');
  expect(verdict(await ask('DELETE', 'secrets/db'))).toBe('404 SecretNotFound');
  expect((await send('GET', secret)).status).toBe(404);
  await send('PUT', vault, HERE);
  expect(await put('again')).toBe('409 Conflict');
  expect(JSON.stringify([(await ask('GET', 'deletedsecrets/db')).body, emulator.get(vault)])).not.toContain('first');

  expect(verdict(await ask('POST', 'deletedsecrets/db/recover'))).toBe('200');
  expect((await ask('GET', 'secrets/db')).body).toHaveProperty('value', 'first');

  await ask('DELETE', 'secrets/db');
  expect(verdict(await ask('DELETE', 'deletedsecrets/db'))).toBe('204');
  expect(await put('again')).toBe('200');
});

test.each([
  ['while the deletion runs', {}, FOREVER, '409 Conflict'],
  ['under purge protection', { enablePurgeProtection: true }, 0, '403 Forbidden'],
])('a purge is refused %s', async (_when, properties, operationMs, expected) => {
  const { ask } = await start(properties, operationMs);
  await ask('DELETE', 'secrets/db');
  expect(verdict(await ask('DELETE', 'deletedsecrets/db'))).toBe(expected);
});

test("a denial and the vault's firewall bar the data plane, and not ARM", async () => {
  const denied = await start();
  denied.emulator.deny({ action: 'Microsoft.KeyVault/vaults/secrets/delete' });
  expect((await denied.ask('DELETE', 'secrets/db')).body).toHaveProperty('error.innererror.code', 'ForbiddenByRbac');

  const closed = await start({ networkAcls: { defaultAction: 'Deny' } });
  expect(await closed.put('second')).toBe('200');
  expect((await closed.ask('GET', 'secrets/db')).body).toHaveProperty('error.innererror.code', 'ForbiddenByFirewall');
});
