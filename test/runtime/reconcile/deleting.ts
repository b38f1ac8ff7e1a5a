import { describe, expect, test } from '@jest/globals';
import { FINALIZER } from '../support/kinds.js';
import { absent, BACKOFF, boom, failing, NO_REQUEUE, Subject } from '../support/subject.js';

const orphaning = { spec: { managementPolicies: ['Observe', 'Create', 'Update'] } };
const OTHER = 'example.org/other';

describe('deleting', () => {
  test('the finalizer stays after a delete, until the resource is seen to be gone', async () => {
    const queue = await Subject.deleted();
    const reconcile = await queue.reconcile();
    expect(reconcile).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe', 'delete'],
      conditions: { Ready: 'False Deleting', Synced: 'True ReconcileSuccess' },
      events: ['Normal DeletedExternalResource: Successfully requested deletion of external resource'],
      finalizers: [FINALIZER],
    });
    expect(reconcile.stored?.status?.conditions).toMatchObject([{ observedGeneration: 2 }, { observedGeneration: 2 }]);
    expect(await queue.reconcile({ observe: absent })).toMatchObject({
      requeue: NO_REQUEUE,
      calls: ['observe'],
      writes: ['patch Queue'],
      events: [],
      stored: undefined,
    });
  });

  test('a delete that fails backs off', async () => {
    expect(await (await Subject.deleted()).reconcile({ delete: boom })).toMatchObject({
      requeue: BACKOFF,
      conditions: { Ready: 'False Deleting', Synced: 'False ReconcileError: delete failed: boom' },
      events: ['Warning CannotDeleteExternalResource: boom'],
      finalizers: [FINALIZER],
    });
  });

  test('orphaning needs no connection, and writes no status', async () => {
    expect(await (await Subject.deleted(orphaning)).reconcile({ kind: { connect: boom } })).toMatchObject({
      requeue: NO_REQUEUE,
      writes: ['patch Queue'],
      events: [],
      stored: undefined,
    });
  });

  test("orphaning leaves another's finalizer alone", async () => {
    const queue = await Subject.deleted({ ...orphaning, metadata: { finalizers: [OTHER, FINALIZER] } });
    expect(await queue.reconcile()).toMatchObject({
      requeue: NO_REQUEUE,
      conditions: { Ready: 'False Deleting' },
      finalizers: [OTHER],
    });
  });

  test.each([
    ['orphaning', orphaning],
    ['deleting', {}],
  ])('a failure to remove the finalizer after %s backs off', async (_, parts) => {
    const queue = await Subject.deleted(parts);
    expect(await queue.reconcile({ observe: absent, before: failing('patch Queue', 'finalizers') })).toMatchObject({
      requeue: BACKOFF,
      conditions: { Ready: 'False Deleting', Synced: 'False ReconcileError: etcd is away' },
      events: [],
    });
  });

  test('an object that has already gone counts as released', async () => {
    const queue = await Subject.deleted(orphaning);
    const cached = await queue.read();
    await queue.edit({ metadata: { finalizers: [] } });
    expect(await queue.reconcile({ cached })).toMatchObject({ requeue: NO_REQUEUE, writes: ['patch Queue'] });
  });

  test('the resource outlives every other finalizer', async () => {
    const queue = await Subject.deleted({ metadata: { finalizers: [FINALIZER, OTHER] } });
    const reconcile = await queue.reconcile();
    expect(reconcile).toMatchObject({ requeue: BACKOFF, calls: ['observe'], events: [] });
    expect(reconcile.conditions).toEqual({ Ready: 'False Deleting' });
  });

  test('Ready says Deleting even where the resource cannot be read', async () => {
    const queue = await Subject.create();
    await queue.reconcile();
    await queue.delete();
    expect((await queue.reconcile({ observe: boom })).conditions.Ready).toBe('False Deleting');
  });

  test('an object that never held the finalizer deletes nothing', async () => {
    const queue = await Subject.deleted({ metadata: { finalizers: [OTHER] } });
    expect(await queue.reconcile()).toMatchObject({ requeue: NO_REQUEUE, calls: [], writes: ['updateStatus Queue'] });
  });

  test('a resource that was just created and is not visible yet is not leaked', async () => {
    const queue = await Subject.create();
    await queue.reconcile({ observe: absent });
    await queue.delete();
    expect(await queue.reconcile({ observe: absent })).toMatchObject({ requeue: BACKOFF, finalizers: [FINALIZER] });
  });

  test.each([
    ['a pause', { metadata: { annotations: { 'crossplane.io/paused': 'true' } } }, {}],
    ['an invalid policy', { spec: { managementPolicies: ['Create'] } }, {}],
    [
      'a create with no outcome',
      { metadata: { annotations: { 'crossplane.io/external-create-pending': '2020-01-01T00:00:00Z' } } },
      {},
    ],
    ['a failure to connect', {}, { kind: { connect: boom } }],
    ['a failure to observe', {}, { observe: boom }],
  ])('%s blocks it', async (_, parts, script) => {
    const reconcile = await (await Subject.deleted(parts)).reconcile({ observe: absent, ...script });
    expect(reconcile.finalizers).toEqual([FINALIZER]);
  });

  test('inputs that are long gone do not block it', async () => {
    const queue = await Subject.deleted({
      spec: { valuesFrom: [{ path: 'a', secretKeyRef: { name: 'gone', key: 'k' } }] },
    });
    expect(await queue.reconcile()).toMatchObject({
      calls: ['observe', 'delete'],
      inputs: [{ deleting: true }, { deleting: true }],
    });
  });
});
