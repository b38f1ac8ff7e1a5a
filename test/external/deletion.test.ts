import { expect, test } from '@jest/globals';
import { GROUP, HERE, NETWORK, refusal, startAzure, WIDGET } from './support/azure.js';
import { owners } from './support/driver.js';

async function groupWithWidget() {
  const azure = await startAzure();
  const group = await azure.settled(GROUP, HERE, { placement: {} });
  return { azure, group: group.with({ deleting: true }), inside: `${group.pin?.resourceId}/providers/${WIDGET}/heron` };
}

test('a group is not deleted until it is empty, and names what it holds', async () => {
  const { azure, group, inside } = await groupWithWidget();
  azure.emulator.put(inside, HERE);
  expect(await group.error()).toMatch(/holds Microsoft\.Example\/widgets\/heron.*deleteContents/);
  expect(azure.sent('DELETE')).toEqual([]);
  azure.emulator.remove(inside);
  await group.delete();
  expect(azure.contents()).toEqual([]);
});

test("what other objects own holds a group back, though Azure's list does not show it", async () => {
  const { azure, group, inside } = await groupWithWidget();
  expect(await group.with({ otherOwners: owners({ [inside]: 'shop/heron' }) }).error()).toContain('shop/heron');
  expect(azure.sent('DELETE')).toEqual([]);
});

test('a group whose contents cannot be listed is not taken for empty', async () => {
  const { azure, group } = await groupWithWidget();
  azure.emulator.inject({ path: /\/resources$/, ...refusal(403, 'AuthorizationFailed') });
  expect(await group.error()).toContain('AuthorizationFailed');
  expect(azure.sent('DELETE')).toEqual([]);
});

test('deleteContents takes the contents along', async () => {
  const { azure, group, inside } = await groupWithWidget();
  azure.emulator.put(inside, HERE);
  await group.with({ arm: { deleteContents: true } }).delete();
  expect(azure.contents()).toEqual([]);
});

test('a missing parent is a missing child', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  azure.emulator.remove(azure.group);
  await widget.delete();
  expect(azure.sent('DELETE')).toEqual([]);
});

test.each([
  [403, 'AuthorizationFailed'],
  [500, 'InternalServerError'],
  [404, 'SubscriptionNotFound'],
])('a read that gets %i %s is no proof of absence', async (status, code) => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  azure.emulator.inject({ method: 'GET', ...refusal(status, code) });
  expect((await widget.with({ deleting: true }).pass()).error).toContain(code);
});

test.each([
  ['is refused', refusal(409, 'ScopeLocked')],
  ['fails late', { failOperation: { code: 'ScopeLocked', message: 'No.' } }],
])("a delete that %s shows Azure's reason and is retried", async (_what, fault) => {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK);
  azure.emulator.inject({ method: 'DELETE', ...fault });
  expect(await network.with({ deleting: true }).error()).toContain('ScopeLocked');
  await network.delete();
  expect(azure.contents()).toEqual([]);
});

test('a failed delete is retried even where the resource goes on saying Deleting', async () => {
  const azure = await startAzure({ operationMs: 0 });
  const network = await azure.settled(NETWORK);
  azure.emulator.inject({ method: 'DELETE', failOperation: { code: 'InternalServerError', message: 'Oops.' } });
  await network.with({ deleting: true }).until('delete');
  azure.emulator.change(network.id, ({ properties }) => (properties.provisioningState = 'Deleting'));
  await network.delete();
  expect(azure.contents()).toEqual([]);
});

test('no second DELETE is sent while an unanswered one is seen running', async () => {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK);
  azure.emulator.inject({ method: 'DELETE', drop: 'after' });
  await network.delete();
  expect(azure.sent('DELETE')).toHaveLength(1);
});

test('what a group lists and cannot be read counts as there', async () => {
  const { azure, group } = await groupWithWidget();
  const path = `${group.pin?.resourceId}/providers/${NETWORK}/hub`;
  azure.emulator.put(path, HERE);
  azure.emulator.inject({ method: 'GET', path, times: Infinity, ...refusal(403, 'AuthorizationFailed') });
  expect((await group.pass()).error).toContain(`holds ${NETWORK}/hub`);
  expect(azure.sent('DELETE')).toEqual([]);
});

test('a child of a service whose contents are not known keeps its parent, though both have kinds', async () => {
  const azure = await startAzure();
  const factory = await azure.settled('Microsoft.DataFactory/factories');
  azure.emulator.put(`${factory.id}/pipelines/nightly`, {});
  expect(await factory.with({ deleting: true }).error()).toContain('it holds pipelines/nightly');
});
