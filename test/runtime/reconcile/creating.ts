import { describe, expect, test } from '@jest/globals';
import { FINALIZER } from '../support/kinds.js';
import {
  absent,
  BACKOFF,
  boom,
  failing,
  firstReconcile,
  Subject,
  unavailable,
  type Script,
} from '../support/subject.js';

const PENDING = 'crossplane.io/external-create-pending';
const SUCCEEDED = 'crossplane.io/external-create-succeeded';
const FAILED = 'crossplane.io/external-create-failed';
const STAMP = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
const EARLIER = '2020-01-01T00:00:00Z';
const LATER = '2020-01-01T00:00:01Z';
const INCOMPLETE =
  'cannot determine creation result - remove the crossplane.io/external-create-pending annotation if it is safe to proceed';

const stamped = (annotations: object) => ({ metadata: { annotations } });
const aborted = (signal: AbortSignal) => new Promise((resolve) => signal.addEventListener('abort', resolve));

describe('creating, by a client that saves first', () => {
  const client = (sent: string[]): Script => ({
    savesBeforeCreating: true,
    observe: absent,
    create: async ({ saveState }) => void (await saveState({ intent: true }), sent.push('create')),
  });

  test('one write holds the name, the finalizer, the pending stamp and the state, and comes before the create', async () => {
    const story: string[] = [];
    await firstReconcile({ ...client(story), before: (call, body) => call === 'patch Queue' && story.push(body) });
    expect(story).toEqual([expect.any(String), 'create', expect.stringContaining(SUCCEEDED)]);
    for (const part of ['external-name', FINALIZER, PENDING, 'intent']) expect(story[0]).toContain(part);
  });

  test('a stale copy sends nothing, and reports nothing', async () => {
    const [queue, sent] = [await Subject.create(), []];
    const cached = await queue.read();
    await queue.annotate({ edited: 'meanwhile' });
    expect(await queue.reconcile({ ...client(sent), cached })).toMatchObject({
      requeue: BACKOFF,
      events: [],
      finalizers: [],
    });
    expect(sent).toEqual([]);
  });
});

