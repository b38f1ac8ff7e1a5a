import { ResourceManagementClient } from '@azure/arm-resources';
import { expect, test } from '@jest/globals';
import { credentialFor, FOREVER, HERE, startRig, verdict } from './rig.js';

const TAGS = '/providers/Microsoft.Resources/tags/default';
const NETWORK = 'Network/virtualNetworks/net';
const change = (operation: string, tags: object) => ({ operation, properties: { tags } });

test.each(['subscription', 'group', 'resource'] as const)("Microsoft's SDK edits the tags of a %s", async (level) => {
  const { emulator, id, send, ...scopes } = await startRig();
  emulator.put(id(NETWORK), HERE);
  const scope = level === 'resource' ? id(NETWORK) : scopes[level];
  const { tagsOperations: api } = new ResourceManagementClient(credentialFor(emulator), 'unused', {
    endpoint: emulator.url,
    tlsOptions: { ca: emulator.ca },
  });
  const tags = async () => (await api.getAtScope(scope)).properties.tags;

  await api.createOrUpdateAtScope(scope, { properties: { tags: { a: '1', b: '2', c: '3' } } });
  await api.updateAtScope(scope, change('Merge', { A: '9', d: '4' }));
  expect(await tags()).toEqual({ A: '9', b: '2', c: '3', d: '4' });
  await api.updateAtScope(scope, change('Delete', { a: '', b: 'other', c: '3' }));
  expect(await tags()).toEqual({ b: '2', d: '4' });
  await api.updateAtScope(scope, change('Replace', { e: '5' }));
  expect((await send('GET', scope)).body.tags).toEqual({ e: '5' });
  await api.deleteAtScope(scope);
  expect(await tags()).toEqual({});
});

test('a change of tags moves the ETag, and nothing else', async () => {
  const { emulator, id, send } = await startRig();
  emulator.put(id(NETWORK), HERE);
  const before = emulator.get(id(NETWORK))!;
  await send('PATCH', id(NETWORK) + TAGS, change('Merge', { a: '1' }));
  const after = emulator.get(id(NETWORK))!;
  expect(after.etag).not.toBe(before.etag);
  expect(after).toEqual({ ...before, tags: { a: '1' }, etag: after.etag });
});

test('it is refused for what is missing, takes no tags, is busy or is locked, and for bad tags', async () => {
  const { emulator, id, send } = await startRig({ operationMs: FOREVER });
  const merge = async (scope: string, tags: object = { a: '1' }) =>
    verdict(await send('PATCH', scope + TAGS, change('Merge', tags)));
  expect(await merge(id(NETWORK))).toBe('404 ResourceNotFound');
  emulator.put(id(NETWORK), HERE);
  emulator.put(id(`${NETWORK}/subnets/a`), {});
  expect(await merge(id(`${NETWORK}/subnets/a`))).toBe('405 ProviderError');
  expect(await merge(id(NETWORK), { 'a/b': '1' })).toBe('400 InvalidTagNameCharacters');
  expect(verdict(await send('PATCH', id(NETWORK) + TAGS, change('Add', {})))).toBe('400 InvalidRequestContent');
  await send('PUT', id(NETWORK), HERE);
  expect(await merge(id(NETWORK))).toBe('409 AnotherOperationInProgress');
  emulator.put(id(`${NETWORK}/providers/Microsoft.Authorization/locks/still`), { properties: { level: 'ReadOnly' } });
  expect(await merge(id(NETWORK))).toBe('409 ScopeLocked');
});

test('policies refuse tags and add their own', async () => {
  const { emulator, group, send } = await startRig();
  emulator.addPolicy({ name: 'no-test', denies: ({ tags }) => tags?.env === 'test', tags: { cost: 'shop' } });
  expect(verdict(await send('PATCH', group + TAGS, change('Merge', { env: 'test' })))).toBe(
    '403 RequestDisallowedByPolicy',
  );
  await send('DELETE', group + TAGS);
  expect(emulator.get(group)?.tags).toEqual({ cost: 'shop' });
});

test('a slow change of tags is polled by its Location', async () => {
  const { emulator, group, send, finish } = await startRig();
  emulator.inject({ operationMs: 1 });
  const answer = await send('PATCH', group + TAGS, change('Merge', { a: '1' }));
  expect(answer.status).toBe(202);
  expect((await finish(answer)).body.properties).toEqual({ tags: { a: '1' } });
});

test('PATCH is refused, limited to tags, or partly ignored, by type', async () => {
  const { emulator, id, send } = await startRig();
  const [cluster, subnet] = [id('ContainerService/managedClusters/apps'), id(`${NETWORK}/subnets/a`)];
  for (const each of [id(NETWORK), subnet, cluster]) emulator.put(each, HERE);
  const patch = { tags: { a: '1' }, properties: { enableRBAC: false } };

  expect(verdict(await send('PATCH', subnet, {}))).toBe('405 MethodNotAllowed');
  expect(verdict(await send('PATCH', id(NETWORK), patch))).toBe('400 OnlyTagsSupportedForPatch');
  expect(verdict(await send('PATCH', cluster, patch))).toBe('200');
  expect(emulator.get(cluster)).toMatchObject({ tags: { a: '1' }, properties: { enableRBAC: true } });
});
