import { describe, expect, test } from '@jest/globals';
import { HERE, startRig, verdict } from './rig.js';

const VAULT = 'KeyVault/vaults/keys';

describe('a GET does not echo the PUT', () => {
  test.each([
    [VAULT, 'West Europe', 'westeurope'],
    ['DBforPostgreSQL/flexibleServers/orders', 'westus2', 'West US 2'],
  ])('%s turns the location "%s" into "%s"', async (path, location, shown) => {
    const { send, id } = await startRig();

    await send('PUT', id(path), { location });

    expect((await send('GET', id(path))).body.location).toBe(shown);
  });

  test('some types respell their ID', async () => {
    const { send, id } = await startRig();
    const identity = id('ManagedIdentity/userAssignedIdentities/app');

    expect((await send('PUT', identity, HERE)).body.id).toBe(identity.replace('resourceGroups', 'resourcegroups'));
  });

  test('defaults are added, and a value may be overruled', async () => {
    const { send, id } = await startRig();

    const { body } = await send('PUT', id(VAULT), { ...HERE, properties: { enableSoftDelete: false } });

    expect(body.properties).toMatchObject({ enableSoftDelete: true, softDeleteRetentionInDays: 90 });
  });

  test('a blanked secret reads as empty, and sending that back destroys it', async () => {
    const { emulator, send, id } = await startRig();
    const keyring = id('Example/keyrings/ring');

    const { body } = await send('PUT', keyring, { ...HERE, properties: { passphrase: 'open' } });
    expect(body.properties['passphrase']).toBe('');
    expect(emulator.stored(keyring)?.properties['passphrase']).toBe('open');

    await send('PUT', keyring, body);
    expect(emulator.stored(keyring)?.properties['passphrase']).toBe('');
  });

  test('a blanked map keeps its keys', async () => {
    const { send, id } = await startRig();
    const properties = { configurationProtectedSettings: { token: 'secret' } };

    const { body } = await send('PUT', id('KubernetesConfiguration/extensions/flux'), { properties });

    expect(body.properties['configurationProtectedSettings']).toEqual({ token: '' });
  });

  test('a system-assigned identity gets a principal that stays', async () => {
    const { send, id } = await startRig();
    const put = () => send('PUT', id('Example/widgets/w'), { identity: { type: 'SystemAssigned' } });

    const { identity } = (await put()).body;

    expect(identity).toMatchObject({ principalId: expect.any(String) });
    expect((await put()).body['identity']).toEqual(identity);
  });
});

describe('PUT', () => {
  test('replaces: what is omitted or null returns to its default, or goes', async () => {
    const { emulator, send, id } = await startRig();
    const properties = { accessPolicies: [{ objectId: 'a' }], publicNetworkAccess: 'Disabled', extra: 1 };
    emulator.put(id(VAULT), { ...HERE, tags: { team: 'shop' }, properties });

    const { body } = await send('PUT', id(VAULT), { ...HERE, properties: { publicNetworkAccess: null } });

    expect(body.tags).toEqual({});
    expect(body.properties).toMatchObject({ accessPolicies: [], publicNetworkAccess: 'Enabled' });
    expect(body.properties).not.toHaveProperty('extra');
  });

  test('needs a location, which may be respelled but not changed', async () => {
    const { emulator, send, group, id } = await startRig();
    expect(verdict(await send('PUT', id(VAULT), {}))).toBe('400 LocationRequired');
    emulator.put(id(VAULT), HERE);

    expect(verdict(await send('PUT', id(VAULT), { location: 'West Europe' }))).toBe('200');
    expect(verdict(await send('PUT', id(VAULT), { location: 'eastus' }))).toBe('409 InvalidResourceLocation');
    expect(verdict(await send('PUT', group, { location: 'eastus' }))).toBe('409 InvalidResourceGroupLocation');
  });

  test("refuses a provisioningState that is not the server's", async () => {
    const { send, group } = await startRig();
    const put = (provisioningState: string) => send('PUT', group, { ...HERE, properties: { provisioningState } });

    expect((await put('Succeeded')).status).toBe(200);
    expect((await put('Failed')).status).toBe(400);
  });
});

describe('PATCH', () => {
  test('merges properties, replaces tags whole, and leaves the rest', async () => {
    const { emulator, send, id } = await startRig();
    const widget = id('Example/widgets/w');
    emulator.put(widget, { ...HERE, tags: { a: '1' }, properties: { kept: 1, gone: 2, deep: { x: 1 } } });

    const { status, body } = await send('PATCH', widget, {
      tags: { b: '2' },
      properties: { gone: null, deep: { y: 2 } },
    });

    expect([status, body.location, body.tags]).toEqual([200, 'westeurope', { b: '2' }]);
    expect(body.properties).toEqual({ kept: 1, deep: { x: 1, y: 2 }, provisioningState: 'Succeeded' });
  });

  test('never creates', async () => {
    const { send, id } = await startRig();

    expect(verdict(await send('PATCH', id(VAULT), HERE))).toBe('404 ResourceNotFound');
  });
});
