import { describe, expect, test } from '@jest/globals';
import { FINALIZER } from '../support/kinds.js';
import { absent, BACKOFF, boom, drifted, firstReconcile, Subject } from '../support/subject.js';

const SOON = { after: 'delay', ms: 5000 };
const PENDING = 'Unknown ReconcilePending: waiting for the external system to finish an operation';
const running = async () => ({ inProgress: true as const, requeueAfterSeconds: 5, atProvider: { phase: 'busy' } });
const accepted = async () => ({ requeueAfterSeconds: 5 });

describe('operations in progress', () => {
  test('one is waited for under the finalizer, and nothing is sent', async () => {
    expect(await firstReconcile({ observe: running })).toMatchObject({
      requeue: SOON,
      calls: ['observe'],
      conditions: { Ready: 'False Unavailable', Synced: PENDING },
      finalizers: [FINALIZER],
      stored: { status: { atProvider: { phase: 'busy' } } },
    });
  });

  test('one that names no delay is polled with backoff', async () => {
    expect((await firstReconcile({ observe: async () => ({ inProgress: true }) })).requeue).toEqual(BACKOFF);
  });

  test.each([
    ['a create', { observe: absent, create: accepted }, 'False Creating'],
    ['an update', { observe: drifted, update: accepted }, 'False Updating'],
  ])('waiting for %s changes nothing', async (_, script, Ready) => {
    const queue = await Subject.create();
    expect((await queue.reconcile(script)).requeue).toEqual(SOON);
    expect((await queue.reconcile({ observe: running })).conditions).toEqual({
      Ready,
      Synced: PENDING,
    });
    expect(await queue.reconcile({ observe: running })).toMatchObject({ writes: [], events: [] });
  });

  test('a deletion waits for it', async () => {
    const queue = await Subject.deleted();
    expect((await queue.reconcile({ delete: accepted })).requeue).toEqual(SOON);
    expect(await queue.reconcile({ observe: running })).toMatchObject({
      requeue: SOON,
      calls: ['observe'],
      conditions: { Ready: 'False Deleting' },
      finalizers: [FINALIZER],
    });
  });

  test('a failed write stays on show until its retry is known to have worked', async () => {
    const queue = await Subject.create();
    const retrying = 'False ReconcileError: update failed: boom; a new attempt is under way';
    await queue.reconcile({ observe: drifted, update: boom });
    expect((await queue.reconcile({ observe: drifted, update: accepted })).conditions.Synced).toBe(retrying);
    expect((await queue.reconcile({ observe: running })).conditions.Synced).toBe(retrying);
    expect((await queue.reconcile()).conditions.Synced).toBe('True ReconcileSuccess');
  });

  test('a failed read does not stay on show', async () => {
    const queue = await Subject.create();
    await queue.reconcile({ observe: drifted, update: accepted });
    await queue.reconcile({ observe: boom });
    expect((await queue.reconcile({ observe: running })).conditions).toEqual({
      Ready: 'False Updating',
      Synced: PENDING,
    });
  });

  test('a failed write is forgotten when the spec changes', async () => {
    const queue = await Subject.create();
    await queue.reconcile({ observe: drifted, update: boom });
    await queue.edit({ spec: { forProvider: { size: 2 } } });
    expect((await queue.reconcile({ observe: drifted, update: accepted })).conditions.Synced).toBe(PENDING);
  });

  test('Synced shows what the client waits for', async () => {
    const { conditions } = await firstReconcile({
      observe: async () => ({ inProgress: true, message: 'it is scaling' }),
    });
    expect(conditions.Synced).toBe('Unknown ReconcilePending: it is scaling');
  });

  test('an error can say that the resource is unavailable', async () => {
    const queue = await Subject.create();
    await queue.reconcile();
    const observe = () => Promise.reject(Object.assign(new Error('it has vanished'), { unavailable: true }));
    expect((await queue.reconcile({ observe })).conditions.Ready).toBe('False Unavailable');
  });

  test('an error can say when to try again', async () => {
    const observe = () => Promise.reject(Object.assign(new Error('throttled'), { requeueAfterSeconds: 5 }));
    expect((await firstReconcile({ observe })).requeue).toEqual(SOON);
  });
});
