import { expect, test } from '@jest/globals';
import { ACCOUNT, HERE, NETWORK, refusal, SERVER, startAzure, WIDGET } from './support/azure.js';
import { advance } from './support/clock.js';

const OPERATION = /\/operation(Statuses|Results)\//;
const QUOTA = { code: 'Outer', message: 'See details.', details: [{ code: 'QuotaExceeded', message: 'No cores.' }] };

test('404s just after a create has succeeded cause no second create', async () => {
  const azure = await startAzure();
  const server = azure.object(SERVER);
  await server.pass();
  const lag = azure.emulator.inject({ method: 'GET', path: server.id, times: 10, ...refusal(404, 'ResourceNotFound') });
  await server.settle();
  expect(lag.hits).toBe(10);
  expect(azure.writes()).toEqual(['PUT']);
});

test('an object deleted while its resource is invisible waits for it, then deletes it', async () => {
  const azure = await startAzure();
  const server = azure.object(SERVER);
  await server.pass();
  azure.emulator.inject({ method: 'GET', path: server.id, times: 5, ...refusal(404, 'ResourceNotFound') });
  await server.delete();
  expect(azure.writes()).toEqual(['PUT', 'DELETE']);
  expect(azure.contents()).toEqual([]);
});

test('a create that succeeds but never shows is reported, and stays ours', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  const lag = azure.emulator.inject({ method: 'GET', times: Infinity, ...refusal(404, 'ResourceNotFound') });
  expect(await widget.error()).toContain('does not show it');
  lag.clear();
  expect(await widget.settle()).toMatchObject({ ready: true });
});

test.each([NETWORK, ACCOUNT, SERVER])('a %s whose create fails late is not ready until a retry works', async (type) => {
  const azure = await startAzure();
  const object = azure.object(type);
  azure.emulator.inject({ failOperation: QUOTA });
  expect(await object.error()).toMatch(/^QuotaExceeded: No cores/);
  expect(object.passes.filter(({ observation }) => observation?.ready)).toEqual([]);
  expect(await object.settle()).toMatchObject({ ready: true });
  expect(azure.writes()).toEqual(['PUT', 'PUT']);
});

test('what a failed create left behind is deleted with its object, at once', async () => {
  const azure = await startAzure();
  const network = azure.object(NETWORK);
  azure.emulator.inject({ failOperation: QUOTA });
  await network.pass();
  await network.delete();
  expect(azure.contents()).toEqual([]);
  expect(network.passes.filter(({ error }) => error)).toEqual([]);
});

test('a failed create that left nothing gives no claim on what someone else makes', async () => {
  const azure = await startAzure();
  const server = azure.object(SERVER);
  azure.emulator.inject({ failOperation: QUOTA });
  await server.error();
  azure.emulator.put(server.id, HERE);
  expect(await server.error()).toContain('already exists');
});

test('an update that fails late is an error, though the new values show', async () => {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK);
  azure.emulator.inject({ failOperation: QUOTA });
  expect(await network.set('tags.env', 'dev').error()).toContain('QuotaExceeded');
  await network.settle();
  expect(azure.emulator.get(network.id)?.properties.provisioningState).toBe('Succeeded');
});

test('an edit made while an operation runs is sent after it, and not blamed for its failure', async () => {
  const azure = await startAzure();
  const network = azure.object(NETWORK);
  azure.emulator.inject({ failOperation: QUOTA });
  await network.pass();
  await network.set('tags.env', 'dev').settle();
  expect(azure.sent('PUT').map(({ status }) => status)).toEqual([201, 200]);
  expect(network.passes.filter(({ error }) => error)).toEqual([]);
});

test.each([NETWORK, ACCOUNT, SERVER])('a %s whose operation URL expires is read in its place', async (type) => {
  const azure = await startAzure();
  const object = azure.object(type);
  await object.pass();
  azure.emulator.expireOperations();
  expect(await object.settle()).toMatchObject({ ready: true });
  expect(azure.writes()).toEqual(['PUT']);
});

test('an identity that may never read operations still comes to rest', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ path: OPERATION, times: Infinity, ...refusal(403, 'AuthorizationFailed') });
  const network = await azure.settled(NETWORK);
  await network.edit().settle();
  await network.delete();
  expect(azure.writes()).toEqual(['PUT', 'PUT', 'PUT', 'DELETE']);
});

test('an operation URL that keeps failing is no verdict, and is given up after an hour', async () => {
  const azure = await startAzure();
  const network = azure.object(NETWORK);
  azure.emulator.inject({ path: OPERATION, times: Infinity, ...refusal(503, 'ServiceUnavailable') });
  expect(await network.error()).toContain('ServiceUnavailable');
  advance(3600);
  expect(await network.pass()).toMatchObject({ step: 'rest' });
  expect(azure.writes()).toEqual(['PUT']);
});

test('a stored operation URL on another origin is never called', async () => {
  const [azure, other] = [await startAzure(), await startAzure()];
  const network = azure.object(NETWORK);
  await network.pass();
  network.state = JSON.parse(JSON.stringify(network.state).replace(azure.emulator.url, other.emulator.url));
  expect(JSON.stringify(network.state)).toContain(other.emulator.url);

  await network.settle();
  // A call would have failed on the other certificate, and shown as an error.
  expect(network.passes.filter(({ error }) => error)).toEqual([]);
  expect(other.emulator.requests).toEqual([]);
});

test('an operation that takes over 8 hours is an error, and is still followed to its end', async () => {
  const azure = await startAzure({ retryAfterSeconds: 1800, tokenLifetimeSeconds: 86_400 });
  azure.emulator.inject({ operationMs: 9 * 3_600_000 });
  const object = azure.object('Microsoft.Example/widgets');
  expect(await object.error()).toContain('after more than 8 hours');
  await object.settle();
  expect(azure.writes()).toEqual(['PUT']);
});
