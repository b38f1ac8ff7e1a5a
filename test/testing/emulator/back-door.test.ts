import { expect, test } from '@jest/globals';
import { FOREVER, HERE, startRig } from './rig.js';

const NET = 'Network/virtualNetworks/net';
const WITH_SUBNET = { ...HERE, properties: { subnets: [{ name: 'a' }] } };

test("put makes a settled resource with its type's defaults, and logs nothing", async () => {
  const { emulator, send, id } = await startRig({ operationMs: FOREVER });

  emulator.put(id(NET), HERE);

  expect(emulator.requests).toEqual([]);
  expect(emulator.get(id(NET))?.properties).toMatchObject({
    provisioningState: 'Succeeded',
    enableDdosProtection: false,
  });
  expect(emulator.get(id(NET))).toStrictEqual((await send('GET', id(NET))).body);
});

test('change edits anything, moves the ETag, and leaves children alone', async () => {
  const { emulator, id } = await startRig();
  emulator.put(id(NET), WITH_SUBNET);
  const before = emulator.get(id(NET));

  emulator.change(id(NET), (resource) => {
    resource.tags = { policy: 'added' };
    resource.properties['provisioningState'] = 'Failed';
  });

  const after = emulator.get(id(NET));
  expect(after?.etag).not.toBe(before?.etag);
  expect(after?.tags).toEqual({ policy: 'added' });
  expect(after?.properties).toEqual({ ...before?.properties, provisioningState: 'Failed' });
});

test('change reaches what a GET withholds', async () => {
  const { emulator, send, id } = await startRig();
  const account = id('Storage/storageAccounts/files');
  emulator.put(account, HERE);

  emulator.change(account, (resource) => void (resource['keys'] = { key1: 'one', key2: 'two' }));

  expect((await send('POST', `${account}/listKeys`)).body['keys']).toMatchObject([{ value: 'one' }, { value: 'two' }]);
});

test('remove takes children and extensions too', async () => {
  const { emulator, group, id } = await startRig();
  emulator.put(id(NET), WITH_SUBNET);
  emulator.put(id(`${NET}/providers/Microsoft.Insights/diagnosticSettings/d`), {});

  emulator.remove(id(NET));

  expect(emulator.ids()).toEqual([group]);
});

test('what is read is a copy', async () => {
  const { emulator, group } = await startRig();

  emulator.get(group)!.properties['scribble'] = true;
  emulator.stored(group)!.properties['scribble'] = true;

  expect(emulator.get(group)?.properties).not.toHaveProperty('scribble');
});

test('a mistake in a test throws', async () => {
  const { emulator, id } = await startRig();

  expect(() => emulator.put(id(`${NET}/subnets/a`), {})).toThrow(/parent resource .* could not be found/);
  expect(() => emulator.put('/subscriptions/none/resourceGroups/g', HERE)).toThrow(/subscription 'none'/);
  expect(() => emulator.change(id(NET), () => {})).toThrow(/does not exist/);
  expect(() => emulator.get('net')).toThrow(/not the ID of a resource/);
});
