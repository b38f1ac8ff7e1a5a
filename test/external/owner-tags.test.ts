import { expect, test } from '@jest/globals';
import { GROUP, HERE, NETWORK, startAzure, WIDGET } from './support/azure.js';

const TAG = 'armature-owner';
const SUBNET = `${NETWORK}/subnets`;
const HUB = { ...HERE, properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } } };
const WEB = { properties: { addressPrefix: '10.0.1.0/24' } };
const GRANT = { properties: { principalId: crypto.randomUUID(), roleDefinitionName: 'Reader' } };

/** The same manifests, as Git would hand them to any control plane. */
function stackIn(azure: Awaited<ReturnType<typeof startAzure>>, ownerId?: string) {
  const object = azure.controlPlane(ownerId);
  const hub = object(NETWORK, HUB, 'hub');
  const placement = { parentId: hub.id };
  const web = object(SUBNET, WEB, 'web').with({ placement });
  const grant = object('Microsoft.Authorization/roleAssignments', GRANT).with({ placement, externalName: undefined });
  return { hub, web, grant, all: [hub, web, grant] };
}

async function settledIn(ownerId?: string) {
  const azure = await startAzure();
  const stack = stackIn(azure, ownerId);
  for (const each of stack.all) await each.settle();
  return { azure, ...stack, written: azure.writes() };
}

test('what takes tags is marked by its create, and nothing else is', async () => {
  const { azure } = await settledIn('west');
  expect(azure.sent('PUT').map(({ body }) => (body as { tags?: object }).tags)).toEqual([
    { [TAG]: 'west/shop/hub' },
    undefined,
    undefined,
  ]);
});

test('a control plane rebuilt from Git reattaches with no write, children and grants too, and can delete', async () => {
  const { azure, written } = await settledIn('west');
  const { all } = stackIn(azure, 'west');
  for (const each of all.toReversed()) await each.settle();
  expect(azure.writes()).toEqual(written);
  for (const each of all.toReversed()) await each.delete();
  expect(azure.contents()).toEqual([]);
});

test('without an ownerId, a rebuilt control plane asks for adoption and makes no duplicate', async () => {
  const { azure, written } = await settledIn();
  for (const each of stackIn(azure).all) expect(await each.error()).toContain('set spec.arm.adopt to true');
  expect(azure.writes()).toEqual(written);
});

test("another object's mark, or none, gives no right to a resource", async () => {
  const { azure, hub } = await settledIn('west');
  const object = azure.controlPlane('west');
  azure.emulator.put(azure.idOf(WIDGET, 'otter'), HERE);
  for (const each of [object(NETWORK, HUB, 'spoke').with({ externalName: hub.name }), object(WIDGET)]) {
    expect(await each.error()).toContain('did not create it');
  }
});

test.each(['east', undefined])(
  'a control plane with the ownerId %s keeps off, even if told to adopt',
  async (ownerId) => {
    const { azure, written } = await settledIn('west');
    const { hub } = stackIn(azure, ownerId);
    expect(await hub.with({ arm: { adopt: true } }).error()).toMatch(/managed from elsewhere.*"west\/shop\/hub"/);
    await hub.with({ readOnly: true }).settle();
    expect(await hub.with({ readOnly: false, deleting: true }).error()).toContain('managed from elsewhere');
    expect(azure.writes()).toEqual(written);
  },
);

test("children of another's parent are neither adopted nor created, but access to it can be granted", async () => {
  const { azure, hub } = await settledIn('west');
  const { web, grant } = stackIn(azure, 'east');
  expect(await web.with({ arm: { adopt: true } }).error()).toContain(`${hub.id} is managed from elsewhere`);
  expect(await web.with({ externalName: 'db' }).error()).toContain(`${hub.id} is managed from elsewhere`);
  await grant.set('properties.roleDefinitionName', 'Contributor').settle();
  expect(azure.writes()).toHaveLength(4);
});

test('once a resource is handed over, its former owner neither updates nor deletes it or its children', async () => {
  const { azure, hub, web, written } = await settledIn('west');
  azure.emulator.change(hub.id, (live) => (live.tags = { 'Armature-Owner': 'east/shop/hub' }));
  web.set('properties.addressPrefix', '10.0.2.0/24');
  for (const each of [hub, web]) {
    expect(await each.error()).toContain('managed from elsewhere');
    expect(await each.with({ deleting: true }).error()).toContain('managed from elsewhere');
  }
  expect(azure.writes()).toEqual(written);
});

test('a resource from before the ownerId is marked by one write, as is one whose mark was removed', async () => {
  const azure = await startAzure();
  const { state, pin } = await azure.settled(WIDGET);
  const widget = azure.controlPlane('west')(WIDGET).with({ state, pin });
  await widget.settle();
  azure.emulator.change(widget.id, (live) => delete live.tags);
  await widget.settle();
  expect(widget.reasons).toEqual([[`tags.${TAG}`], [`tags.${TAG}`]]);
  expect(azure.emulator.get(widget.id)?.tags).toEqual({ [TAG]: 'west/shop/otter' });
});

test('the longest names fit in a tag and stay apart', async () => {
  const azure = await startAzure();
  const object = azure.controlPlane('west');
  for (const last of ['a', 'b']) {
    await object(GROUP, HERE, 'x'.repeat(252) + last)
      .with({ placement: {}, externalName: last })
      .settle();
  }
  const marks = azure.sent('PUT').map(({ body }) => (body as { tags: Record<string, string> }).tags[TAG]!);
  expect([marks.map(({ length }) => length), new Set(marks).size]).toEqual([[256, 256], 2]);
});

test('a spec cannot set the mark', async () => {
  const azure = await startAzure();
  expect(await azure.object(WIDGET, { ...HERE, tags: { [TAG]: 'east/a/b' } }).error()).toContain("the provider's own");
  expect(azure.writes()).toEqual([]);
});

test.each([
  ['Microsoft.DocumentDB/databaseAccounts', 'sqlDatabases', []],
  ['Microsoft.CognitiveServices/accounts', 'commitmentPlans', ['PUT']],
])('the %s/%s that Azure shows with no tags, despite their schema, go by their parent', async (type, list, writes) => {
  const azure = await startAzure();
  const parentId = azure.idOf(type, 'hub');
  azure.emulator.put(parentId, { ...HERE, tags: { [TAG]: 'west/shop/hub' } });
  azure.emulator.put(`${parentId}/${list}/otter`, {});
  const childIn = (ownerId: string) =>
    azure.controlPlane(ownerId)(`${type}/${list}`, {}).with({ placement: { parentId } });

  expect(
    await childIn('east')
      .with({ arm: { adopt: true } })
      .error(),
  ).toContain('managed from elsewhere');
  await childIn('west').settle();
  expect(azure.writes()).toEqual(writes);
});

test('a resource that is handed over between the observation and the update is not written', async () => {
  const { azure, hub, written } = await settledIn('west');
  const client = azure.connect('west');
  await client.observe(hub.set('tags.env', 'dev').call());
  azure.emulator.change(hub.id, (live) => (live.tags = { [TAG]: 'east/shop/hub' }));
  await expect(client.update(hub.call())).rejects.toThrow('managed from elsewhere');
  expect(azure.writes()).toEqual(written);
});
