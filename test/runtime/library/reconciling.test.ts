import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { database, setUp, synced } from './databases.js';

const PASSWORD = 'Zq7Kx2Vw9Jp4Hm6Rd';

test.each([
  ['encoding', 'ConfigMap', 'configMapKeyRef', 'data'],
  ['encoding', 'Secret', 'secretKeyRef', 'stringData'],
  ['zone', 'ConfigMap', 'configMapKeyRef', 'data'],
])('the immutable %s does not follow its %s', async (path, kind, source, member) => {
  const { cluster, stored } = setUp();
  const set = (value: string) =>
    cluster.apply({ apiVersion: 'v1', kind, metadata: { name: 's' }, [member]: { value } });
  const orders = database('orders', {}, { valuesFrom: [{ path, [source]: { name: 's', key: 'value' } }] });
  await set('first');
  await cluster.apply(orders);
  await set('second');
  expect(synced(await cluster.reconcile(orders))).toContain(`spec.forProvider.${path} cannot be changed`);
  expect([...stored.values()]).toEqual([{ [path]: 'first' }]);
  await set('first');
  expect(synced(await cluster.reconcile(orders))).toBe('True');
  await set('second');
  await cluster.reconcile(orders);
  await cluster.delete(orders);
  expect(stored.size).toBe(0);
});

test('an immutable reference can be corrected until there is a resource, and afterwards only by observing', async () => {
  const { cluster, hooks } = setUp();
  const from = (name: string, spec = {}) => cluster.apply(database('orders', { templateIdRef: { name } }, spec));
  await Promise.all(['one', 'two'].map((name) => cluster.apply(database(name))));
  hooks.beforeCreate = () => Promise.reject(new Error('no such template'));
  await from('one');
  delete hooks.beforeCreate;
  expect(synced(await from('two'))).toBe('True');
  expect(synced(await from('one'))).toContain('templateId cannot be changed');
  await from('one', { managementPolicies: ['Observe'] });
  expect(synced(await from('one'))).toBe('True');
});

test('a field of atProvider that breaks the schema costs only itself, and is named', async () => {
  const { cluster, hooks } = setUp();
  hooks.observe = () => ({ size: '8192', tags: ['a', 1] });
  const orders = await cluster.apply(database('orders'));
  expect(orders.status?.atProvider).toEqual({ id: 'main//orders' });
  expect(cluster.events.at(-1)?.message).toMatch(/atProvider.size must be integer.*tags\[1\]/);
  hooks.observe = () => ({ size: 8192n, tags: null });
  expect((await cluster.reconcile(orders))?.status?.atProvider).toEqual({ id: 'main//orders', size: 8192 });
});

const quoting = (part: string) => () => Promise.reject(new Error('no', { cause: new Error(`bad ${part}`) }));
test.each<[string, (text: string) => unknown]>([
  [`{"user": "u", "password": ${PASSWORD}}`, JSON.parse],
  [`{"user": "u", "other": '${PASSWORD}'}`, JSON.parse],
  [`user: u\nword: [${PASSWORD}\nx: "`, parse],
  [`postgres://u:${PASSWORD}@db.test/orders`, quoting(PASSWORD)],
  [`{"url": "postgres://u:${PASSWORD}@db.test"}`, quoting(PASSWORD)],
  [`host=db.test word=${PASSWORD}`, quoting(PASSWORD.slice(3, 12))],
])('no part of the password in %j is shown', async (credentials, read) => {
  const { cluster } = setUp({
    credentials,
    options: { connect: (given: { credentials: string }) => read(given.credentials) },
  });
  const orders = await cluster.apply(database('orders'));
  expect(synced(orders)).toMatch(/^False connect failed/);
  expect(JSON.stringify([orders, cluster.events, cluster.log])).not.toMatch(/Zq7K|x2Vw|9Jp4/);
});

test("the debug log has an error's stack and causes", async () => {
  const { cluster, hooks } = setUp();
  hooks.observe = function askTheServer() {
    throw new Error('fetch failed', { cause: new AggregateError([new Error('refused')], 'no address answers') });
  };
  await cluster.apply(database('orders'));
  expect(cluster.log.at(-1)?.trace).toMatch(/^fetch failed\n +at .*askTheServer.*no address answers.*refused/s);
});

test('a handler can log and emit events, without its secrets', async () => {
  const { cluster, hooks, secret } = setUp();
  await secret('password', PASSWORD);
  hooks.afterCreate = ({ log, event, forProvider }) => {
    log.info(`set ${forProvider.password}`);
    event('Normal', 'PasswordSet', `set ${forProvider.password}`);
  };
  await cluster.apply(database('orders', { passwordSecretRef: { name: 'password', key: 'value' } }));
  expect(cluster.log).toContainEqual(expect.objectContaining({ key: 'default/orders', msg: 'set <secret>' }));
  expect(cluster.events[0]).toEqual({
    object: 'orders',
    type: 'Normal',
    reason: 'PasswordSet',
    message: 'set <secret>',
  });
});

test('each client is disconnected, however its reconcile ends', async () => {
  const [opened, closed]: object[][] = [[], []];
  const connect = () => opened[opened.push({}) - 1];
  const { cluster, hooks } = setUp({ options: { connect, disconnect: (client: object) => closed.push(client) } });
  const orders = await cluster.apply(database('orders'));
  hooks.observe = () => Promise.reject(new Error('down'));
  await cluster.reconcile(orders);
  expect([opened.length, closed.length, new Set([...opened, ...closed]).size]).toEqual([3, 3, 3]);
});

test('the test cluster resolves references, generates secrets, collects garbage and refuses a bad manifest', async () => {
  const { cluster, stored } = setUp();
  const passwordSecretRef = { name: 'password', key: 'value', generate: true };
  const spec = { writeConnectionSecretToRef: { name: 'details' } };
  const orders = database('orders', { templateIdRef: { name: 'template' }, passwordSecretRef }, spec);
  expect(synced(await cluster.apply(orders))).toContain('cannot resolve references');
  await cluster.apply(database('template'));
  expect(stored.get('main//orders')).toEqual({ templateId: 'main//template', password: expect.any(String) });

  const details = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'details' } };
  expect(cluster.get(details)).toBeDefined();
  await cluster.delete(orders);
  expect(cluster.get(details)).toBeUndefined();
  await expect(cluster.apply(database('typo', { ownr: 'a' }))).rejects.toThrow(/spec.forProvider .* ownr/);
  await expect(cluster.reconcile(orders)).rejects.toThrow('there is no Database default/orders');
});

test('a write-only field is sent when it changes, and only then, and is listed as unverified', async () => {
  const { cluster, stored, secret } = setUp();
  const updates = () => cluster.events.filter(({ reason }) => reason === 'UpdatedExternalResource').length;
  await secret('hook', 'sesame');
  const withUrl = (url: string) => database('orders', { hook: { url, keySecretRef: { name: 'hook', key: 'value' } } });
  const object = await cluster.reconcile(await cluster.apply(withUrl('first')));
  expect([updates(), object?.status]).toEqual([0, expect.objectContaining({ unverifiedFields: ['hook'] })]);

  await cluster.reconcile(await cluster.apply(withUrl('second')));
  expect([updates(), ...stored.values()]).toEqual([1, { hook: { url: 'second', key: 'sesame' } }]);
});
