import { describe, expect, test } from '@jest/globals';
import { ACCOUNT, CLUSTER, HERE, refusal, startAzure, VAULT, WIDGET, type Azure } from './support/azure.js';
import { behaving } from './support/overrides.js';

const TAGS_API = /\/providers\/Microsoft\.Resources\/tags\/default$/i;
const SIZED = { ...HERE, tags: { team: 'a' }, properties: { size: 1 } };

/** The writes from now on, each as its verb and what follows the resource's ID. */
function watch(azure: Azure, id: string) {
  const from = azure.sent('PUT', 'PATCH', 'POST', 'DELETE').length;
  const sent = () => azure.sent('PUT', 'PATCH', 'POST', 'DELETE').slice(from);
  return {
    lines: () => sent().map(({ method, path }) => `${method} ${path.slice(id.length)}`.trim()),
    bodies: () => sent().map(({ body }) => body),
  };
}

describe('a change of tags alone', () => {
  test('goes by the Tags API, and names only the tags that change', async () => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, { ...SIZED, tags: { team: 'a', old: 'x' } });
    azure.emulator.change(widget.id, ({ tags }) => (tags.theirs = 'kept'));
    const writes = watch(azure, widget.id);
    await widget.with({ body: { ...SIZED, tags: { team: 'b' } } }).settle();
    expect(writes.bodies()).toEqual([
      { operation: 'Merge', properties: { tags: { team: 'b' } } },
      { operation: 'Delete', properties: { tags: { old: 'x' } } },
    ]);
    expect(azure.emulator.get(widget.id)?.tags).toEqual({ team: 'b', theirs: 'kept' });
  });

  test.each([
    ['is not allowed', refusal(403, 'AuthorizationFailed')],
    ['says yes and does nothing', { reply: { status: 200, body: { id: 'default', properties: {} } } }],
  ])('goes by a wider way if the Tags API %s', async (_what, fault) => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, SIZED);
    azure.emulator.inject({ path: TAGS_API, times: Infinity, ...fault });
    const writes = watch(azure, widget.id);
    await widget.set('tags.team', 'b').settle();
    expect(writes.lines()).toEqual(['PATCH /providers/Microsoft.Resources/tags/default', 'PUT']);
    expect(azure.emulator.get(widget.id)?.tags).toEqual({ team: 'b' });
  });

  test('is not what an edit is taken for if it also changes the case of a word', async () => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, { ...HERE, properties: { title: 'shop' } });
    await widget.set('tags.team', 'b').set('properties.title', 'Shop').settle();
    expect(azure.emulator.get(widget.id)).toMatchObject({ tags: { team: 'b' }, properties: { title: 'Shop' } });
  });

  test('goes by the Tags API though Azure has another field in words of its own', async () => {
    const azure = await startAzure();
    const widget = azure.object(WIDGET, { ...HERE, properties: { tier: 'FREE' } }).with({ arm: { adopt: true } });
    azure.emulator.put(widget.id, { ...HERE, properties: { tier: 'Free' } });
    await widget.settle();
    await widget.set('tags.team', 'b').settle();
    expect(azure.writes()).toEqual(['PATCH']);
  });

  test('is not tried another way if a policy forbids it', async () => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, SIZED);
    azure.emulator.inject({ path: TAGS_API, times: Infinity, ...refusal(403, 'RequestDisallowedByPolicy') });
    await widget.set('tags.team', 'b').runFor(60);
    expect(azure.sent('PUT')).toHaveLength(1);
  });

  test.each([{ updateMode: 'Replace' }, { via: 'Deployment' }] as const)('is a PUT under %j', async (arm) => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, SIZED, { arm });
    await widget.set('tags.team', 'b').settle();
    expect(azure.sent('PATCH')).toEqual([]);
    expect(azure.emulator.get(widget.id)?.tags).toEqual({ team: 'b' });
  });
});

