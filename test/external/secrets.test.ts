import { expect, test } from '@jest/globals';
import { HERE, KEYRING, refusal, SERVER, startAzure, WIDGET } from './support/azure.js';
import type { Driver } from './support/driver.js';

const PASSWORD = 'properties.administratorLoginPassword';
const [FIRST, SECOND] = ['marker-first', 'marker-second'];

/** All that the client has stored or reported, apart from connection details. */
const shown = ({ saved, passes }: Driver) => JSON.stringify([saved, passes]);

test('a rotated secret is sent once, also across a restart', async () => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER, HERE, { secrets: { [PASSWORD]: FIRST } });
  azure.restart();
  await server.with({ secrets: { [PASSWORD]: SECOND } }).runFor(300);
  expect(server.reasons).toEqual([[PASSWORD]]);
  expect(azure.emulator.stored(server.id)?.properties.administratorLoginPassword).toBe(SECOND);
  expect(shown(server)).not.toContain('marker');
});

test('a secret rotated while its create is unanswered ends up in Azure', async () => {
  const azure = await startAzure();
  const server = azure.object(SERVER).with({ secrets: { [PASSWORD]: FIRST } });
  azure.emulator.inject({ method: 'PUT', drop: 'after' });
  await server.error();
  await server.with({ secrets: { [PASSWORD]: SECOND } }).settle();
  expect(azure.emulator.stored(server.id)?.properties.administratorLoginPassword).toBe(SECOND);
});

test('a secret under ignoreChanges is sent with the create, and never again', async () => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER, HERE, {
    secrets: { [PASSWORD]: FIRST },
    arm: { ignoreChanges: [PASSWORD] },
  });
  expect(await server.with({ secrets: { [PASSWORD]: SECOND } }).pass()).toMatchObject({ step: 'rest' });
  await server.set('tags.env', 'dev').settle();
  expect(azure.emulator.stored(server.id)?.properties.administratorLoginPassword).toBe(FIRST);
});

test('a secret that reads back blank is sent again with each update, never as the blank', async () => {
  const azure = await startAzure();
  const keyring = await azure.settled(KEYRING, HERE, { secrets: { 'properties.passphrase': FIRST } });
  await keyring.set('tags.env', 'dev').settle();
  expect(azure.emulator.stored(keyring.id)?.properties.passphrase).toBe(FIRST);
});

test.each(['properties.plain', 'properties.env[name=DB].value', 'properties.list[0].name', 'properties.list[0].text'])(
  'a secret at %s that Azure echoes shows nowhere, before or after a rotation or its removal',
  async (path) => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, HERE, { secrets: { [path]: FIRST } });
    await widget.with({ secrets: { [path]: SECOND } }).settle();
    expect(JSON.stringify(azure.emulator.get(widget.id))).toContain(SECOND);
    await widget.with({ secrets: {} }).settle();
    expect(JSON.stringify(azure.emulator.get(widget.id))).not.toContain('marker');
    expect(shown(widget)).not.toContain('marker');
  },
);

test('neighbouring secrets in a list stay hidden while they are rotated', async () => {
  const azure = await startAzure();
  const both = (text: string) => ({ 'properties.args[0]': `${text}-0`, 'properties.args[1]': `${text}-1` });
  const widget = await azure.settled(WIDGET, HERE, { secrets: both(FIRST) });
  await widget.with({ secrets: both(SECOND) }).settle();
  expect(shown(widget)).not.toContain('marker');
});

test('what looks like a secret in a live resource stays out of status', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET).with({ readOnly: true });
  const properties = {
    primaryKey: FIRST,
    accessToken: FIRST,
    creationToken: 'volume-path',
    settings: { API_KEY: FIRST, db: `Server=x;Password=${FIRST}`, url: `postgres://me:${FIRST}@host/db` },
    env: [
      { name: 'DB_PASSWORD', value: FIRST },
      { name: 'MODE', value: 'fast' },
    ],
  };
  azure.emulator.put(widget.id, { ...HERE, properties });
  expect((await widget.settle()).atProvider?.properties).toEqual({
    provisioningState: 'Succeeded',
    creationToken: 'volume-path',
    settings: {},
    env: [{ name: 'DB_PASSWORD' }, { name: 'MODE' }],
  });
});

test('a refusal that quotes the request is stored and reported without the secret', async () => {
  const azure = await startAzure();
  const server = azure.object(SERVER).with({ secrets: { [PASSWORD]: FIRST } });
  azure.emulator.inject({ method: 'PUT', ...refusal(400, 'Weak', `${FIRST} is too weak`) });
  expect(await server.error()).toContain('<secret> is too weak');
  expect(shown(server)).not.toContain('marker');
});

test.each<[string, Partial<Driver>]>([
  ['is unchanged', {}],
  ['has been rotated', { secrets: { [PASSWORD]: SECOND } }],
  ['is not at hand, as in a deletion', { deleting: true }],
])('a late failure that quotes a secret which %s does not show it', async (_what, change) => {
  const azure = await startAzure();
  const server = azure.object(SERVER).with({ secrets: { [PASSWORD]: FIRST } });
  azure.emulator.inject({ failOperation: { code: 'Weak', message: `${FIRST} is too weak` } });
  await server.pass();
  await server.with(change).until(({ step }) => step === 'rest' || step === 'release');
  expect(shown(server)).toContain('Weak');
  expect(shown(server)).not.toContain('marker');
});

test('the report of an ignored change shows no value that holds a secret', async () => {
  const azure = await startAzure();
  const body = { ...HERE, properties: { hooks: [{ port: 1 }] } };
  const widget = await azure.settled(WIDGET, body, { secrets: { 'properties.hooks[0].text': FIRST } });
  azure.emulator.inject({ ignore: ['properties.hooks'], times: Infinity });
  widget.set('properties.hooks[0].port', 2).with({ secrets: { 'properties.hooks[0].text': SECOND } });
  const error = await widget.error();
  expect(error).toContain('did not change properties.hooks.');
  expect(JSON.stringify([error, widget.saved])).not.toContain('marker');
});
