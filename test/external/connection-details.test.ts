import { describe, expect, test } from '@jest/globals';
import { ACCOUNT, HERE, KEYRING, refusal, SERVER, startAzure } from './support/azure.js';
import type { Driver } from './support/driver.js';

const PASSWORD = 'properties.administratorLoginPassword';
const WANTED = { wantsConnectionDetails: true };
const KEYS = [0, 1].map((at) => ({ name: `key${at + 1}`, action: 'listKeys', path: `keys[${at}].value` }));
const PRIMARY = [{ name: 'key', action: 'listKeys', path: 'primaryKey' }];

test('details come from the resource, and from what was sent where Azure withholds it', async () => {
  const azure = await startAzure();
  const connectionDetails = [
    { name: 'endpoint', path: 'properties.fullyQualifiedDomainName' },
    { name: 'password', path: PASSWORD },
  ];
  const server = azure
    .object(SERVER)
    .with({ ...WANTED, arm: { connectionDetails }, secrets: { [PASSWORD]: 'first-one' } });
  expect((await server.settle()).connectionDetails).toEqual({
    endpoint: 'otter.postgres.database.azure.com',
    port: '5432',
    password: 'first-one',
  });

  const { observation } = await server.with({ secrets: { [PASSWORD]: 'second-one' } }).until('update');
  expect(observation?.connectionDetails?.password).toBeUndefined();
  expect((await server.settle()).connectionDetails?.password).toBe('second-one');
});

test('an action runs once for all its details, only when they are wanted, and its result is never stored', async () => {
  const azure = await startAzure();
  const account = await azure.settled(ACCOUNT, HERE, {
    arm: { connectionDetails: KEYS },
    wantsConnectionDetails: false,
  });
  expect(azure.sent('POST')).toEqual([]);

  const { connectionDetails, ...rest } = await account.with({ wantsConnectionDetails: true }).settle();
  expect(connectionDetails).toMatchObject(azure.emulator.stored(account.id)?.keys as Record<string, string>);
  expect(azure.sent('POST')).toHaveLength(1);
  expect(JSON.stringify([rest, account.saved])).not.toContain(connectionDetails?.key1);
});

test('a long-running action is awaited before the resource counts as ready', async () => {
  const azure = await startAzure();
  const keyring = azure.object(KEYRING).with({ ...WANTED, arm: { connectionDetails: PRIMARY } });
  const { observation } = await keyring.until((pass) => pass.observation?.ready === true);
  expect(azure.emulator.stored(keyring.id)?.keys).toMatchObject({ primaryKey: observation?.connectionDetails?.key });
  expect(azure.sent('POST')).toHaveLength(1);
});

test('an action whose result cannot be read is an error, not an endless wait', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ path: /operationResults/, times: Infinity, ...refusal(403, 'AuthorizationFailed') });
  const keyring = azure.object(KEYRING).with({ ...WANTED, arm: { connectionDetails: PRIMARY } });
  expect(await keyring.error()).toContain('its result cannot be read. Give the identity the role Reader');
});

test('an action that could change something is never run', async () => {
  const azure = await startAzure();
  const connectionDetails = [{ name: 'key', action: 'regenerateKey', path: 'keys[0].value' }];
  expect(
    await azure
      .object(ACCOUNT)
      .with({ ...WANTED, arm: { connectionDetails } })
      .error(),
  ).toContain('must begin with "list"; correct it in spec.arm.connectionDetails');
  expect(azure.sent('POST')).toEqual([]);
});

test('a detail with no value is an error that names it, and does not hold up the update that supplies it', async () => {
  const azure = await startAzure();
  const account = azure
    .object(ACCOUNT)
    .with({ ...WANTED, arm: { connectionDetails: [{ name: 'env', path: 'tags.env' }] } });
  expect(await account.error()).toContain('the connection detail env has no value');
  expect((await account.set('tags.env', 'dev').settle()).connectionDetails).toMatchObject({ env: 'dev' });
});

test("the user's details win by name, and an action that is no longer needed does not run", async () => {
  const azure = await startAzure();
  const connectionDetails = [{ name: 'password', path: 'location' }];
  const cache = azure.object('Microsoft.Cache/redis').with({ ...WANTED, arm: { connectionDetails } });
  expect((await cache.settle()).connectionDetails).toMatchObject({ port: '6380', password: 'West Europe' });
  expect(azure.sent('POST')).toEqual([]);
});

test('an action with another name runs only for the type where it is known to be harmless', async () => {
  const azure = await startAzure();
  const arm = { connectionDetails: [{ name: 'spare', action: 'sharedKeys', path: 'secondarySharedKey' }] };
  const workspace = azure.object('Microsoft.OperationalInsights/workspaces').with({ ...WANTED, arm });
  const { connectionDetails } = await workspace.settle();
  expect(azure.emulator.stored(workspace.id)?.keys).toHaveProperty('secondarySharedKey', connectionDetails?.spare);
  expect(
    await azure
      .object(KEYRING)
      .with({ ...WANTED, arm })
      .error(),
  ).toContain('must begin with "list"');
});

test('a denial names the missing permission', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ method: 'POST', times: Infinity, ...refusal(403, 'AuthorizationFailed') });
  const namespace = azure.object('Microsoft.ServiceBus/namespaces', HERE, 'orders').with(WANTED);
  expect(await namespace.error()).toContain('Microsoft.ServiceBus/namespaces/authorizationRules/listKeys/action');
});

test('a namespace whose root rule was removed is Ready without its keys', async () => {
  const azure = await startAzure();
  const namespace = azure.object('Microsoft.EventHub/namespaces', HERE, 'orders').with(WANTED);
  await namespace.settle();
  azure.emulator.remove(`${namespace.id}/authorizationRules/RootManageSharedAccessKey`);
  expect((await namespace.settle()).connectionDetails).toEqual({ endpoint: 'orders.servicebus.windows.net' });
});

describe('a password that Azure was not given is never published', () => {
  const secrets = { [PASSWORD]: 'first-one' };
  const passwordOf = async (server: Driver) => (await server.settle()).connectionDetails?.password;

  test('when it is rotated under ignoreChanges, even after an update', async () => {
    const azure = await startAzure();
    const server = azure.object(SERVER).with({ ...WANTED, secrets, arm: { ignoreChanges: [PASSWORD] } });
    expect(await passwordOf(server)).toBe('first-one');
    expect(await passwordOf(server.set('tags.env', 'dev'))).toBe('first-one');
    expect(await passwordOf(server.with({ secrets: { [PASSWORD]: 'second-one' } }))).toBeUndefined();
    expect(await passwordOf(server.set('tags.env', 'test'))).toBeUndefined();

    expect(await passwordOf(server.with({ arm: {} }))).toBe('second-one');
    expect(azure.emulator.stored(server.id)?.properties.administratorLoginPassword).toBe('second-one');
  });

  test('when it is omitted', async () => {
    const azure = await startAzure();
    expect(
      await passwordOf(azure.object(SERVER).with({ ...WANTED, secrets, arm: { omit: [PASSWORD] } })),
    ).toBeUndefined();
  });

  test('when the server is only observed', async () => {
    const azure = await startAzure();
    const server = azure.object(SERVER).with({ ...WANTED, secrets, readOnly: true });
    azure.emulator.put(server.id, HERE);
    expect(await passwordOf(server)).toBeUndefined();
  });
});
