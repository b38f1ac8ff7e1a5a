import { expect, test } from '@jest/globals';
import { ACCOUNT, GROUP, HERE, KEYRING, NETWORK, SERVER, startAzure, VAULT, WIDGET } from './support/azure.js';

const GUID = '0a1b2c3d-0000-4000-8000-00000000abcd';
const ROLE = '/providers/Microsoft.Authorization/roleDefinitions/11111111-2222-4333-8444-555555555555';

test.each([
  ['finishes at once', WIDGET],
  ['is followed by a status URL', NETWORK],
  ['is followed by a Location', ACCOUNT],
  ['is invisible until it is done', SERVER],
  ['shows progress only in its own state', VAULT],
  ['names itself in a Location', 'Microsoft.ManagedIdentity/userAssignedIdentities'],
  ['comes back under a respelled ID', KEYRING],
])('a type that %s takes one write for each change, and none in between', async (_habit, type) => {
  const azure = await startAzure();
  const object = azure.object(type, { location: 'West Europe', tags: { env: 'dev' } });
  expect(await object.settle()).toMatchObject({ ready: true, atProvider: { id: object.id } });

  await object.set('tags.env', 'prod').settle();
  expect(azure.emulator.get(object.id)?.tags).toEqual({ env: 'prod' });

  const [saves, requests] = [object.saved.length, azure.emulator.requests.length];
  azure.restart();
  const polls = await object.runFor(300);
  expect(object.saved).toHaveLength(saves);
  expect(azure.emulator.requests.slice(requests).map(({ method }) => method)).toEqual(polls.map(() => 'GET'));

  await object.delete();
  expect(azure.writes()).toEqual(['PUT', 'PATCH', 'DELETE']);
  expect(azure.contents()).toEqual([]);
});

test('ownership is stored before the create is sent', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  const seen: unknown[] = [];
  widget.onSave = (moment) => moment === 'after' && seen.push([widget.pin, azure.writes()]);
  await widget.pass();
  expect(seen[0]).toEqual([{ resourceId: widget.id, owned: true }, []]);
});

test('an operation is polled as often as Azure asks', async () => {
  const azure = await startAzure({ operationMs: 60_000, retryAfterSeconds: 17 });
  const account = await azure.settled(ACCOUNT);
  expect(account.passes.slice(0, -1).map(({ seconds }) => seconds)).toEqual([17, 17, 17, 17]);
});

test.each(['@', '*.apps', 'cpu high', 'a#b', 'a+b&c=d', '$Default', 'Größe', 'providers'])(
  'a resource named %s is created, found and deleted under that name',
  async (name) => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, HERE, { externalName: name });
    expect(azure.contents()).toEqual([azure.idOf(WIDGET, name)]);
    await widget.delete();
    expect(azure.contents()).toEqual([]);
  },
);

test.each(['a/b', 'a?b', '..', 'a%2Fb'])('the name %s is refused, and its object can still go', async (name) => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET).with({ externalName: name });
  expect(await widget.error()).toContain('expected');
  await widget.delete();
  expect(azure.emulator.requests).toEqual([]);
});

test('a group with no placement goes in the subscription of the client', async () => {
  const azure = await startAzure();
  await azure.settled(GROUP, HERE, { placement: {} });
  expect(azure.contents()).toEqual([`${azure.subscription}/resourceGroups/otter`]);
});

test('a child waits for its parent, and a fixed segment between them is filled in', async () => {
  const azure = await startAzure();
  const parentId = azure.idOf(ACCOUNT, 'otter');
  const container = azure.object(`${ACCOUNT}/blobServices/containers`, {}, 'logs').with({ placement: { parentId } });
  expect(await container.error()).toContain('NotFound');
  await azure.settled(ACCOUNT);
  await container.settle();
  expect(azure.contents()).toContain(`${parentId}/blobServices/default/containers/logs`);
});

test('the same grant gets the same GUID in any spelling', async () => {
  const azure = await startAzure();
  const grant = (principalId: string, roleDefinitionId: string) =>
    azure
      .object('Microsoft.Authorization/roleAssignments', { properties: { principalId, roleDefinitionId } })
      .with({ externalName: undefined });
  const first = grant(GUID, ROLE);
  await first.settle();

  const second = grant(GUID.toUpperCase(), azure.subscription + ROLE).with({ arm: { adopt: true } });
  expect(await second.settle()).toMatchObject({ externalName: first.externalName });
  expect(azure.contents()).toHaveLength(1);
});

test('a new API version or a respelled location sends nothing', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  await widget.with({ type: `${WIDGET}@2026-01-01`, body: { location: 'West Europe' } }).settle();
  expect(azure.writes()).toEqual(['PUT']);
});

test('a resource deleted behind our back is created again', async () => {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK);
  azure.emulator.remove(network.id);
  await network.settle();
  expect(azure.contents()).toEqual([network.id]);
});
