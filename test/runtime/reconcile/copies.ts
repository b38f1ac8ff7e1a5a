import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/external/client.js';
import { FINALIZER, uniqueName } from '../support/kinds.js';
import { absent, drifted, Subject, upToDate, type Script } from '../support/subject.js';

const STATE = 'armature.crossplane.io/state';
const LONG_AGO = '2020-01-01T00:00:00Z';

const inCluster = (id: string) => ({ cluster: { id, confirmOwner: () => Promise.reject(new Error('a copy')) } });
const [EAST, WEST] = [inCluster('east'), inCluster('west')];
const claiming = (resourceId: string, owned = true): Script => ({
  observe: ({ saveState }) => saveState({}, { resourceId, owned }).then(upToDate),
});

async function restored(original: Subject) {
  const { name, annotations, finalizers } = (await original.edit({})).metadata;
  await original.edit({ metadata: { finalizers: null } });
  await original.delete();
  return Subject.create({ metadata: { name, annotations, finalizers } });
}

async function deletes(queue: Subject, script: Script) {
  await queue.delete();
  const { calls, finalizers, conditions } = await queue.reconcile(script);
  if (calls.includes('delete')) return true;
  expect([finalizers, conditions.Synced]).toEqual([[FINALIZER], 'False ReconcileError: delete failed: a copy']);
  return false;
}

describe('a copy from another cluster', () => {
  test.each<[string, Script]>([
    ['created', { observe: absent }],
    ['found', {}],
    ['claimed', claiming('/copies/claimed')],
  ])('updates what its original %s, and does not delete it', async (_, script) => {
    const original = await Subject.create();
    await original.reconcile({ ...script, ...EAST });
    const copy = await restored(original);
    const update = ({ saveState }: ExternalCall) => saveState({ saved: true });
    expect((await copy.reconcile({ observe: drifted, update, ...WEST })).calls).toContain('update');
    expect(await deletes(copy, WEST)).toBe(false);
  });

  test('stays one when it gives up its claim and makes it again, but not when it claims another resource', async () => {
    for (const [id, isOwn] of [
      ['/copies/first', false],
      ['/copies/other', true],
    ] as const) {
      const original = await Subject.create();
      await original.reconcile({ ...claiming('/copies/first'), ...EAST });
      const copy = await restored(original);
      await copy.reconcile({ ...claiming('/copies/first', false), ...WEST });
      await copy.reconcile({ ...claiming(id), ...WEST });
      expect(await deletes(copy, WEST)).toBe(isOwn);
      await copy.reconcile({ observe: absent });
    }
  });

  test('is not what a restore within a cluster makes, or a new ownership key', async () => {
    const [first, second] = [await Subject.create(), await Subject.create()];
    for (const each of [first, second]) await each.reconcile(EAST);
    expect([await deletes(await restored(first), EAST), await deletes(second, WEST)]).toEqual([true, true]);
  });

  test('is whatever a client says has reattached', async () => {
    const queue = await Subject.create();
    const asking = (reattached: boolean): Script => ({
      observe: (call) => call.confirmOwner!(reattached).then(upToDate),
    });
    expect((await queue.reconcile({ ...asking(false), ...EAST })).conditions.Synced).toBe('True ReconcileSuccess');
    expect((await queue.reconcile({ ...asking(true), ...EAST })).conditions.Synced).toContain('a copy');
  });
});

describe('a record in format 1', () => {
  async function stored(record: object, annotations: object = {}) {
    const name = uniqueName('stored');
    const object = `Queue.queues.example.org default/${name}`;
    const text = JSON.stringify({ v: 1, revision: 1, object, owns: `/${name}`, ...record }, null, 1);
    const metadata = { name, finalizers: [FINALIZER], annotations: { [STATE]: text, ...annotations } };
    return { text, queue: await Subject.create({ metadata }) };
  }

  test.each<[string, () => number, object, boolean]>([
    ['sealed since the object was made', Date.now, {}, true],
    ['sealed before that', () => Date.parse(LONG_AGO), {}, false],
    ['sealed after an earlier restore', () => 0, {}, false],
    [
      'sealed under a new key, after an older create',
      () => 0,
      { 'crossplane.io/external-create-succeeded': LONG_AGO },
      false,
    ],
  ])('%s stays as it is, and tells an original from a copy', async (_, at, annotations, isOriginal) => {
    const { text, queue } = await stored({ seal: { at: at(), mac: '' } }, annotations);
    expect((await queue.reconcile(WEST)).annotations[STATE]).toBe(text);
    const saved = await queue.reconcile({ observe: ({ saveState }) => saveState(1).then(upToDate), ...WEST });
    expect(JSON.parse(saved.annotations[STATE]!)).toMatchObject({ v: 2, client: 1, owns: `/${queue.name}` });
    expect(await deletes(queue, WEST)).toBe(isOriginal);
  });

  test('that tells nothing is given its claimant, for the sake of later backups', async () => {
    const { queue } = await stored({});
    await queue.reconcile(EAST);
    expect(await deletes(await restored(queue), WEST)).toBe(false);
  });
});
