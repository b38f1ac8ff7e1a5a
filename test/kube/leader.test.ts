import { once } from 'node:events';
import { beforeEach, expect, test } from '@jest/globals';
import type { KubeClient } from '../../src/kube/client.js';
import { type LeaseTiming, runAsLeader } from '../../src/kube/leader/leader.js';
import { LEASE, type Lease } from '../../src/kube/leader/lease.js';
import { eventually } from '../support/eventually.js';
import { defer } from './support/cleanup.js';
import { useCluster } from './support/cluster.js';
import { captureLog } from './support/log.js';
import { reply } from './support/server.js';

const cluster = useCluster();

/** Too long to expire within a test, so any handover is a deliberate one. */
const PATIENT: LeaseTiming = { leaseDurationMs: 3_600_000, renewDeadlineMs: 3_000_000, retryMs: 50 };
const BRISK: LeaseTiming = { leaseDurationMs: 4000, renewDeadlineMs: 2000, retryMs: 50 };

let lease = { namespace: 'default', name: '' };
let story: string[] = [];
let count = 0;
beforeEach(() => {
  lease = { ...lease, name: `lease-${++count}` };
  story = [];
});

interface Candidacy {
  readonly client?: KubeClient;
  readonly timing?: Partial<LeaseTiming>;
  readonly lead?: (signal: AbortSignal) => Promise<unknown>;
}

function stand(identity: string, { client = cluster.admin, timing = PATIENT, lead }: Candidacy = {}) {
  const controller = new AbortController();
  const { log, lines } = captureLog();
  const running = runAsLeader(
    client,
    { ...lease, identity, log, signal: controller.signal, timing },
    async (signal) => {
      story.push(`${identity} leads`);
      await (lead ? lead(signal) : once(signal, 'abort'));
      story.push(`${identity} ends`);
    },
  );
  const outcome = running.then(
    () => 'resolved',
    (error: Error) => error.message,
  );
  const stop = (): Promise<string> => {
    controller.abort();
    return outcome;
  };
  defer(stop);
  const standingBy = (): Promise<void> =>
    eventually(() => expect(lines.map(({ msg }) => msg)).toContain('Standing by'));
  return { outcome, stop, standingBy };
}

const told = (...expected: string[]): Promise<void> => eventually(() => expect(story).toEqual(expected));
const spec = async (): Promise<Lease['spec']> => (await cluster.admin.get<Lease>(LEASE, lease))?.spec;

async function renewals(times: number): Promise<void> {
  for (let seen = 0; seen < times; seen++) {
    const before = await spec();
    await eventually(async () => expect((await spec())?.renewTime).not.toBe(before?.renewTime));
  }
}

test('of several candidates that start together one leads, with a lease of 60 s by default', async () => {
  for (const identity of ['a', 'b', 'c']) stand(identity, { timing: { retryMs: 50 } });
  await renewals(4);
  const held = await spec();
  expect(held).toMatchObject({ leaseDurationSeconds: 60, leaseTransitions: 0 });
  expect(story).toEqual([`${held?.holderIdentity} leads`]);
});

test('a leader that is shutting down keeps the lease until its work has ended, then hands it over', async () => {
  const woundDown = Promise.withResolvers<void>();
  const a = stand('a', { lead: (signal) => once(signal, 'abort').then(() => woundDown.promise) });
  await told('a leads');
  await stand('b').standingBy();

  const stopped = a.stop();
  await renewals(3);
  expect(story).toEqual(['a leads']);
  woundDown.resolve();
  expect(await stopped).toBe('resolved');
  await told('a leads', 'a ends', 'b leads');
  expect(await spec()).toMatchObject({ holderIdentity: 'b', leaseTransitions: 1 });
});

test('a standby that is stopped never leads, and leaves the lease alone', async () => {
  stand('a');
  await told('a leads');
  const b = stand('b');
  await b.standingBy();
  expect(await b.stop()).toBe('resolved');
  expect(await spec()).toMatchObject({ holderIdentity: 'a', leaseTransitions: 0 });
  expect(story).toEqual(['a leads']);
});

test('a leader that is cut off stops before its successor starts', async () => {
  const { client, proxy } = await cluster.throughProxy();
  const a = stand('a', { client, timing: BRISK });
  await told('a leads');
  await stand('b').standingBy();
  proxy.handle = () => {};
  expect(await a.outcome).toMatch(
    /^lost the leader lease default\/lease-\d+: it was not renewed for 2 s \(.*timed out/,
  );
  await told('a leads', 'a ends', 'b leads');
});

test('a leader rides out failed renewals', async () => {
  const { client, proxy } = await cluster.throughProxy();
  stand('a', { client });
  await told('a leads');
  const before = proxy.seen.length;
  proxy.handle = ({ response }) => reply(response, 503);
  await eventually(() => expect(proxy.seen.length).toBeGreaterThan(before + 3));
  proxy.heal();
  await renewals(2);
  expect(story).toEqual(['a leads']);
});

test('a leader whose lease is taken reports it, even if its work ignores the abort', async () => {
  const timing = { ...PATIENT, leaseDurationMs: PATIENT.renewDeadlineMs + 100 };
  const a = stand('a', { timing, lead: () => new Promise(() => {}) });
  await told('a leads');
  await cluster.admin.patch(LEASE, lease, { spec: { holderIdentity: 'usurper' } });
  expect(await a.outcome).toContain('usurper has taken it');
  expect(await spec()).toMatchObject({ holderIdentity: 'usurper' });
});

test("expiry does not depend on the holder's clock", async () => {
  const { apiVersion, kind } = LEASE;
  const slow = { holderIdentity: 'other', leaseDurationSeconds: 3600, renewTime: '2001-01-01T00:00:00.000000Z' };
  await cluster.admin.create(LEASE, { apiVersion, kind, metadata: lease, spec: slow });
  await stand('a').standingBy();
  expect(story).toEqual([]);

  const fast = { leaseDurationSeconds: 1, renewTime: '2999-01-01T00:00:00.000000Z' };
  await cluster.admin.patch(LEASE, lease, { spec: fast });
  await told('a leads');
});

test('deleting the lease does not make a second leader', async () => {
  const { client, proxy } = await cluster.throughProxy();
  stand('a', { timing: { ...PATIENT, retryMs: 1000 } });
  await told('a leads');
  await stand('b', { client }).standingBy();
  await cluster.admin.delete(LEASE, lease);
  await eventually(async () => expect(await spec()).toMatchObject({ holderIdentity: 'a' }));
  expect(proxy.seen.filter(({ request }) => request.method !== 'GET')).toHaveLength(0);
});

test('work that fails gives up the lease, and its error comes out', async () => {
  const a = stand('a', { lead: () => Promise.reject(new Error('boom')) });
  expect(await a.outcome).toBe('boom');
  expect(await spec()).toMatchObject({ holderIdentity: '' });
});

test('timing that would let two lead at once is refused', async () => {
  expect(await stand('a', { timing: { leaseDurationMs: 1000 } }).outcome).toContain(
    'renewDeadlineMs < leaseDurationMs',
  );
});