describe('a PATCH', () => {
  const STORAGE = { ...HERE, kind: 'StorageV2', sku: { name: 'Standard_LRS' }, properties: { accessTier: 'Hot' } };

  test('carries the change and nothing else', async () => {
    const azure = await startAzure();
    const account = await azure.settled(ACCOUNT, STORAGE);
    const writes = watch(azure, account.id);
    await account.set('properties.accessTier', 'Cool').settle();
    expect([writes.lines(), writes.bodies()]).toEqual([['PATCH'], [{ properties: { accessTier: 'Cool' } }]]);
  });

  test('that does not take is noticed, and a PUT follows', async () => {
    const azure = await startAzure();
    const account = await azure.settled(ACCOUNT, STORAGE);
    azure.emulator.inject({ method: 'PATCH', ignore: ['properties.accessTier'], times: Infinity });
    const writes = watch(azure, account.id);
    await account.set('properties.accessTier', 'Cool').settle();
    expect(writes.lines()).toEqual(['PATCH', 'PUT']);
    expect(azure.emulator.get(account.id)?.properties.accessTier).toBe('Cool');
  });

  test('that fails is followed by another write, though reads show its value', async () => {
    const azure = await startAzure();
    const account = await azure.settled(ACCOUNT, STORAGE);
    azure.emulator.inject({ method: 'PATCH', failOperation: { code: 'InternalServerError', message: 'No.' } });
    await account.set('properties.accessTier', 'Cool').until('update');
    const writes = watch(azure, account.id);
    await account.error();
    azure.emulator.change(account.id, ({ properties }) =>
      Object.assign(properties, { accessTier: 'Cool', provisioningState: 'Succeeded' }),
    );
    await account.settle();
    expect(writes.lines()).toEqual(['PUT']);
  });

  test('is not enough once a secret has left the spec', async () => {
    const azure = await startAzure();
    azure.emulator.inject({ ignore: ['properties.password'], times: Infinity });
    const type = behaving({ patch: ['properties.size'] });
    const widget = await azure.settled(type, SIZED, { secrets: { 'properties.password': 'hush' } });
    const writes = watch(azure, widget.id);
    await widget.with({ secrets: {} }).set('properties.size', 2).settle();
    expect(writes.lines()).toEqual(['PUT']);
  });

  test('removes a value with a null', async () => {
    const type = behaving({ patch: ['properties'] });
    const azure = await startAzure();
    const widget = await azure.settled(type, { properties: { limits: { cpu: 1, memory: 2 } } });
    const writes = watch(azure, widget.id);
    await widget.with({ body: { properties: { limits: { cpu: 1 } } } }).settle();
    expect(writes.bodies()).toEqual([{ properties: { limits: { cpu: 1, memory: null } } }]);
  });

  test('is the last resort for a field that a PUT leaves as it was', async () => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, SIZED);
    azure.emulator.inject({ method: 'PUT', ignore: ['properties.size'], times: Infinity });
    const writes = watch(azure, widget.id);
    await widget.set('properties.size', 2).settle();
    expect(writes.lines()).toEqual(['PUT', 'PATCH']);
    expect(azure.emulator.get(widget.id)).toMatchObject({ tags: SIZED.tags, properties: { size: 2 } });
  });
});

