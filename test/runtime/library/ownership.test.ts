import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/index.js';
import { database, EXTERNAL_NAME, setUp as setUpWith, synced } from './databases.js';

const KEY = 'main//orders';
const OBSERVE = { managementPolicies: ['Observe'] };
const inB = { namespace: 'b' };
const refuse = () => Promise.reject(new Error('refused'));

describe.each(['manage', 'delegate'])('a kind that was added with %s', (how) => {
  const setUp = (options = {}) => setUpWith({ ...options, how });

  test("a stranger's resource is left alone until it has been observed, and the policies are widened", async () => {
    const { cluster, stored } = setUp();
    stored.set(KEY, { owner: 'finance' });
    const orders = database('orders', { owner: 'shop' }, {}, { annotations: { [EXTERNAL_NAME]: 'orders' } });
    expect(synced(await cluster.apply(orders))).toMatch(/^False .*orders already exists.*\[Observe\]/);
    expect(await cluster.delete(orders)).toBeUndefined();
    expect(stored.get(KEY)).toEqual({ owner: 'finance' });

    await cluster.apply(database('orders', {}, OBSERVE));
    expect(synced(await cluster.apply(orders))).toBe('True');
    expect(stored.get(KEY)).toEqual({ owner: 'shop' });
    await cluster.delete(orders);
    expect(stored.size).toBe(0);
  });

  test.each(['object', 'server'])('named by the %s, an owned resource cannot be adopted', async (namedBy) => {
    const { cluster, stored } = setUp({ namedBy });
    const first = await cluster.apply(database('orders', { owner: 'a' }));
    const annotations = { [EXTERNAL_NAME]: first.metadata.annotations![EXTERNAL_NAME] };
    expect(synced(await cluster.apply(database('other', {}, OBSERVE, { annotations })))).toBe('True');
    const second = await cluster.apply(database('other', { owner: 'b' }));
    expect(synced(second)).toContain('is already managed by Database default/orders');
    expect(await cluster.delete(second)).toBeUndefined();
    expect([...stored.values()]).toEqual([{ owner: 'a' }]);
  });

  test.each(['object', 'server'])('named by the %s, a copy deletes nothing, by any config', async (namedBy) => {
    const { cluster, stored, addConfig } = setUp({ namedBy });
    const { annotations, finalizers } = (await cluster.apply(database('orders', { owner: 'a' }))).metadata;
    for (const spec of [{}, await addConfig('alias', 'main')]) {
      const copy = await cluster.apply(database('copy', { owner: 'b' }, spec, { annotations, finalizers }));
      expect(synced(await cluster.reconcile(copy))).toMatch(/^False/);
      expect(await cluster.delete(copy)).toBeUndefined();
    }
    expect([...stored.values()]).toEqual([{ owner: 'a' }]);
  });

  test.each(['default', 'alias'])('of two that are applied at once, one by the config %s, one wins', async (name) => {
    const { cluster, stored, addConfig } = setUp();
    await addConfig('alias', 'main');
    const spec = { providerConfigRef: { kind: 'ClusterProviderConfig', name } };
    const both = [database('orders', { owner: 'a' }), database('orders', { owner: 'b' }, spec, inB)];
    const results = await Promise.all(both.map((each) => cluster.apply(each)));
    const loser = results.find((each) => synced(each) !== 'True')!;
    expect(synced(await cluster.reconcile(loser))).toMatch(/^False/);
    await cluster.delete(loser);
    expect([...stored.values()]).toEqual([results.find((each) => each !== loser)!.spec!.forProvider]);
  });

  test('a resource that has vanished is still its owner’s to make', async () => {
    const { cluster, stored } = setUp();
    const first = await cluster.apply(database('orders', { owner: 'a' }));
    stored.clear();
    const second = await cluster.apply(database('orders', { owner: 'b' }, {}, inB));
    expect([synced(second), stored.size]).toEqual([expect.stringContaining('already managed by'), 0]);
    await cluster.reconcile(first);
    await cluster.delete(second);
    expect(stored.get(KEY)).toEqual({ owner: 'a' });
  });

  test('one name in another zone or on another server is another resource, to create or to adopt', async () => {
    const { cluster, stored, addConfig } = setUp();
    stored.set('main/west/orders', {});
    await cluster.apply(database('orders', { zone: 'west' }, OBSERVE, { namespace: 'd' }));
    const all = [
      database('orders'),
      database('orders', { zone: 'east' }, {}, inB),
      database('orders', {}, await addConfig('other', 'other'), { namespace: 'c' }),
      database('orders', { zone: 'west' }, {}, { namespace: 'd' }),
    ];
    for (const each of all) expect(synced(await cluster.apply(each))).toBe('True');
    expect(stored.size).toBe(4);
    for (const each of all) await cluster.delete(each);
    expect(stored.size).toBe(0);
  });

  test('an edit of the external name does not take over what has that name', async () => {
    const { cluster, stored } = setUp();
    stored.set('main//billing', { owner: 'finance' });
    const named = (name: string) => database('orders', {}, {}, { annotations: { [EXTERNAL_NAME]: name } });
    await cluster.apply(named('orders'));
    expect(synced(await cluster.apply(named('billing')))).toContain('billing already exists');
    expect(synced(await cluster.apply(named('orders')))).toBe('True');
    expect(stored.get('main//billing')).toEqual({ owner: 'finance' });
  });

  test('a failed create owns what it has half made, and nothing that comes later', async () => {
    const { cluster, stored, hooks } = setUp();
    hooks.afterCreate = refuse;
    await cluster.delete(await cluster.apply(database('half')));
    expect(stored.size).toBe(0);

    hooks.beforeCreate = refuse;
    const orders = await cluster.apply(database('orders'));
    stored.set(KEY, { owner: 'finance' });
    expect(synced(await cluster.reconcile(orders))).toContain('already exists');
    await cluster.delete(orders);
    expect(stored.get(KEY)).toEqual({ owner: 'finance' });
  });

  describe('an object from before there were claims', () => {
    const finalizers = ['finalizer.managedresource.crossplane.io'];
    const created = { [EXTERNAL_NAME]: 'orders', 'crossplane.io/external-create-succeeded': '2020-01-01T00:00:00Z' };
    const status = { atProvider: { id: KEY } };

    test.each([
      ['created its resource', created, status],
      ['imported it', { [EXTERNAL_NAME]: 'orders' }, status],
      [
        'was renamed',
        { ...created, 'armature.crossplane.io/state': '{"v":1,"revision":1,"object":"another"}' },
        status,
      ],
      ['was restored without status', created, undefined],
    ])('keeps its resource if it %s', async (_how, annotations, given) => {
      const { cluster, stored } = setUp();
      stored.set(KEY, {});
      const object = { ...database('orders', { owner: 'a' }, {}, { annotations, finalizers }), status: given };
      expect([synced(await cluster.apply(object)), stored.get(KEY)]).toEqual(['True', { owner: 'a' }]);
      await cluster.delete(object);
      expect(stored.size).toBe(0);
    });

    test('is safe from its copy, even while it is paused', async () => {
      const { cluster, stored } = setUp();
      stored.set(KEY, { owner: 'a' });
      const annotations = { ...created, 'crossplane.io/paused': 'true' };
      await cluster.apply({ ...database('orders', {}, {}, { annotations, finalizers }), status });
      const copy = await cluster.apply(database('copy', {}, {}, { annotations: created, finalizers }));
      expect(await cluster.delete(copy)).toBeUndefined();
      expect(stored.get(KEY)).toEqual({ owner: 'a' });
    });
  });

  test('what observe saves is given back, and does not make a copy an original', async () => {
    const { cluster, stored, hooks } = setUp({ namedBy: 'server' });
    const first = await cluster.apply(database('orders', { owner: 'a' }));
    const seen: unknown[] = [];
    hooks.observe = ({ state, saveState }) => saveState(seen.push(state));
    for (const _ of [1, 2]) await cluster.reconcile(first);
    expect(seen).toEqual([undefined, 1]);

    await cluster.delete(await cluster.apply(database('orders', { owner: 'a' }, OBSERVE)));
    const copy = await cluster.apply(database('copy', {}, {}, { annotations: first.metadata.annotations }));
    expect(synced(await cluster.reconcile(copy))).toMatch(/^False/);
    await cluster.delete(copy);
    expect(stored.size).toBe(1);
  });
});

test('a client keeps the state that it stored before there were claims', async () => {
  const { cluster, stored, hooks } = setUpWith({ how: 'delegate' });
  stored.set(KEY, {});
  const seen = new Set<string>();
  hooks.observe = ({ state }) => void seen.add(JSON.stringify(state));
  const record = { v: 1, revision: 1, object: 'Database.sql.example.org default/orders', client: { own: 1 } };
  const annotations = { 'armature.crossplane.io/state': JSON.stringify(record) };
  const object = { ...database('orders', {}, {}, { annotations }), status: { atProvider: { id: KEY } } };
  expect(synced(await cluster.reconcile(await cluster.apply(object)))).toBe('True');
  expect([...seen]).toEqual(['{"own":1}']);
});

test('a client that pins is left to decide what it owns', async () => {
  const { cluster, stored, hooks } = setUpWith({ how: 'delegate' });
  stored.set(KEY, {});
  hooks.observe = (call) => (call as unknown as ExternalCall).saveState(undefined, { resourceId: KEY, owned: true });
  expect(synced(await cluster.apply(database('orders', { owner: 'a' })))).toBe('True');
  expect(stored.get(KEY)).toEqual({ owner: 'a' });
});