describe('creating', () => {
  test.each([true, false])('what is absent is created, with management policies on: %s', async (managementPolicies) => {
    const reconcile = await firstReconcile({ observe: absent, settings: { managementPolicies } });
    expect(reconcile).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe', 'create'],
      conditions: { Ready: 'False Creating', Synced: 'True ReconcileSuccess' },
      events: ['Normal CreatedExternalResource: Successfully requested creation of external resource'],
      annotations: { [PENDING]: STAMP, [SUCCEEDED]: STAMP },
      finalizers: [FINALIZER],
    });
    expect(reconcile.stored?.status?.conditions).toMatchObject([{ observedGeneration: 1 }, { observedGeneration: 1 }]);
  });

  test('the finalizer and the pending stamp are stored before the call', async () => {
    const queue = await Subject.create();
    let during;
    await queue.reconcile({ observe: absent, create: async () => void (during = await queue.read()) });
    expect(during).toMatchObject({ metadata: { finalizers: [FINALIZER], annotations: { [PENDING]: STAMP } } });
  });

  test('a create that fails is stamped so, and tried again', async () => {
    const queue = await Subject.create();
    const reconcile = await queue.reconcile({ observe: absent, create: boom });
    expect(reconcile).toMatchObject({
      requeue: BACKOFF,
      conditions: { Ready: 'False Creating', Synced: 'False ReconcileError: create failed: boom' },
      events: ['Warning CannotCreateExternalResource: boom'],
      annotations: { [PENDING]: STAMP, [FAILED]: STAMP },
    });
    expect(reconcile.annotations[SUCCEEDED]).toBeUndefined();
    expect((await queue.reconcile({ observe: absent })).calls).toEqual(['observe', 'create']);
  });

  test('nothing is created if the pending stamp cannot be stored', async () => {
    expect(await firstReconcile({ observe: absent, before: failing('patch Queue', PENDING) })).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe'],
      conditions: {
        Ready: 'False Creating',
        Synced: 'False ReconcileError: cannot update managed resource: etcd is away',
      },
      events: ['Warning CannotUpdateManagedResource: etcd is away'],
    });
  });

  test('a create whose success cannot be stored is not repeated', async () => {
    const queue = await Subject.create();
    expect(await queue.reconcile({ observe: absent, before: failing('patch Queue', SUCCEEDED) })).toMatchObject({
      requeue: BACKOFF,
      conditions: {
        Ready: 'False Creating',
        Synced: 'False ReconcileError: cannot update managed resource annotations: etcd is away',
      },
      events: ['Warning CannotUpdateManagedResource: etcd is away'],
    });
    expect(await queue.reconcile({ observe: absent })).toMatchObject({ requeue: BACKOFF, calls: [] });
  });

  test('a failure to store a failure adds an event', async () => {
    const { events } = await firstReconcile({ observe: absent, create: boom, before: failing('patch Queue', FAILED) });
    expect(events).toEqual([
      'Warning CannotUpdateManagedResource: etcd is away',
      'Warning CannotCreateExternalResource: boom',
    ]);
  });

  test('the name that a create returns outlasts an edit, a failed write and a failed read', async () => {
    const queue = await Subject.create();
    const hiccups = new Set<string>();
    const create = async () => {
      await queue.edit({ metadata: { annotations: { note: 'kept' } }, spec: { forProvider: { size: 2 } } });
      hiccups.add('patch Queue').add('get Queue');
      return { externalName: 'generated' };
    };
    const reconcile = await queue.reconcile({
      observe: absent,
      create,
      before: (call) => hiccups.delete(call) && unavailable(),
    });
    expect(reconcile.annotations).toMatchObject({
      'crossplane.io/external-name': 'generated',
      [SUCCEEDED]: STAMP,
      note: 'kept',
    });
    expect(reconcile.stored?.metadata.generation).toBe(2);
    expect(reconcile.stored?.status?.conditions).toMatchObject([{ observedGeneration: 1 }, { observedGeneration: 1 }]);
  });

  test('a create with no outcome waits for a person', async () => {
    expect(
      await firstReconcile({ observe: absent }, stamped({ [PENDING]: LATER, [SUCCEEDED]: EARLIER })),
    ).toMatchObject({
      requeue: BACKOFF,
      calls: [],
      conditions: { Ready: 'False Creating', Synced: `False ReconcileError: ${INCOMPLETE}` },
      events: [`Warning CannotInitializeManagedResource: ${INCOMPLETE}`],
    });
  });

  test.each([
    ['the name is deterministic', { deterministicName: true }, { [PENDING]: LATER }],
    ['the stamps tie', {}, { [PENDING]: LATER, [FAILED]: LATER }],
    ['the pending stamp is no time', {}, { [PENDING]: 'January 2020' }],
    ['the last success is past the grace period', {}, { [PENDING]: EARLIER, [SUCCEEDED]: LATER }],
  ])('it creates again when %s', async (_, kind, annotations) => {
    expect(await firstReconcile({ observe: absent, kind }, stamped(annotations))).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe', 'create'],
      conditions: { Ready: 'False Creating', Synced: 'True ReconcileSuccess' },
    });
  });

  test('a retry is stamped after the last outcome, even if the clock says otherwise', async () => {
    const { annotations } = await firstReconcile({ observe: absent }, stamped({ [FAILED]: '2999-01-01T00:00:00Z' }));
    expect(annotations).toMatchObject({ [PENDING]: '2999-01-01T00:00:01Z', [SUCCEEDED]: '2999-01-01T00:00:01Z' });
  });

  test('absence is not believed within the grace period, unless the kind has none', async () => {
    const queue = await Subject.create();
    await queue.reconcile({ observe: absent });
    expect(await queue.reconcile({ observe: absent })).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe'],
      writes: [],
      events: ['Normal PendingExternalResource: Waiting for external resource existence to be confirmed'],
    });
    expect((await queue.reconcile({ observe: absent, kind: { gracePeriodMs: 0 } })).calls).toContain('create');
  });

  test('a clock that has stepped back begins the grace period anew, and does not stretch it', async () => {
    const ahead = '2999-01-01T00:00:00Z';
    const { calls, annotations } = await firstReconcile(
      { observe: absent },
      stamped({ [PENDING]: ahead, [SUCCEEDED]: ahead }),
    );
    expect(calls).toEqual(['observe']);
    expect(Date.parse(annotations[SUCCEEDED]!)).toBeLessThanOrEqual(Date.now());
    expect(annotations[PENDING]).toBe(annotations[SUCCEEDED]);
  });

  test('a resource that is absent within the grace period is not Ready', async () => {
    const queue = await Subject.create();
    await queue.reconcile({ observe: absent });
    await queue.reconcile();
    expect((await queue.reconcile({ observe: absent })).conditions.Ready).toBe('False Creating');
  });

  test('a stale cache never creates twice', async () => {
    const queue = await Subject.create(stamped({ 'crossplane.io/external-name': 'once' }));
    const cached = await queue.read();
    await queue.reconcile({ observe: absent });
    expect(await queue.reconcile({ observe: absent, cached })).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe'],
      events: [],
    });
  });

  test('nor does a reconcile that another replica overtakes after its first write', async () => {
    const queue = await Subject.create();
    const observe = () => queue.reconcile({ observe: absent }).then(absent);
    expect(await queue.reconcile({ observe })).toMatchObject({
      requeue: BACKOFF,
      calls: ['observe'],
      annotations: { [SUCCEEDED]: STAMP },
    });
  });

  test('a create that is cut short stays pending, since it may have landed', async () => {
    const queue = await Subject.create();
    const shutdown = new AbortController();
    const create = async ({ signal }: { signal: AbortSignal }) => {
      shutdown.abort();
      await aborted(signal);
      throw signal.reason;
    };
    const reconcile = await queue.reconcile({ signal: shutdown.signal, observe: absent, create });
    expect(reconcile.conditions.Synced).toBe(
      'False ReconcileError: create failed: the provider is shutting down; the next one will carry on',
    );
    expect((await queue.reconcile({ observe: absent })).conditions.Synced).toBe(`False ReconcileError: ${INCOMPLETE}`);
  });

  test('a create that was never sent, because time ran out, needs no person', async () => {
    const queue = await Subject.create(stamped({ 'crossplane.io/external-name': 'late' }));
    let deadline: Promise<unknown>;
    const reconcile = await queue.reconcile({
      settings: { timeoutMs: 300 },
      observe: async ({ signal }) => void (deadline = aborted(signal)),
      before: () => deadline,
    });
    expect(reconcile.calls).toEqual(['observe']);
    expect((await queue.reconcile({ observe: absent })).calls).toEqual(['observe', 'create']);
  });

  test('no create begins during a shutdown', async () => {
    const shutdown = new AbortController();
    const observe = () => {
      shutdown.abort();
      return absent();
    };
    const reconcile = await firstReconcile({ signal: shutdown.signal, observe });
    expect(reconcile.calls).toEqual(['observe']);
    expect(reconcile.annotations[PENDING]).toBeUndefined();
  });

  test('a create that is under way at a shutdown may finish, and is recorded', async () => {
    const shutdown = new AbortController();
    const create = async ({ signal }: { signal: AbortSignal }) => {
      shutdown.abort();
      signal.throwIfAborted();
    };
    expect((await firstReconcile({ signal: shutdown.signal, observe: absent, create })).annotations[SUCCEEDED]).toEqual(
      STAMP,
    );
  });
});
