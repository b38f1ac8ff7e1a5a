import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/external/client.js';
import type { JsonObject } from '../../../src/json/value.js';
import { cluster, createSecret } from '../support/cluster.js';
import { QUEUE, uniqueName } from '../support/kinds.js';
import { absent, drifted, firstReconcile, NO_REQUEUE, Subject } from '../support/subject.js';

const STATE = 'armature.crossplane.io/state';
const kib = (count: number) => 'x'.repeat(count * 1024);
const nested = (depth: number) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`) as JsonObject;

describe('limits', () => {
  test.each([
    ['larger than 512 KiB', { a: kib(513) }],
    ['nested more than 100 levels deep', nested(100)],
  ])('a spec that is %s is refused until it changes', async (problem, forProvider) => {
    expect(await firstReconcile({}, { spec: { forProvider } })).toMatchObject({
      requeue: NO_REQUEUE,
      calls: [],
      conditions: { Synced: expect.stringContaining(`spec is ${problem}`) },
    });
  });

  test.each([
    ['large', { a: kib(513) }],
    ['deep', { a: nested(3000) }],
  ])('an object whose spec is too %s can be deleted', async (_, excess) => {
    const queue = await Subject.deleted({ spec: { forProvider: { zone: 'z', ...excess } } });
    const { calls, inputs } = await queue.reconcile();
    expect([calls, inputs[1]?.spec.forProvider]).toEqual([['observe', 'delete'], { zone: 'z' }]);
    expect((await queue.reconcile({ observe: absent })).stored).toBeUndefined();
  });

  test('a spec just within them is served', async () => {
    const { conditions } = await firstReconcile({}, { spec: { forProvider: { ...nested(99), b: kib(510) } } });
    expect(conditions.Synced).toBe('True ReconcileSuccess');
  });

  test.each<[string, string, (source: object) => object]>([
    [
      'a template',
      'larger than 4 MiB',
      (a) => ({ valuesFrom: [{ path: 'a', template: '${a}'.repeat(9999), values: { a } }] }),
    ],
    [
      'many entries',
      'larger than 4 MiB',
      (a) => ({ valuesFrom: Array.from({ length: 50 }, (_, at) => ({ path: `a${at}`, ...a })) }),
    ],
    [
      'a wildcard',
      'larger than 4 MiB',
      (a) => ({ forProvider: { a: Array(9999).fill(0) }, valuesFrom: [{ path: 'a[*]', ...a }] }),
    ],
    [
      'a long path',
      'nested more than 100 levels deep',
      (a) => ({ valuesFrom: [{ path: `a${'.a'.repeat(50_000)}`, ...a }] }),
    ],
  ])('%s cannot make a spec %s', async (_, problem, spec) => {
    const name = uniqueName('large');
    await createSecret({ name }, { key: kib(100) });
    expect(await firstReconcile({}, { spec: spec({ secretKeyRef: { name, key: 'key' } }) })).toMatchObject({
      calls: [],
      conditions: { Synced: expect.stringContaining(`spec.forProvider is ${problem}; take in less`) },
    });
  });

  test.each([
    ['create', { observe: absent }, {}, kib(120), 'move part of the spec'],
    [
      'update',
      { observe: drifted },
      { 'kubectl.kubernetes.io/last-applied-configuration': kib(240) },
      '',
      '--server-side',
    ],
  ])(
    'a state that fits, but leaves no space for the answer, stops the %s before it is sent',
    async (verb, script, annotations, state, remedy) => {
      let sent = false;
      const write = async ({ saveState }: ExternalCall) => {
        await saveState(state);
        sent = true;
      };
      const reconcile = await firstReconcile({ ...script, [verb]: write }, { metadata: { annotations } });
      expect(reconcile.conditions.Synced).toMatch(new RegExp(`${verb} failed: .*so nothing was sent; .*${remedy}`));
      expect([sent, JSON.parse(reconcile.annotations[STATE]!).client]).toEqual([false, undefined]);
    },
  );

  test('a state that was let through has space to double, and to take the answer', async () => {
    const update = async ({ saveState }: ExternalCall) => {
      await saveState(kib(114));
      await saveState(kib(2 * 114 + 24));
    };
    expect((await firstReconcile({ observe: drifted, update })).conditions.Synced).toBe('True ReconcileSuccess');
  });

  test('a state that someone has nested without end counts as lost', async () => {
    const queue = await Subject.create();
    const [open, close] = ['['.repeat(100_000), ']'.repeat(100_000)];
    const object = `Queue.queues.example.org default/${queue.name}`;
    await queue.annotate({ [STATE]: `{"v":1,"revision":1,"object":"${object}","client":${open}${close}}` });
    expect(await queue.reconcile()).toMatchObject({
      inputs: [{ state: undefined }],
      conditions: { Synced: 'True ReconcileSuccess' },
    });
  });

  test('an atProvider that is too large or too deep loses those parts, and says so once', async () => {
    const properties = { state: 'ok', rules: [kib(200), kib(200)], first: kib(150), second: kib(151) };
    const observe = async () => ({ upToDate: true, atProvider: { id: '/q', properties, deep: nested(5000) } });
    const queue = await Subject.create();
    const { stored, events, conditions } = await queue.reconcile({ observe });
    expect(stored?.status?.atProvider).toEqual({ id: '/q', properties: { state: 'ok', first: kib(150) } });
    expect(events).toEqual([expect.stringContaining('Warning TruncatedStatus: the resource is larger than 256 KiB')]);
    expect(conditions.Ready).toBe('True Available');
    expect(await queue.reconcile({ observe })).toMatchObject({ events: [], writes: [] });
  });

  test('an atProvider that a user wrote beyond them is put right', async () => {
    const queue = await Subject.create();
    const status = { atProvider: { id: '/q', deep: nested(1000) } };
    await cluster.user.updateStatus(QUEUE, { ...(await queue.read())!, status });
    expect((await queue.reconcile()).stored?.status?.atProvider).toEqual({ id: '/q' });
  });
});