describe('a merged PUT', () => {
  async function put(overrides: Parameters<typeof behaving>[0], theirs: object, edit: object) {
    const azure = await startAzure();
    const widget = await azure.settled(behaving(overrides), { properties: { size: 1 } });
    azure.emulator.change(widget.id, ({ properties }) => Object.assign(properties, theirs));
    await widget.with({ body: { properties: { size: 1, ...edit } } }).settle();
    return azure.lastPut().properties;
  }

  test.each([
    ['what is derived from the change', { derived: { 'properties.size': ['properties.iops'] } }, { size: 2 }],
    ['what the new field excludes', { exclusive: [['properties.iops', 'properties.tier']] }, { tier: 'P1' }],
    ['what Azure will not take back', { notSentBack: ['properties.iops'] }, { size: 2 }],
  ])('leaves out %s, and keeps the rest', async (_what, overrides, edit) => {
    expect(await put(overrides, { iops: 500, theirs: 'kept' }, edit)).toEqual({ size: 1, theirs: 'kept', ...edit });
  });

  test('keeps what is derived from a value that stays', async () => {
    const derived = { 'properties.size': ['properties.iops'] };
    expect(await put({ derived }, { iops: 500 }, { name: 'a' })).toHaveProperty('iops', 500);
  });

  test('sends no mask back', async () => {
    const masks = { 'properties.header': '^Hidden$' };
    expect(await put({ masks }, { header: 'Hidden' }, { size: 2 })).toEqual({ size: 2 });
  });

  test.each([
    ['is tried again without a field that Azure calls read-only', 'The property usage is read-only.', true],
    ["keeps a field that may be someone's setting", 'The value of usage does not suit this size.', false],
    ['keeps a field that is named as the reason', 'The size cannot be changed while usage is high.', false],
    ['keeps a field that is named beside the refusal', 'The size is immutable. See the usage.', false],
  ])('%s', async (_what, message, isDropped) => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, SIZED);
    azure.emulator.change(widget.id, ({ properties }) => (properties.usage = 'high'));
    azure.emulator.inject({ method: 'PUT', ...refusal(400, 'BadRequest', message) });
    await widget.set('properties.size', 2).settle();
    expect(azure.lastPut().properties).toEqual(isDropped ? { size: 2 } : { size: 2, usage: 'high' });
  });

  test('has the ETag in its body where the type wants it there', async () => {
    const azure = await startAzure();
    const widget = await azure.settled(behaving({ etagField: 'eTag' }), SIZED);
    azure.emulator.change(widget.id, (stored) => Object.assign(stored, { eTag: 'seven' }));
    await widget.set('properties.size', 2).settle();
    expect(azure.lastPut().eTag).toBe('seven');
  });
});

describe('a secret that only a second read shows', () => {
  const SHARED_KEY = { path: 'properties.sharedKey', read: { at: 'sharedkey' }, within: 'value', carried: true };
  async function link(answer: ReturnType<typeof refusal> | object, more: Parameters<typeof behaving>[0] = {}) {
    const azure = await startAzure();
    const widget = await azure.settled(behaving({ parts: [SHARED_KEY], ...more }), SIZED);
    azure.emulator.inject({ path: /sharedkey$/, times: Infinity, ...(answer as ReturnType<typeof refusal>) });
    return { azure, widget, writes: watch(azure, widget.id) };
  }

  test('goes along when a change of tags takes a PUT', async () => {
    const { azure, widget } = await link({ reply: { status: 200, body: { value: 'theirs' } } });
    azure.emulator.inject({ path: TAGS_API, ...refusal(403, 'AuthorizationFailed') });
    await widget.set('tags.team', 'b').settle();
    expect(azure.lastPut()).toHaveProperty('properties.sharedKey', 'theirs');
  });

  test('holds a PUT back if it cannot be read, before any call that prepares it', async () => {
    const steps = [{ paths: ['properties.size'], before: { at: 'stop' } }];
    const { widget, writes } = await link(refusal(403, 'AuthorizationFailed'), { steps });
    expect(await widget.set('properties.size', 2).error()).toContain('would lose properties.sharedKey');
    expect(writes.lines()).toEqual([]);
  });

  test('holds nothing back if there is none', async () => {
    const { widget, writes } = await link(refusal(404, 'ResourceNotFound'));
    await widget.set('properties.size', 2).settle();
    expect(writes.lines()).toEqual(['PUT']);
  });
});

describe('changes that Azure takes one at a time', () => {
  test('go in writes of their own, each with the others as Azure has them', async () => {
    const azure = await startAzure();
    const type = behaving({ steps: [{ paths: ['properties.regions'] }] });
    const widget = await azure.settled(type, { properties: { size: 1, regions: 1 } });
    const writes = watch(azure, widget.id);
    await widget.with({ body: { properties: { size: 2, regions: 2 } } }).settle();
    expect(writes.bodies()).toMatchObject([
      { properties: { size: 2, regions: 1 } },
      { properties: { size: 2, regions: 2 } },
    ]);
  });

  test('have their calls before and after, and the last is made after a restart too', async () => {
    const azure = await startAzure();
    const type = behaving({ steps: [{ paths: ['properties.size'], before: { at: 'stop' }, after: { at: 'start' } }] });
    const widget = await azure.settled(type, SIZED);
    azure.emulator.inject({ method: 'POST', times: Infinity, reply: { status: 200 } });
    const writes = watch(azure, widget.id);
    await widget.set('properties.size', 2).until(() => writes.lines().includes('PUT'));
    azure.restart();
    await widget.settle();
    expect(writes.lines()).toEqual(['POST /stop', 'PUT', 'POST /start']);
  });

  test('include what can be set only once the resource exists', async () => {
    const azure = await startAzure();
    await azure.settled(behaving({ afterCreate: ['properties.window'] }), { properties: { size: 1, window: 'night' } });
    expect(azure.sent('PUT').map(({ body }) => body)).toEqual([
      { properties: { size: 1 } },
      { properties: { size: 1, window: 'night' } },
    ]);
  });
});

