import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/external/client.js';
import { FINALIZER } from '../support/kinds.js';
import { BACKOFF, drifted, firstReconcile, POLL, Subject, upToDate } from '../support/subject.js';

const NO_REASON = "no reason was given; report this to the provider's authors";

describe('a careless client', () => {
  test.each<[string, unknown, string]>([
    ['text', 'plain text', 'plain text'],
    ['nothing', undefined, NO_REASON],
    ['null', null, NO_REASON],
    ['an object with no prototype', Object.create(null), NO_REASON],
    ['a message that is no text', { message: { token: 't' } }, NO_REASON],
    ['only a code', Object.assign(new Error(), { code: 'ECONNREFUSED' }), 'ECONNREFUSED'],
    ['half a character', new Error('\ud800'), '\ufffd'],
    ['a megabyte', new Error('x'.repeat(2 ** 20)), `${'x'.repeat(4095)}…`],
  ])('that throws %s is reported, once', async (_, junk, message) => {
    const queue = await Subject.create();
    const observe = () => {
      throw junk;
    };
    expect(await queue.reconcile({ observe })).toMatchObject({
      requeue: BACKOFF,
      conditions: { Synced: `False ReconcileError: observe failed: ${message}` },
    });
    expect((await queue.reconcile({ observe })).writes).toEqual([]);
  });

  test.each([null, false, 'gone', {}, { inProgress: false }])(
    'that observes %j is not taken at its word',
    async (junk) => {
      expect(await (await Subject.deleted()).reconcile({ observe: async () => junk as never })).toMatchObject({
        calls: ['observe'],
        conditions: { Synced: expect.stringContaining('observe failed: the client returned neither') },
        finalizers: [FINALIZER],
      });
    },
  );

  test.each([0, -1, NaN, Infinity])('that asks for a delay of %d gets the usual one', async (requeueAfterSeconds) => {
    const queue = await Subject.create();
    const delay = { requeueAfterSeconds };
    expect((await queue.reconcile({ observe: async () => ({ upToDate: true, ...delay }) })).requeue).toEqual(POLL);
    expect((await queue.reconcile({ observe: drifted, update: async () => delay })).requeue).toEqual(POLL);
    expect((await queue.reconcile({ observe: async () => ({ inProgress: true, ...delay }) })).requeue).toEqual(BACKOFF);
    expect((await queue.reconcile({ observe: () => Promise.reject(delay) })).requeue).toEqual(BACKOFF);
  });

  test('that hangs is left behind, and can save nothing afterwards', async () => {
    const named = { metadata: { annotations: { 'crossplane.io/external-name': 'hung' } } };
    const reconcile = await firstReconcile(
      { settings: { timeoutMs: 200 }, observe: () => new Promise(() => {}) },
      named,
    );
    expect(reconcile).toMatchObject({
      requeue: BACKOFF,
      conditions: { Synced: expect.stringContaining('observe failed: no result within 0.2 s; if this lasts') },
    });
    expect(reconcile.inputs[0]?.signal.aborted).toBe(true);
    await expect(reconcile.inputs[0]?.saveState('late')).rejects.toThrow('after its call had ended');
  });

  test('that changes its input corrupts neither the cache, nor its next call, nor its rights', async () => {
    const queue = await Subject.create({ spec: { forProvider: { size: 1 } } });
    const pin = { resourceId: '/queues/careless', owned: false };
    await queue.reconcile({ observe: ({ saveState }) => saveState({ step: 1 }, pin).then(upToDate) });
    const cached = await queue.read();
    const observe = (call: ExternalCall) => {
      Object.assign(call.spec.forProvider, { size: 2 });
      Object.assign(call.state!, { step: 2 });
      Object.assign(call.pin!, { owned: true });
      return drifted();
    };
    const { inputs } = await queue.reconcile({ cached, observe });
    expect(inputs[1]).toMatchObject({ spec: { forProvider: { size: 1 } }, state: { step: 1 }, pin });
    expect(cached?.spec.forProvider).toEqual({ size: 1 });
  });

  test('that does not await its saves has them stored in order', async () => {
    const queue = await Subject.create();
    const observe = ({ saveState }: ExternalCall) => {
      void saveState('first');
      void saveState('second');
      return drifted();
    };
    expect(await queue.reconcile({ observe })).toMatchObject({ requeue: POLL, inputs: [{}, { state: 'second' }] });
  });
});
