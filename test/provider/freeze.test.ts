import { expect, test } from '@jest/globals';
import type { TestObject } from '../../src/testing/in-memory/cluster.js';
import { object } from '../tools/plan/support.js';
import { conditionOf, isDone, startCluster } from './support.js';

const group = (name: string, tags = { env: 'dev' }, spec = {}) =>
  object('resources/ResourceGroup', name, { location: 'westeurope', tags }, spec) as TestObject;
const [KEPT, EDITED, DRIFTED, DELETED, NEW] = ['kept', 'edited', 'drifted', 'deleted', 'new'].map((name) =>
  group(name),
);

test('a frozen config holds back every write, says so where one waits, and lets them go afterwards', async () => {
  const rig = await startCluster([KEPT!, EDITED!, DRIFTED!, DELETED!]);
  const { cluster, emulator } = rig;
  const idOf = (name: string) => `/subscriptions/${emulator.credentials.subscriptionId}/resourceGroups/${name}`;
  await rig.apply();
  const written = rig.writes();

  await rig.configure({ freeze: true });
  emulator.change(idOf('drifted'), (live) => (live.tags = { env: 'prod' }));
  const all = [KEPT!, group('edited', { env: 'test' }), DRIFTED!, NEW!];
  const waiting = (noun: string) =>
    expect.stringMatching(`^the ${noun} is waiting, since ClusterProviderConfig default`);
  expect(await rig.apply(all, 1)).toEqual({
    edited: waiting('update'),
    drifted: waiting('update'),
    new: waiting('creation'),
  });
  expect(await rig.remove([DELETED!], 1)).toEqual({ deleted: waiting('deletion') });
  expect(cluster.get(DRIFTED!)?.status).toMatchObject({
    atProvider: { tags: { env: 'prod' } },
    conditions: [
      { type: 'Synced', status: 'False', reason: 'ReconcileFrozen' },
      { type: 'Ready', status: 'False', reason: 'Updating' },
      { type: 'UpToDate', status: 'False', message: expect.stringContaining('at tags.env;') },
    ],
  });

  // Waiting costs no write to the cluster either, be it of an object or of an event.
  const seen = () => [cluster.events.length, ...[...all, DELETED!].map((each) => cluster.get(each))];
  const before = seen();
  for (const each of [...all, DELETED!]) await cluster.reconcile(each);
  expect([seen(), rig.writes()]).toEqual([before, written]);

  await rig.configure({ freeze: false });
  expect([await rig.apply(all), await rig.remove([DELETED!])]).toEqual([{}, {}]);
  expect(conditionOf(cluster.get(DRIFTED!), 'UpToDate')).toBeUndefined();
  const records = cluster.log.filter(({ msg }) => msg === 'Sent a write').slice(written.length);
  expect(records.map(({ key, verb, reason }) => [key, verb, reason].map(String).join(' ')).sort()).toEqual([
    'default/deleted delete edit',
    'default/drifted update drift',
    'default/edited update edit',
    'default/new create edit',
  ]);
});

test('an object that has made nothing, or may not delete, can go while the config is frozen', async () => {
  const orphan = group('orphan', undefined, { managementPolicies: ['Observe', 'Create'] });
  const rig = await startCluster([orphan]);
  await rig.apply();
  await rig.configure({ freeze: true });
  await rig.apply([NEW!], 0);
  expect(await rig.remove([orphan], 0)).toEqual({});
  expect(await rig.remove([NEW!], 0)).toEqual({});
  expect(rig.writes()).toEqual(['PUT orphan']);
});

test("an observer shows where the resource differs, which the config's owner tag is no part of", async () => {
  const observer = group('theirs', undefined, { managementPolicies: ['Observe'] });
  const rig = await startCluster([]);
  const { cluster, emulator } = rig;
  const id = `/subscriptions/${emulator.credentials.subscriptionId}/resourceGroups/theirs`;
  await rig.configure({ ownerId: 'west' });
  emulator.put(id, { location: 'westeurope', tags: { env: 'dev' } });
  expect(conditionOf(await cluster.apply(observer), 'UpToDate')).toBeUndefined();

  emulator.change(id, (live) => (live.tags = { env: 'prod' }));
  const seen = await cluster.reconcile(observer);
  expect([isDone(seen), conditionOf(seen, 'UpToDate')?.message]).toEqual([
    true,
    expect.stringContaining('at tags.env;'),
  ]);
});