describe('a count that Azure may move', () => {
  async function pool(enableAutoScaling: boolean) {
    const azure = await startAzure();
    const parentId = azure.idOf(CLUSTER, 'shop');
    azure.emulator.put(parentId, HERE);
    const object = await azure.settled(
      `${CLUSTER}/agentPools`,
      { properties: { count: 2, enableAutoScaling } },
      { placement: { parentId } },
    );
    const id = `${parentId}/agentPools/otter`;
    azure.emulator.change(id, ({ properties }) => (properties.count = 5));
    return { azure, id, object, count: () => azure.emulator.get(id)?.properties.count };
  }

  test('is left alone under an autoscaler, also by an update of something else', async () => {
    const { object, count } = await pool(true);
    await object.settle();
    await object.set('properties.maxCount', 9).settle();
    expect(count()).toBe(5);
  });

  test('stays when it leaves the spec', async () => {
    const { object, count } = await pool(true);
    await object.with({ body: { properties: { enableAutoScaling: true } } }).settle();
    expect(count()).toBe(5);
  });

  test('still takes an edit', async () => {
    const { object, count } = await pool(true);
    await object.set('properties.count', 3).settle();
    expect(count()).toBe(3);
  });

  test("is not held back by a version that the cluster's channel has moved", async () => {
    const { azure, object, id, count } = await pool(false);
    await object.set('properties.orchestratorVersion', '1.30.1').settle();
    azure.emulator.change(id, ({ properties }) => (properties.orchestratorVersion = '1.31.2'));
    await object.set('properties.count', 3).settle();
    expect([count(), azure.emulator.get(id)?.properties.orchestratorVersion]).toEqual([3, '1.31.2']);
  });

  test('is repaired where nothing may move it', async () => {
    const { object, count } = await pool(false);
    await object.settle();
    expect(count()).toBe(2);
  });
});

describe('no write is sent on adoption for', () => {
  test.each([
    ['a value that asks Azure to choose', { chosenByAzure: { 'properties.disk': 0 } }, { disk: 0 }, { disk: 128 }],
    ['a default that Azure leaves out', { unshownDefaults: { 'properties.rule': 'Allow' } }, { rule: 'Allow' }, {}],
    ['a patch of the version asked for', {}, { engineVersion: '3.6' }, { engineVersion: '3.6.1000' }],
    ['a password in a list', {}, { logins: [{ user: 'a', password: 'hush' }] }, { logins: [{ user: 'a' }] }],
  ])('%s', async (_what, overrides, wanted, shown) => {
    const azure = await startAzure();
    const widget = azure.object(behaving(overrides), { properties: wanted }).with({ arm: { adopt: true } });
    azure.emulator.put(widget.id, { properties: shown });
    await widget.settle();
    expect(azure.writes()).toEqual([]);
  });
});

test('a field that no read has ever shown is listed as unverified', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ ignore: ['properties.hint'], times: Infinity });
  const widget = azure.object(WIDGET, { properties: { size: 1, hint: 'fast' } });
  expect(JSON.stringify(await widget.settle())).toMatch(/"unverified\w*":\["properties.hint"\]/);
});

test('a switch that can only be turned on is not sent as false, and is never asked to go back', async () => {
  const azure = await startAzure();
  const vault = await azure.settled(VAULT, { ...HERE, properties: { enablePurgeProtection: false } });
  expect(azure.lastPut().properties).toEqual({});
  await vault.set('properties.enablePurgeProtection', true).settle();
  const writes = watch(azure, vault.id);
  expect(await vault.with({ body: { ...HERE, properties: { enablePurgeProtection: false } } }).error()).toContain(
    'cannot lower or turn off',
  );
  expect(writes.lines()).toEqual([]);
});
