import { describe, expect, jest, test } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { FOREVER, HERE, startRig, verdict } from './rig.js';

describe('operation URLs', () => {
  test('are long, on the same origin, and come with Retry-After', async () => {
    const { emulator, send, id } = await startRig({ operationMs: FOREVER, retryAfterSeconds: 17 });

    const { headers } = await send('PUT', id('DBforPostgreSQL/flexibleServers/orders'), HERE);
    const status = await send('GET', String(headers['azure-asyncoperation']));
    const result = await send('GET', String(headers.location));

    expect(new URL(String(headers.location)).origin).toBe(emulator.url);
    expect(headers.location?.length).toBeGreaterThan(3000);
    expect(headers['retry-after']).toBe('17');
    expect(status).toMatchObject({ status: 200, body: { status: 'InProgress' }, headers: { 'retry-after': '17' } });
    expect(result).toMatchObject({ status: 202, body: '', headers: { location: headers.location } });
  });

  test('stop working when their signature is cut short', async () => {
    const { send, group } = await startRig();

    const { headers } = await send('DELETE', group);

    expect(verdict(await send('GET', String(headers.location).slice(0, -1)))).toBe('400 InvalidOperationSignature');
  });

  test.each([
    [1, 200],
    [3, 404],
  ])('%i hours after the work has ended, answer %i', async (hours, status) => {
    const { send, group } = await startRig({ tokenLifetimeSeconds: 86_400 });
    const { headers } = await send('DELETE', group);

    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + hours * 3_600_000);
    const answer = await send('GET', String(headers.location)).finally(() => clock.mockRestore());

    expect(answer.status).toBe(status);
  });

  test('answer 404 once expired, while the work completes', async () => {
    const { emulator, send, group } = await startRig({ operationMs: 200 });
    const { headers } = await send('DELETE', group);

    emulator.expireOperations();

    expect((await send('GET', String(headers.location))).status).toBe(404);
    await eventually(() => expect(emulator.ids()).toEqual([]));
  });
});

describe('a resource group', () => {
  test('is created at once, if its name is valid', async () => {
    const { send, subscription } = await startRig({ operationMs: FOREVER });

    const created = await send('PUT', `${subscription}/resourceGroups/new`, HERE);

    expect(created).toMatchObject({ status: 201, body: { properties: { provisioningState: 'Succeeded' } } });
    expect(verdict(await send('PUT', `${subscription}/resourceGroups/new.`, HERE))).toBe('400 InvalidResourceGroup');
  });

  test('reads as Deleting, and takes no writes, while it is deleted', async () => {
    const { send, group, id } = await startRig({ operationMs: FOREVER });

    const { status, headers } = await send('DELETE', group);

    expect(status).toBe(202);
    expect((await send('GET', group)).body.properties).toEqual({ provisioningState: 'Deleting' });
    expect((await send('DELETE', group)).headers.location).toBe(headers.location);
    expect(verdict(await send('PUT', id('Example/widgets/w'), {}))).toBe('409 ResourceGroupBeingDeleted');
  });

  test('takes all that it holds with it, even a creation that is under way', async () => {
    const { emulator, send, finish, group, id } = await startRig();
    emulator.put(id('Network/virtualNetworks/net'), { ...HERE, properties: { subnets: [{ name: 'a' }] } });
    emulator.inject({ method: 'PUT', operationMs: FOREVER });
    await send('PUT', id('Storage/storageAccounts/files'), HERE);

    expect((await finish(await send('DELETE', group))).status).toBe(200);

    expect(emulator.ids()).toEqual([]);
    expect(verdict(await send('DELETE', group))).toBe('404 ResourceGroupNotFound');
  });
});

test.each(['virtualNetworks', 'networkSecurityGroups', 'routeTables', 'loadBalancers', 'publicIPAddresses'])(
  '%s are Updating until their Azure-AsyncOperation succeeds',
  async (type) => {
    const { emulator, send, finish, id } = await startRig();
    const path = id(`Network/${type}/n`);

    for (const status of [201, 200]) {
      const answer = await send('PUT', path, HERE);
      expect(answer).toMatchObject({ status, body: { properties: { provisioningState: 'Updating' } } });
      expect((await finish(answer, 'azure-asyncoperation')).body.status).toBe('Succeeded');
      expect(emulator.get(path)?.properties).toMatchObject({ provisioningState: 'Succeeded' });
    }
    expect((await finish(await send('DELETE', path))).body.status).toBe('Succeeded');
    expect(emulator.get(path)).toBeUndefined();
  },
);

test('a key vault answers 200 to a create, and only its state tells when it is done', async () => {
  const { send, id } = await startRig();

  const { status, headers, body } = await send('PUT', id('KeyVault/vaults/keys'), HERE);

  expect([status, body.properties['provisioningState']]).toEqual([200, 'RegisteringDns']);
  expect(Object.keys(headers).join()).not.toMatch(/location|asyncoperation|retry-after/);
  expect((await send('GET', id('KeyVault/vaults/keys'))).body.properties['provisioningState']).toBe('Succeeded');
});

test('an identity is finished at once, with a relative Location and IDs that stay', async () => {
  const { emulator, send, id } = await startRig({ operationMs: FOREVER });
  const path = id('ManagedIdentity/userAssignedIdentities/app');

  const { status, headers, body } = await send('PUT', path, HERE);

  expect([status, headers.location]).toEqual([201, path]);
  expect(body.properties).toEqual({
    tenantId: emulator.credentials.tenantId,
    principalId: expect.any(String),
    clientId: expect.any(String),
  });
  expect((await send('PUT', path, HERE)).body.properties).toEqual(body.properties);
});

test('a list action can be an operation itself, with its result behind Location', async () => {
  const { emulator, send, finish, id } = await startRig();
  const keyring = id('Example/keyrings/ring');
  emulator.put(keyring, HERE);

  const answer = await send('POST', `${keyring}/listKeys`);

  expect(answer).toMatchObject({ status: 202, body: '' });
  expect((await finish(answer, 'location')).body).toEqual(emulator.stored(keyring)?.['keys']);
  expect(verdict(await send('POST', `${keyring}/listOthers`))).toBe('404 ActionNotFound');
});
