import { beforeAll, expect, test } from '@jest/globals';
import { ARM_RESOURCE } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { SECRET } from '../../src/runtime/secrets.js';
import type { ProviderProcess } from '../../src/testing/sandbox/provider-process.js';
import { condition, IDENTITY, location, SERVER, STORAGE, storageBody, useSandbox } from '../conformance/rig.js';
import { eventually } from '../support/eventually.js';

const OTHER_SUBSCRIPTION = '99999999-0000-4000-8000-000000000000';
const NETWORK = 'Microsoft.Network/virtualNetworks@2024-05-01';
const PASSWORD = 'properties.administratorLoginPassword';

const rig = useSandbox(['--poll=1h', '--min-poll=200ms'], {
  kinds: [],
  emulator: { subscriptions: [OTHER_SUBSCRIPTION], operationMs: 0 },
});
const polled = { annotations: { 'crossplane.io/poll-interval': '200ms' } };

let provider: ProviderProcess;
beforeAll(() => void (provider = rig.provider));

async function restart(whileDown?: () => unknown, ...args: string[]) {
  await provider.stop('SIGKILL');
  await whileDown?.();
  provider = rig.startProvider(...args);
  await provider.logged('Started controller');
}

/** Waits for a whole pass over each object that begins after this call. */
async function passOver(t: Awaited<ReturnType<typeof rig.tenant>>, ...names: string[]) {
  const token = crypto.randomUUID();
  const metadata = { annotations: { 'crossplane.io/reconcile-requested-at': token } };
  await Promise.all(names.map((name) => t.patch(name, { metadata })));
  for (const name of names) {
    await eventually(async () => expect((await t.get(name))?.status?.lastHandledReconcileAt).toBe(token));
  }
}

test('a rotated password is sent once, even if rotated while the provider is down, and never empty', async () => {
  const t = await rig.tenant('passwords');
  const sent = () => t.writes().map(({ body }) => body);
  const published = (password: string) =>
    eventually(async () => expect(await t.secret('server')).toMatchObject({ password }));
  await t.setSecret('admin', { password: 'first-one' });
  await t.create(
    'orders',
    SERVER,
    { location, properties: { administratorLogin: 'shop' } },
    {
      metadata: polled,
      valuesFrom: [{ path: PASSWORD, secretKeyRef: { name: 'admin', key: 'password' } }],
      writeConnectionSecretToRef: { name: 'server' },
    },
  );
  await t.settled('orders');
  await restart(() => t.setSecret('admin', { password: 'second-one' }));
  await published('second-one');

  await restart(() => t.kubectl('label', 'secret', 'admin', 'team=ash'));
  await passOver(t, 'orders');
  await t.settled('orders');
  expect(sent()).toHaveLength(2);

  await t.setSecret('admin', { password: '' });
  await t.failing('orders', 'Secret passwords/admin is empty');
  await t.kubectl('delete', 'secret', 'admin');
  await t.failing('orders', 'Secret passwords/admin does not exist');
  await published('second-one');

  // The fingerprint was keyed from the Secret that is gone, so the same value has to be sent once more.
  await t.setSecret('admin', { password: 'second-one' });
  await passOver(t, 'orders');
  await t.settled('orders');
  await t.polls();
  expect(sent()).toMatchObject(
    ['first-one', 'second-one', 'second-one'].map((each) => ({ properties: { administratorLoginPassword: each } })),
  );
  await t.remove('orders');
});

test('a connection Secret is whole at Ready, is left alone by a restart, follows a new key, and is rebuilt', async () => {
  const t = await rig.tenant('details');
  const names = ['details', 'stock'];
  const publishing = (name: string) => ({ metadata: polled, writeConnectionSecretToRef: { name } });
  const valuesFrom = [{ path: PASSWORD, secretKeyRef: { name: 'admin', key: 'password' } }];
  const login = { location, properties: { administratorLogin: 'shop' } };
  await t.setSecret('admin', { password: 'the-password' });
  await t.create('details', STORAGE, storageBody, publishing('details'));
  await t.create('stock', SERVER, login, { ...publishing('stock'), valuesFrom });
  for (const name of names) await t.settled(name);
  const database = {
    endpoint: 'stock.postgres.database.azure.com',
    port: '5432',
    username: 'shop',
    password: 'the-password',
  };
  expect(await t.secret('stock')).toEqual(database);

  const secrets = () => rig.kube.list(SECRET, { namespace: 'details' });
  const before = await secrets();
  await restart();
  await passOver(t, ...names);
  expect(await secrets()).toEqual(before);

  rig.azure.change(t.idOf(STORAGE, 'details'), (account) => (account.keys = { key1: 'new-key', key2: 'spare-key' }));
  await passOver(t, 'details');
  const account = await t.secret('details');
  expect(account).toMatchObject({ password: 'new-key', connectionString: expect.stringContaining('new-key') });

  await t.kubectl('delete', 'secret', ...names);
  await eventually(async () =>
    expect([await t.secret('details'), await t.secret('stock')]).toEqual([account, database]),
  );
  expect(t.writes()).toHaveLength(2);
  await t.remove(...names);
});

