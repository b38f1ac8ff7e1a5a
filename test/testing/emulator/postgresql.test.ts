import { expect, test } from '@jest/globals';
import { FOREVER, HERE, startRig, verdict } from './rig.js';

const SERVER = 'DBforPostgreSQL/flexibleServers/orders';
const WITH_PASSWORD = { ...HERE, properties: { administratorLoginPassword: 'first' } };

test('a server is invisible while it is created, and a DELETE then does not stop it', async () => {
  const { emulator, send, group, id } = await startRig({ operationMs: FOREVER });

  expect(await send('PUT', id(SERVER), WITH_PASSWORD)).toMatchObject({ status: 202, body: '' });

  expect(verdict(await send('GET', id(SERVER)))).toBe('404 ResourceNotFound');
  expect(verdict(await send('PUT', id(`${SERVER}/databases/d`), {}))).toBe('404 ParentResourceNotFound');
  expect((await send('GET', `${group}/resources`)).body.value).toEqual([]);
  expect((await send('DELETE', id(SERVER))).status).toBe(204);
  expect(emulator.get(id(SERVER))).toBeUndefined();
  expect(emulator.ids()).toContain(id(SERVER));
});

test('a finished server has a state and a host name, but no provisioningState or password', async () => {
  const { send, finish, id } = await startRig();

  const { properties } = (await finish(await send('PUT', id(SERVER), WITH_PASSWORD), 'location')).body;

  expect(properties).toMatchObject({ state: 'Ready', fullyQualifiedDomainName: 'orders.postgres.database.azure.com' });
  expect(properties).not.toHaveProperty('provisioningState');
  expect(properties).not.toHaveProperty('administratorLoginPassword');
});

test('the password stays until another is sent', async () => {
  const { emulator, send, id } = await startRig();
  const password = () => emulator.stored(id(SERVER))?.properties['administratorLoginPassword'];
  emulator.put(id(SERVER), WITH_PASSWORD);

  await send('PUT', id(SERVER), HERE);
  expect(password()).toBe('first');

  await send('PATCH', id(SERVER), { properties: { administratorLoginPassword: 'second' } });
  expect(password()).toBe('second');
});

test.each([
  ['the server', SERVER],
  ['a sibling', `${SERVER}/firewallRules/office`],
])('a child written while %s is busy is accepted, then fails', async (_name, busy) => {
  const { emulator, send, finish, id } = await startRig();
  emulator.put(id(SERVER), HERE);
  emulator.inject({ operationMs: FOREVER });
  await send('PUT', id(busy), HERE);

  const answer = await send('PUT', id(`${SERVER}/databases/shop`), {});

  expect(answer.status).toBe(202);
  expect((await finish(answer)).body).toMatchObject({ status: 'Failed', error: { code: 'ServerIsBusy' } });
  expect(emulator.stored(id(`${SERVER}/databases/shop`))).toBeUndefined();
});

test("a database's charset is respelled, and a server parameter exists from the start", async () => {
  const { emulator, send, finish, id } = await startRig();
  emulator.put(id(SERVER), HERE);

  const answer = await send('PUT', id(`${SERVER}/databases/shop`), { properties: { charset: 'utf8' } });

  expect((await finish(answer, 'location')).body.properties['charset']).toBe('UTF8');
  expect((await send('GET', id(`${SERVER}/configurations/work_mem`))).body.properties['value']).toBe('4096');
});
