import { describe, expect, test } from '@jest/globals';
import { BACKOFF, boom, firstReconcile, POLL, Subject } from '../support/subject.js';

const every = (interval: string) => ({ metadata: { annotations: { 'crossplane.io/poll-interval': interval } } });
const requested = { metadata: { annotations: { 'crossplane.io/reconcile-requested-at': 'now' } } };

describe('polling', () => {
  test.each([
    ['1h30m', 5_400_000],
    ['1.5m', 90_000],
    ['10s', 10_000],
    ['500ms', 10_000],
    ['soon', 60_000],
    ['30', 60_000],
    ['0s', 60_000],
    ['-5m', 60_000],
  ])('with a minimum of 10 s, the interval %s gives %d ms', async (interval, ms) => {
    const { requeue } = await firstReconcile({ settings: { minPollMs: 10_000 } }, every(interval));
    expect(requeue).toEqual({ after: 'poll', ms });
  });

  test('jitter spreads polls within its share of the interval', async () => {
    const queue = await Subject.create();
    const delays = new Set<number>();
    for (let i = 0; i < 10; i++) {
      const { requeue } = await queue.reconcile({ settings: { pollJitter: 0.1 } });
      delays.add(requeue.after === 'poll' ? requeue.ms : 0);
    }
    expect(delays.size).toBeGreaterThan(1);
    expect(Math.min(...delays)).toBeGreaterThanOrEqual(54_000);
    expect(Math.max(...delays)).toBeLessThanOrEqual(66_000);
  });

  test("an observation's own interval wins over the annotation and the jitter", async () => {
    const observe = async () => ({ upToDate: true, requeueAfterSeconds: 7 });
    const { requeue } = await firstReconcile({ observe, settings: { pollJitter: 0.5 } }, every('1h'));
    expect(requeue).toEqual({ after: 'poll', ms: 7000 });
  });

  test('a failure backs off whatever the interval', async () => {
    expect((await firstReconcile({ observe: boom }, every('1h'))).requeue).toEqual(BACKOFF);
  });

  test('a request is acknowledged once, and the client sees its token', async () => {
    const queue = await Subject.create(requested);
    expect(await queue.reconcile()).toMatchObject({
      requeue: POLL,
      events: ['Normal ReconcileRequestHandled: Handling reconcile request'],
      inputs: [{ requestToken: 'now' }],
      stored: { status: { lastHandledReconcileAt: 'now' } },
    });
    expect(await queue.reconcile()).toMatchObject({ requeue: POLL, events: [], writes: [] });
  });

  test('a reconcile that fails acknowledges it too', async () => {
    expect((await firstReconcile({ observe: boom }, requested)).stored?.status?.lastHandledReconcileAt).toBe('now');
  });
});
