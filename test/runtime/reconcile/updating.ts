import { describe, expect, test } from '@jest/globals';
import { BACKOFF, boom, drifted, failing, firstReconcile, POLL, Subject } from '../support/subject.js';

const spec = { forProvider: { size: 1, tags: { team: 'a' } } };
const lateInitialized = { size: 9, zone: 'z', tags: { team: 'b', tier: 'c' } };
const filled = { size: 1, zone: 'z', tags: { team: 'a', tier: 'c' } };
const withDefaults = async () => ({ upToDate: true, lateInitialized, atProvider: { id: 'q' } });

describe('updating', () => {
  test.each([true, false])('drift is corrected, with management policies on: %s', async (managementPolicies) => {
    expect(await firstReconcile({ observe: drifted, settings: { managementPolicies } })).toMatchObject({
      requeue: POLL,
      calls: ['observe', 'update'],
      conditions: { Ready: 'True Available', Synced: 'True ReconcileSuccess' },
      events: ['Normal UpdatedExternalResource: Successfully requested update of external resource'],
    });
  });

  test('the event names the fields that drifted', async () => {
    const { events } = await firstReconcile({ observe: async () => ({ upToDate: false, drift: ['size', 'tags.a'] }) });
    expect(events).toEqual([
      'Normal UpdatedExternalResource: Successfully requested update of external resource: size, tags.a',
    ]);
  });

  test("a write's warning becomes an event", async () => {
    const { events } = await firstReconcile({ observe: drifted, update: async () => ({ warning: 'it will restart' }) });
    expect(events).toContain('Warning ExternalResourceWarning: it will restart');
  });

  test('the client learns whether it may update, and which object it serves', async () => {
    const { inputs, stored } = await firstReconcile({}, { spec: { managementPolicies: ['Observe', 'Create'] } });
    expect(inputs[0]).toMatchObject({ readOnly: false, mayUpdate: false, objectUid: stored?.metadata.uid });
  });

  test('status lists what cannot be verified and what others added, and each addition is warned of once', async () => {
    const queue = await Subject.create();
    const having = (...unmanagedChildren: string[]) =>
      queue.reconcile({ observe: async () => ({ upToDate: true, unverifiedFields: ['password'], unmanagedChildren }) });
    expect(await having('rules[a]')).toMatchObject({
      stored: { status: { unverifiedFields: ['password'], unmanagedChildren: ['rules[a]'] } },
      events: [expect.stringMatching(/^Warning UnmanagedChildren: the resource has rules\[a\], which/)],
    });
    expect(await having('rules[a]')).toMatchObject({ events: [], writes: [] });
    expect((await having('rules[a]', 'rules[b]')).events).toEqual([expect.stringContaining('has rules[b], which')]);
    expect((await having()).stored?.status).not.toHaveProperty('unmanagedChildren');
  });

  test('an update does not make a resource usable that is not', async () => {
    const observe = async () => ({ upToDate: false, ready: false });
    expect((await firstReconcile({ observe, update: boom })).conditions.Ready).toBe('False Unavailable');
  });

  test('an update that fails backs off, and is not taken for done', async () => {
    expect(await firstReconcile({ observe: drifted, update: boom })).toMatchObject({
      requeue: BACKOFF,
      conditions: { Ready: 'False Updating', Synced: 'False ReconcileError: update failed: boom' },
      events: ['Warning CannotUpdateExternalResource: boom'],
    });
  });
});

describe('late initialization', () => {
  test('fills what is unset, overwrites nothing, keeps the observation, and happens once', async () => {
    const queue = await Subject.create({ spec });
    const { stored } = await queue.reconcile({ observe: withDefaults });
    expect(stored?.spec.forProvider).toEqual(filled);
    expect(stored?.status?.atProvider).toEqual({ id: 'q' });
    expect((await queue.reconcile({ observe: withDefaults })).writes).not.toContain('patch Queue');
  });

  test('reaches an update in the same reconcile', async () => {
    const { inputs } = await firstReconcile({ observe: async () => ({ upToDate: false, lateInitialized }) }, { spec });
    expect(inputs[1]?.spec.forProvider).toEqual(filled);
  });

  test('needs its policy', async () => {
    const managementPolicies = ['Observe', 'Create', 'Update', 'Delete'];
    const reconcile = await firstReconcile({ observe: withDefaults }, { spec: { ...spec, managementPolicies } });
    expect(reconcile).toMatchObject({ requeue: POLL, conditions: { Synced: 'True ReconcileSuccess' } });
    expect(reconcile.stored?.spec.forProvider).toEqual(spec.forProvider);
  });

  test('gives way to a user who sets the field meanwhile', async () => {
    const queue = await Subject.create({ spec });
    const before = (_: string, body: string) =>
      body.includes('tier') && queue.edit({ spec: { forProvider: { zone: 'mine' } } });
    const reconcile = await queue.reconcile({ observe: withDefaults, before });
    expect(reconcile).toMatchObject({ requeue: BACKOFF, stored: { spec: { forProvider: { zone: 'mine' } } } });
  });

  test('backs off if it cannot be stored', async () => {
    expect(
      await firstReconcile({ observe: withDefaults, before: failing('patch Queue', 'tier') }, { spec }),
    ).toMatchObject({
      requeue: BACKOFF,
      conditions: { Synced: 'False ReconcileError: cannot update managed resource: etcd is away' },
      events: ['Warning CannotUpdateManagedResource: etcd is away'],
    });
  });
});
