import { expect, test } from '@jest/globals';
import { HERE, NETWORK, refusal, startAzure, WIDGET } from './support/azure.js';
import { owners } from './support/driver.js';

const subnet = (name: string, third = 0) => ({ name, properties: { addressPrefix: `10.0.${third}.0/24` } });

async function withSubnets(subnets?: ReturnType<typeof subnet>[]) {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK, { ...HERE, properties: { subnets } });
  const add = (name: string) => azure.emulator.put(`${network.id}/subnets/${name}`, subnet(name, 9));
  const names = () => azure.contents().flatMap((id) => id.split('/subnets/').slice(1));
  return { azure, network, add, names };
}

test.each([
  ['Merge', undefined],
  ['Merge', []],
  ['Replace', undefined],
  ['Replace', []],
] as const)('with %s and subnets of %j, a child is no drift and survives an update', async (updateMode, subnets) => {
  const { azure, network, add } = await withSubnets(subnets && []);
  add('theirs');
  expect(await network.with({ arm: { updateMode } }).pass()).toMatchObject({ step: 'rest' });
  await network.edit().settle();
  expect(azure.emulator.get(`${network.id}/subnets/theirs`)).toMatchObject(subnet('theirs', 9));
});

test('a child added between the read and the write survives', async () => {
  const { azure, network, add, names } = await withSubnets();
  network.onSave = () => {
    add('late');
    network.onSave = undefined;
  };
  await network.edit().settle();
  expect(azure.sent('PUT').map(({ status }) => status)).toEqual([201, 412, 200]);
  expect(names()).toEqual(['late']);
});

test('of the children, only those that leave the spec are deleted', async () => {
  const { network, add, names } = await withSubnets([subnet('a', 1), subnet('b', 2)]);
  add('theirs');
  await network.set('properties.subnets', [subnet('b', 2)]).settle();
  expect(names()).toEqual(['b', 'theirs']);
  await network.with({ body: HERE }).settle();
  expect(names()).toEqual(['theirs']);
});

test('a child that leaves the spec for an object of its own stays', async () => {
  const { network, names } = await withSubnets([subnet('a')]);
  await network.with({ body: HERE, otherOwners: owners({ [`${network.id}/subnets/a`]: 'shop/a' }) }).settle();
  expect(names()).toEqual(['a']);
});

test('subnets take turns, and none is refused', async () => {
  const { azure, network, names } = await withSubnets();
  const objects = ['a', 'b', 'c'].map((name, at) =>
    azure.object(`${NETWORK}/subnets`, subnet(name, at), name).with({ placement: { parentId: network.id } }),
  );
  for (const object of objects) await object.pass();
  expect(objects.map(({ passes }) => passes[0]?.step)).toEqual(['create', 'wait', 'wait']);
  for (const object of objects) await object.settle();
  expect(names()).toEqual(['a', 'b', 'c']);
  expect(azure.emulator.requests.filter(({ status }) => status === 409)).toEqual([]);
});

test('siblings of which nobody knew that they collide take turns once one is refused', async () => {
  const azure = await startAzure();
  const { id: parentId } = await azure.settled(WIDGET);
  const parts = ['a', 'b', 'c'].map((name) =>
    azure.object(`${WIDGET}/parts`, {}, name).with({ placement: { parentId } }),
  );
  azure.emulator.inject({ method: 'PUT', ...refusal(409, 'AnotherOperationInProgress') });
  azure.emulator.inject({ method: 'PUT', operationMs: 10_000, times: Infinity });
  for (const part of parts) await part.pass();
  expect(parts.map(({ passes }) => passes[0]?.step)).toEqual(['error', 'create', 'wait']);
  for (const part of parts.slice(1)) await part.settle();
  expect(await parts[0]?.settle()).toMatchObject({ ready: true });
});

test("a parent does not overwrite a child that is another object's", async () => {
  const { azure, network, add } = await withSubnets();
  add('theirs');
  network.with({ otherOwners: owners({ [`${network.id}/subnets/theirs`]: 'Subnet shop/theirs' }) });
  expect(await network.set('properties.subnets', [subnet('theirs', 1)]).error()).toContain(
    'properties.subnets[name=theirs] is managed by Subnet shop/theirs',
  );
  expect(azure.sent('PUT')).toHaveLength(1);
});
