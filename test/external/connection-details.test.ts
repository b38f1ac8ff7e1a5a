import { expect, test } from '@jest/globals';
import { ACCOUNT, HERE, KEYRING, refusal, SERVER, startAzure } from './support/azure.js';

const PASSWORD = 'properties.administratorLoginPassword';
const KEYS = [0, 1].map((at) => ({ name: `key${at + 1}`, action: 'listKeys', path: `keys[${at}].value` }));
const PRIMARY = [{ name: 'key', action: 'listKeys', path: 'primaryKey' }];

test('details come from the resource, and from what was sent where Azure withholds it', async () => {
  const azure = await startAzure();
  const connectionDetails = [
    { name: 'endpoint', path: 'properties.fullyQualifiedDomainName' },
    { name: 'password', path: PASSWORD },
  ];
  const server = azure.object(SERVER).with({ arm: { connectionDetails }, secrets: { [PASSWORD]: 'first-one' } });
  expect((await server.settle()).connectionDetails).toEqual({
    endpoint: 'otter.postgres.database.azure.com',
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
  expect(connectionDetails).toEqual(azure.emulator.stored(account.id)?.keys);
  expect(azure.sent('POST')).toHaveLength(1);
  expect(JSON.stringify([rest, account.saved])).not.toContain(connectionDetails?.key1);
});

test('a long-running action is awaited before the resource counts as ready', async () => {
  const azure = await startAzure();
  const keyring = azure.object(KEYRING).with({ arm: { connectionDetails: PRIMARY } });
  const { observation } = await keyring.until((pass) => pass.observation?.ready === true);
  expect(azure.emulator.stored(keyring.id)?.keys).toMatchObject({ primaryKey: observation?.connectionDetails?.key });
  expect(azure.sent('POST')).toHaveLength(1);
});

test('an action whose result cannot be read is an error, not an endless wait', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ path: /operationResults/, times: Infinity, ...refusal(403, 'AuthorizationFailed') });
  const keyring = azure.object(KEYRING).with({ arm: { connectionDetails: PRIMARY } });
  expect(await keyring.error()).toContain('its result cannot be read');
});

test('an action that could change something is never run', async () => {
  const azure = await startAzure();
  const connectionDetails = [{ name: 'key', action: 'regenerateKey', path: 'keys[0].value' }];
  expect(await azure.object(ACCOUNT).with({ arm: { connectionDetails } }).error()).toContain('must begin with "list"');
  expect(azure.sent('POST')).toEqual([]);
});

test('a detail with no value is an error that names it, and does not hold up the update that supplies it', async () => {
  const azure = await startAzure();
  const account = azure.object(ACCOUNT).with({ arm: { connectionDetails: [{ name: 'env', path: 'tags.env' }] } });
  expect(await account.error()).toContain('the connection detail env has no value');
  expect((await account.set('tags.env', 'dev').settle()).connectionDetails).toEqual({ env: 'dev' });
});
