import { describe, expect, test } from '@jest/globals';
import { SECRET } from '../../../src/runtime/secrets.js';
import { cluster } from '../support/cluster.js';
import { uniqueName, type Parts } from '../support/kinds.js';
import { BACKOFF, boom, firstReconcile, POLL, Subject, type Script } from '../support/subject.js';

const glance = async () => ({});
const observe = async () => ({ upToDate: true, connectionDetails: { key: 'sesame' } });

/** A Queue that is up to date, and a way to poll it from one cached copy, as the watch cache would hand it out. */
async function steady(parts: Parts = {}, script: Script = {}) {
  const queue = await Subject.create(parts);
  const { stored: cached } = await queue.reconcile({ observe, ...script });
  const poll = (changes: Script = {}) => queue.reconcile({ cached, observe, glance, ...script, ...changes });
  await poll();
  return { queue, poll, namespace: cached!.metadata.namespace };
}

describe('a glance', () => {
  test('stands in for the observation of an object that is up to date, and writes nothing', async () => {
    const { poll } = await steady();
    expect(await poll()).toMatchObject({ calls: [], writes: [], requeue: POLL });
    const { requeue } = await poll({ glance: async () => ({ requeueAfterSeconds: 7 }) });
    expect(requeue).toEqual({ after: 'poll', ms: 7000, free: true });
  });

  test('leads to an observation when the client is in doubt', async () => {
    const { poll } = await steady();
    const { inputs } = await poll({ glance: async () => undefined });
    expect(inputs).toMatchObject([{ routine: true, pollIntervalSeconds: 60 }]);
  });

  test('is not taken after a failure', async () => {
    const { poll } = await steady();
    await poll({ glance: async () => undefined, observe: boom });
    expect((await poll()).calls).toEqual(['observe']);
  });

  test('is not taken of a resource that is not ready', async () => {
    const { poll } = await steady({}, { observe: async () => ({ upToDate: true, ready: false }) });
    expect((await poll()).calls).toEqual(['observe']);
  });

  test('is not taken once the object has been edited', async () => {
    const { queue, poll } = await steady();
    const cached = await queue.annotate({ 'crossplane.io/reconcile-requested-at': 'now' });
    expect((await poll({ cached })).inputs).toMatchObject([{ routine: false }]);
  });

  test('is not taken once a Secret that it reads has changed', async () => {
    const { namespace } = (await (await Subject.create()).read())!.metadata;
    const metadata = { namespace, name: uniqueName('input') };
    await cluster.user.create(SECRET, { apiVersion: 'v1', kind: 'Secret', metadata, data: { key: 'YQ==' } });
    const valuesFrom = [{ path: 'token', secretKeyRef: { name: metadata.name, key: 'key' } }];
    const { poll } = await steady({ spec: { valuesFrom } });
    expect((await poll()).calls).toEqual([]);
    await cluster.user.patch(SECRET, metadata, { data: { key: 'Yg==' } });
    expect((await poll()).calls).toEqual(['observe']);
  });

  test.each([
    ['deleted', (name: { namespace: string; name: string }) => cluster.user.delete(SECRET, name)],
    ['emptied', (name: { namespace: string; name: string }) => cluster.user.patch(SECRET, name, { data: null })],
  ])('is not taken once the connection Secret has been %s, so that is rebuilt', async (_how, spoil) => {
    const name = uniqueName('connection');
    const { poll, namespace } = await steady({ spec: { writeConnectionSecretToRef: { name } } });
    expect((await poll()).calls).toEqual([]);
    await spoil({ namespace, name });
    expect((await poll()).calls).toEqual(['observe']);
    expect(await cluster.user.get(SECRET, { namespace, name })).toMatchObject({ data: { key: btoa('sesame') } });
    expect((await poll()).calls).toEqual([]);
  });
});

describe('a client that postpones', () => {
  const turn = Promise.resolve();
  const postpone = () => Promise.reject(Object.assign(new Error('later'), { postponedUntil: turn }));

  test('is come back to when it is ready, and nothing is reported', async () => {
    const { requeue, events, stored } = await firstReconcile({ observe: postpone });
    expect(requeue).toEqual({ after: 'postponement', until: turn });
    expect([events, stored?.status?.conditions]).toEqual([[], undefined]);
  });

  test('a write has failed, since it may have begun', async () => {
    const { requeue } = await firstReconcile({ observe: async () => undefined, create: postpone });
    expect(requeue).toEqual(BACKOFF);
  });
});
