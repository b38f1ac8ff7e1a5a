import { describe, expect, test } from '@jest/globals';
import { cluster } from '../support/cluster.js';
import { FINALIZER, QUEUE } from '../support/kinds.js';
import { BACKOFF, boom, failing, firstReconcile, NO_REQUEUE, POLL, Subject } from '../support/subject.js';

describe('observing', () => {
  test('an object that is gone needs nothing', async () => {
    const queue = await Subject.create();
    await queue.delete();
    expect(await queue.reconcile()).toMatchObject({ requeue: NO_REQUEUE, calls: [], writes: [], events: [] });
  });

  test('a resource that is up to date is named, held, shown and polled', async () => {
    const queue = await Subject.create({ spec: { forProvider: { size: 1 } } });
    const reconcile = await queue.reconcile({ observe: async () => ({ upToDate: true, atProvider: { id: 'q/1' } }) });
    expect(reconcile).toMatchObject({ requeue: POLL, calls: ['observe'], events: [], finalizers: [FINALIZER] });
    expect(reconcile.conditions).toEqual({ Ready: 'True Available', Synced: 'True ReconcileSuccess' });
    expect(reconcile.annotations).toEqual({
      'crossplane.io/external-name': queue.name,
      'armature.crossplane.io/state': expect.stringContaining(reconcile.stored!.metadata.uid),
    });
    expect(reconcile.stored?.status?.atProvider).toEqual({ id: 'q/1' });
    expect(reconcile.inputs[0]).toMatchObject({
      object: { kind: 'Queue', namespace: 'default', name: queue.name },
      externalName: queue.name,
      spec: { forProvider: { size: 1 } },
      deleting: false,
      readOnly: false,
      wantsConnectionDetails: false,
    });
  });

  test('a steady reconcile writes nothing', async () => {
    const queue = await Subject.create({ spec: { writeConnectionSecretToRef: { name: 'steady' } } });
    const observe = async () => ({ upToDate: true, atProvider: { b: [1], a: {} }, connectionDetails: { url: 'u' } });
    const first = await queue.reconcile({ observe });
    expect(await queue.reconcile({ observe })).toMatchObject({
      requeue: POLL,
      writes: [],
      events: [],
      stored: first.stored,
    });
  });

  test('each condition carries the generation that was looked at, and status carries that of Ready', async () => {
    const queue = await Subject.create();
    expect((await queue.reconcile({ observe: boom })).stored?.status?.observedGeneration).toBe(0);
    await queue.reconcile();
    await queue.edit({ spec: { forProvider: { size: 2 } } });
    expect((await queue.reconcile({ observe: boom })).stored?.status).toMatchObject({
      observedGeneration: 1,
      conditions: [
        { type: 'Synced', observedGeneration: 2 },
        { type: 'Ready', observedGeneration: 1 },
      ],
    });
    expect((await queue.reconcile()).stored?.status).toMatchObject({
      observedGeneration: 2,
      conditions: [{ observedGeneration: 2 }, { observedGeneration: 2 }],
    });
  });

  test('conditions that were stored in another order are put with Synced first', async () => {
    const queue = await Subject.create();
    const stored = (await queue.reconcile()).stored!;
    const conditions = stored.status!.conditions!.toReversed();
    await cluster.user.updateStatus(QUEUE, { ...stored, status: { ...stored.status, conditions } });
    expect((await queue.reconcile()).stored?.status?.conditions).toEqual(conditions.toReversed());
  });

  test('a probe does not say that a new generation is Ready', async () => {
    const queue = await Subject.create();
    await queue.reconcile();
    await queue.edit({ spec: { valuesFrom: [{ path: 'a', secretKeyRef: { name: 'gone', key: 'k' } }] } });
    const { stored } = await queue.reconcile({ probe: async () => true });
    expect(stored?.status?.conditions?.[1]).toMatchObject({ type: 'Ready', status: 'True', observedGeneration: 1 });
  });

  test('a difference that the policies leave is named for as long as it lasts', async () => {
    const queue = await Subject.create({ spec: { managementPolicies: ['Observe'] } });
    const observe = async () => ({ upToDate: false, drift: ['size'] });
    expect((await queue.reconcile({ observe })).conditions).toEqual({
      Synced: 'True ReconcileSuccess',
      Ready: 'True Available',
      UpToDate: expect.stringContaining('False UpdateRestricted: the resource differs from the spec at size;'),
    });
    expect((await queue.reconcile({ observe })).writes).toEqual([]);
    expect((await queue.reconcile()).conditions).not.toHaveProperty('UpToDate');
  });

  test('a resource can exist and not be ready', async () => {
    const { conditions } = await firstReconcile({ observe: async () => ({ upToDate: true, ready: false }) });
    expect(conditions).toEqual({ Ready: 'False Unavailable', Synced: 'True ReconcileSuccess' });
  });

  test('accepted differences are listed for as long as they are reported', async () => {
    const queue = await Subject.create();
    const { stored } = await queue.reconcile({
      observe: async () => ({ upToDate: true, acceptedDifferences: ['size'] }),
    });
    expect(stored?.status?.acceptedDifferences).toEqual(['size']);
    expect((await queue.reconcile()).stored?.status).not.toHaveProperty('acceptedDifferences');
  });

  test("a user's external name wins over the kind's default, which wins over the object's name", async () => {
    const kind = { defaultExternalName: () => 'fixed' };
    const named = (name: string) => ({ metadata: { annotations: { 'crossplane.io/external-name': name } } });
    expect((await firstReconcile({ kind }, named('mine'))).inputs[0]?.externalName).toBe('mine');
    expect((await firstReconcile({ kind }, named(''))).annotations['crossplane.io/external-name']).toBe('fixed');
  });

  test('a name that only the client can find is stored', async () => {
    const observe = async () => ({ upToDate: true, externalName: 'found' });
    const reconcile = await firstReconcile({ kind: { defaultExternalName: () => undefined }, observe });
    expect(reconcile.inputs[0]?.externalName).toBeUndefined();
    expect(reconcile.annotations['crossplane.io/external-name']).toBe('found');
  });

  const missing =
    'cannot resolve references: spec.forProvider.parentId: cannot get referenced resource: Queue default/none does not exist; create it, or correct the reference';
  const references = [{ path: 'parentId', targets: [{ apiVersion: 'queues.example.org/v1', kind: 'Queue' }] }];
  const nameless = () => {
    throw new Error('no name');
  };
  test.each([
    ['initialize', { kind: { defaultExternalName: nameless } }, 'no name', 'CannotInitializeManagedResource: no name'],
    ['resolve', { kind: { references } }, missing, `CannotResolveResourceReferences: ${missing}`],
    ['connect', { kind: { connect: boom } }, 'connect failed: boom', 'CannotConnectToProvider: boom'],
    ['observe', { observe: boom }, 'observe failed: boom', 'CannotObserveExternalResource: boom'],
  ])('a failure to %s is reported, and adds no finalizer', async (stage, script, message, event) => {
    // A target that is missing wakes its dependants when it comes, so there is nothing to retry.
    const requeue = stage === 'resolve' ? POLL : BACKOFF;
    const reconcile = await firstReconcile(script, { spec: { forProvider: { parentIdRef: { name: 'none' } } } });
    expect(reconcile).toMatchObject({ requeue, events: [`Warning ${event}`], finalizers: [] });
    expect(reconcile.conditions).toEqual({ Synced: `False ReconcileError: ${message}` });
    expect(reconcile.stored?.status?.conditions?.[0]?.observedGeneration).toBe(1);
  });

  test.each([
    ['says that it is usable', async () => true, 'True Available'],
    ['says that it is not', async () => false, 'False Unavailable'],
    ['fails to find out', boom, 'True Available'],
    ['cannot tell', undefined, expect.stringMatching(/^Unknown Unobserved: /)],
  ])('while an input is missing, Ready follows a client that %s', async (_, probe, Ready) => {
    const queue = await Subject.create();
    await queue.reconcile();
    await queue.edit({ spec: { valuesFrom: [{ path: 'a', secretKeyRef: { name: 'gone', key: 'k' } }] } });
    expect(await queue.reconcile({ probe })).toMatchObject({
      requeue: BACKOFF,
      calls: [],
      conditions: { Ready, Synced: expect.stringContaining('Secret default/gone does not exist') },
    });
  });

  test('a failure to add the finalizer backs off without an event', async () => {
    const reconcile = await firstReconcile({ before: failing('patch Queue', FINALIZER) });
    expect(reconcile).toMatchObject({ requeue: BACKOFF, events: [], finalizers: [] });
    expect(reconcile.conditions.Synced).toBe('False ReconcileError: etcd is away');
  });

  test('a failure to disconnect is only an event', async () => {
    expect(await firstReconcile({ disconnect: boom })).toMatchObject({
      requeue: POLL,
      conditions: { Synced: 'True ReconcileSuccess' },
      events: ['Warning CannotDisconnectFromProvider: boom'],
    });
  });

  test('a reconcile that fails disconnects too', async () => {
    const { events } = await firstReconcile({ observe: boom, disconnect: boom });
    expect(events).toContain('Warning CannotDisconnectFromProvider: boom');
  });

  test('a conflict with an edit backs off in silence', async () => {
    const queue = await Subject.create();
    const cached = await queue.read();
    await queue.annotate({ note: 'edited' });
    const reconcile = await queue.reconcile({ cached, observe: async () => ({ upToDate: false }) });
    expect(reconcile).toMatchObject({ requeue: BACKOFF, calls: ['observe'], events: [] });
    expect(reconcile.stored?.status?.conditions).toBeUndefined();
  });
});