test('under every policy that allows a create, the ID is stored first, and a kill needs no manual step', async () => {
  const t = await rig.tenant('killed');
  const actions = { O: 'Observe', C: 'Create', U: 'Update', D: 'Delete', L: 'LateInitialize' };
  const moments = { unsent: { hang: 'before' }, unanswered: { hang: 'after' }, polled: { operationMs: 2000 } } as const;
  const cases = ['OC', 'OCU', 'OCD', 'OCL', 'OCUD', 'OCUL', 'OCDL', 'OCUDL'].flatMap((initials) =>
    Object.entries(moments).map(([moment, fault]) => {
      const name = `${initials.toLowerCase()}-${moment}`;
      const managementPolicies = Object.entries(actions).flatMap(([key, action]) =>
        initials.includes(key) ? [action] : [],
      );
      const id = t.idOf(NETWORK, name);
      return { name, id, managementPolicies, struck: rig.azure.inject({ method: 'PUT', path: id, ...fault }) };
    }),
  );
  for (const { name, managementPolicies } of cases) await t.create(name, NETWORK, { location }, { managementPolicies });
  await eventually(() => expect(cases.filter(({ struck }) => struck.hits === 0)).toEqual([]));

  await restart(async () => {
    for (const { name, id } of cases) {
      expect((await t.get(name))?.metadata.annotations).toHaveProperty(['armature.crossplane.io/resource-id'], id);
    }
  });
  for (const { name } of cases) await t.settled(name);
  const ids = cases.map(({ id }) => id).sort();
  expect(t.resources().sort()).toEqual(ids);
  await t.remove(...cases.map(({ name }) => name));
  const orphaned = cases.filter(({ managementPolicies }) => !managementPolicies.includes('Delete'));
  expect(t.resources().sort()).toEqual(orphaned.map(({ id }) => id).sort());
});

test('a restart into throttling writes nothing, retries nothing early, and leaves every object Ready', async () => {
  const t = await rig.tenant('budget');
  const parentId = `/subscriptions/${OTHER_SUBSCRIPTION}/resourceGroups/far`;
  const far = { forProvider: { resourceGroupName: undefined, parentId } };
  const some = (prefix: string, length: number) => Array.from({ length }, (_, at) => `${prefix}-${at}`);
  const [throttled, near, rejected] = [some('far', 10), some('near', 10), some('rejected', 3)];
  const refusal = (status: number, code: string) => ({
    times: Infinity,
    reply: { status, headers: { 'retry-after': '600' }, body: { error: { code, message: 'No.' } } },
  });
  rig.azure.put(parentId, { location });
  const rejection = rig.azure.inject({ method: 'PUT', path: /\/rejected-\d$/, ...refusal(400, 'InvalidParameter') });
  for (const name of [...near, ...rejected]) await t.create(name, IDENTITY, { location });
  for (const name of throttled) await t.create(name, IDENTITY, { location }, far);
  for (const name of [...near, ...throttled]) await t.settled(name);
  for (const name of rejected) await t.failing(name, 'InvalidParameter');

  const limit = rig.azure.inject({ path: new RegExp(OTHER_SUBSCRIPTION), ...refusal(429, 'TooManyRequests') });
  const before = rig.azure.requests.length;
  await restart();
  await passOver(t, ...throttled, ...near);
  const refusals = limit.hits;
  for (const name of rejected) await t.patch(name, { metadata: { labels: { poke: 'a' } } });
  await t.patch('near-0', { spec: { forProvider: { body: { tags: { env: 'dev' } } } } });
  await t.settled('near-0');
  await passOver(t, ...throttled);

  const writes = rig.azure.requests.slice(before).filter(({ method }) => method !== 'GET');
  expect(writes.map(({ path }) => path)).toEqual([
    `${t.idOf(IDENTITY, 'near-0')}/providers/Microsoft.Resources/tags/default`,
  ]);
  expect([rejection.hits, limit.hits > 0, limit.hits]).toEqual([rejected.length, true, refusals]);
  const objects = await rig.kube.list<ManagedResource>(ARM_RESOURCE, { namespace: 'budget' });
  const unready = objects.filter((object) => condition(object, 'Ready')?.status !== 'True');
  expect(unready.map(({ metadata }) => metadata.name)).toEqual(rejected);
});

test('operations that never end hold no worker', async () => {
  const t = await rig.tenant('patient');
  const endless = rig.azure.inject({ method: 'PUT', path: /\/endless-\d+$/, times: Infinity, operationMs: 3_600_000 });
  const workers = 5;
  await restart(undefined, `--max-reconcile-rate=${workers}`);
  for (let at = 0; at <= workers; at++) await t.create(`endless-${at}`, NETWORK, { location });
  await eventually(() => expect(endless.hits).toBe(workers + 1));
  await t.create('quick', IDENTITY, { location });
  await t.settled('quick');
  expect(endless.hits).toBe(workers + 1);
});

test('objects can be listed and edited while no provider runs', async () => {
  const t = await rig.tenant('unattended');
  await provider.stop();
  await t.create('app', IDENTITY, { location });
  await t.patch('app', { spec: { forProvider: { body: { tags: { env: 'dev' } } } } });
  expect(await t.kubectl('get', 'managed', '--output=name')).toContain('/app');
});
