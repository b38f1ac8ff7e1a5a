import { expect, test } from '@jest/globals';
import { credentialFor, HERE, SCOPE, startRig, verdict } from './rig.js';

const ACCOUNT = 'Storage/storageAccounts/files';
const NETWORK = 'Network/virtualNetworks/net';
const LOCKS = '/providers/Microsoft.Authorization/locks';

test('a lock binds what is under it, holds what is above it, and can itself be removed', async () => {
  const { send, emulator, group, id } = await startRig();
  const account = id(ACCOUNT);
  const lock = (scope: string, level: string) => send('PUT', `${scope}${LOCKS}/l`, { properties: { level } });
  emulator.put(account, HERE);

  await lock(account, 'CanNotDelete');
  expect(verdict(await send('DELETE', account))).toBe('409 ScopeLocked');
  expect(verdict(await send('DELETE', group))).toBe('409 ScopeLocked');
  expect(verdict(await send('PUT', account, HERE))).toBe('200');

  await lock(group, 'ReadOnly');
  expect(verdict(await send('PUT', account, HERE))).toBe('409 ScopeLocked');
  expect(verdict(await send('POST', `${account}/listKeys`))).toBe('409 ScopeLocked');
  expect((await send('GET', account + LOCKS)).body.value).toHaveLength(2);

  for (const scope of [account, group]) await send('DELETE', `${scope}${LOCKS}/l`);
  expect(verdict(await send('DELETE', account))).toBe('200');
});

test('a denial stops one action of one principal, in a deployment too', async () => {
  const { send, emulator, subscription, group, id } = await startRig({ unregistered: ['A.B'] });
  const { clientId } = emulator.credentials;
  const other = { clientId: 'other', clientSecret: 'secret' };
  emulator.addPrincipal(other);
  const { token } = await credentialFor(emulator, other).getToken(SCOPE);
  const listKeys = `${id(ACCOUNT)}/listKeys`;
  emulator.put(id(ACCOUNT), HERE);
  const denial = emulator.deny({ clientId, action: '*/action', scope: subscription });

  expect((await send('POST', listKeys)).body.error).toMatchObject({
    code: 'AuthorizationFailed',
    message: expect.stringContaining("'Microsoft.Storage/storageAccounts/listKeys/action'"),
  });
  expect((await send('POST', listKeys, {}, { authorization: `Bearer ${token}` })).status).toBe(200);
  expect((await send('GET', id(ACCOUNT))).status).toBe(200);

  const resources = [{ type: 'A.B/c', apiVersion: '2024-01-01', name: 'd' }];
  const body = { properties: { mode: 'Incremental', template: { $schema: 'any', contentVersion: '1', resources } } };
  const deploy = async () => {
    await send('PUT', `${group}/providers/Microsoft.Resources/deployments/d`, body);
    return emulator.get(`${group}/providers/A.B/c/d`);
  };
  expect(await deploy()).toBeUndefined();
  denial.clear();
  expect(await deploy()).toBeDefined();
});

test('a policy denies by name, inline children too, and another adds a tag', async () => {
  const { send, emulator, id } = await startRig();
  const type = 'Microsoft.Network/virtualNetworks/subnets';
  emulator.addPolicy({ name: 'need-nsg', type, denies: ({ properties }) => !properties.networkSecurityGroup });
  emulator.addPolicy({ name: 'cost', tags: { costcentre: '7' } });

  const inline = await send('PUT', id(NETWORK), { ...HERE, properties: { subnets: [{ name: 's' }] } });
  expect(inline.body.error).toMatchObject({ message: expect.stringContaining('need-nsg') });
  expect((await send('PUT', id(NETWORK), { ...HERE, tags: { a: '1' } })).body.tags).toEqual({
    a: '1',
    costcentre: '7',
  });
  expect(verdict(await send('PUT', id(`${NETWORK}/subnets/s`), {}))).toBe('403 RequestDisallowedByPolicy');
});

test('tags have limits, and some types take none', async () => {
  const { send, group, id } = await startRig();
  const put = async (tags: object) => verdict(await send('PUT', id('Example/widgets/w'), { tags }));
  const many = (length: number) => Object.fromEntries(Array.from({ length }, (_, at) => [at, '']));

  expect([await put(many(50)), await put(many(51))]).toEqual(['201', '400 InvalidTag']);
  expect(await put({ 'a/b': '' })).toBe('400 InvalidTagNameCharacters');
  expect(await put({ a: 'x'.repeat(257) })).toBe('400 InvalidTagValueLength');
  const lock = { tags: {}, properties: { level: 'ReadOnly' } };
  expect(verdict(await send('PUT', `${group}${LOCKS}/l`, lock))).toBe('400 InvalidRequestContent');
});

test('a subnet lies in its network, and holds its security group', async () => {
  const { send, emulator, id } = await startRig();
  const guard = id('Network/networkSecurityGroups/guard');
  const subnet = id(`${NETWORK}/subnets/s`);
  const put = async (addressPrefix: string) =>
    verdict(await send('PUT', subnet, { properties: { addressPrefix, networkSecurityGroup: { id: guard } } }));
  emulator.put(guard, HERE);
  emulator.put(id(NETWORK), { ...HERE, properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } } });

  expect(await put('10.1.0.0/24')).toBe('400 NetcfgSubnetRangeOutsideVnet');
  expect(await put('10.0.1.0/24')).toBe('201');
  expect(verdict(await send('DELETE', guard))).toBe('400 InUseNetworkSecurityGroupCannotBeDeleted');
  await send('DELETE', subnet);
  expect(verdict(await send('DELETE', guard))).toBe('202');
});
