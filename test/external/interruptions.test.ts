import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { runs, STRIDE } from '../support/sample.js';
import { ACCOUNT, HERE, NETWORK, refusal, SERVER, startAzure, VAULT, WIDGET, type Azure } from './support/azure.js';
import { advance } from './support/clock.js';
import type { Driver } from './support/driver.js';

const TYPES = [WIDGET, NETWORK, ACCOUNT, SERVER, VAULT];

/** Each round leaves a soft-deleted vault in the next one's way. */
const PURGING = { arm: { softDeleted: 'Purge' } } as const;

/** Kills the client at the given side of a save, counting from now. That covers both sides of every write too. */
function killAt(moment: number, azure: Azure, object: Driver): () => boolean {
  let left = moment;
  object.onSave = () => {
    if (left-- !== 0) return;
    azure.restart();
    throw new Error('killed');
  };
  return () => left < 0;
}

test.each(TYPES)('a %s survives a kill at every point of its life', async (type) => {
  const azure = await startAzure();
  let moment = 0;
  for (let killed = true; killed; moment += STRIDE) {
    const object = azure.object(type, { ...HERE, tags: { env: 'dev', old: 'yes' } }).with(PURGING);
    const wasKilled = killAt(moment, azure, object);
    await object.settle();
    expect(azure.contents()).toEqual([object.id]);
    await object.with({ body: { ...HERE, tags: { env: 'prod' } } }).settle();
    expect(azure.emulator.get(object.id)?.tags).toEqual({ env: 'prod' });
    await object.delete();
    advance(3600);
    expect(azure.contents()).toEqual([]);
    killed = wasKilled();
  }
  expect(moment).toBeGreaterThan(12);
});

const mishap = fc.oneof(
  fc.record({ kill: fc.nat(3) }),
  fc.record({ method: fc.constantFrom('PUT', 'PATCH', 'DELETE', 'GET'), drop: fc.constantFrom('before', 'after') }),
  fc.record({
    method: fc.constantFrom('PUT', 'PATCH', 'DELETE'),
    reply: fc.constant({ status: 504 }),
    after: fc.boolean(),
  }),
  fc.constant({ method: 'PUT', ...refusal(409, 'Conflict') }),
  fc.constant({ method: 'PUT', failOperation: { code: 'InternalServerError', message: 'Oops.' } }),
  fc.constantFrom('expire', 'edit', 'nothing'),
);

test('after any run of mishaps there is exactly one resource, and after a deletion at any point none', async () => {
  const azure = await startAzure({ operationMs: 30_000, retryAfterSeconds: 10 });
  const { emulator } = azure;
  const mishaps = fc.array(mishap, { maxLength: 6 });

  async function endure(object: Driver, events: readonly fc.ArbitraryValue<typeof mishap>[]): Promise<void> {
    for (const [index, event] of events.entries()) {
      const fault = typeof event === 'object' && 'method' in event ? emulator.inject(event) : undefined;
      if (typeof event === 'object' && 'kill' in event) killAt(event.kill, azure, object);
      if (event === 'expire') emulator.expireOperations();
      if (event === 'edit') object.with({ body: { ...HERE, tags: { [`edit${index}`]: 'yes' } } });
      const { step, seconds } = await object.pass();
      fault?.clear();
      object.onSave = undefined;
      if (step === 'release') return;
      advance(Math.min(seconds, 10));
    }
  }

  const property = fc.asyncProperty(fc.constantFrom(...TYPES), mishaps, fc.boolean(), mishaps, async (...run) => {
    const [type, early, settles, late] = run;
    const object = azure.object(type, { ...HERE, tags: { env: 'dev' } }).with(PURGING);
    try {
      await endure(object, early);
      if (settles) await object.settle();
      const seen = settles && { ids: azure.contents(), tags: emulator.get(object.id)?.tags };
      expect(seen).toEqual(settles && { ids: [object.id], tags: object.body.tags });

      await endure(object.with({ deleting: true }), late);
      if (object.passes.at(-1)?.step !== 'release') await object.delete();
      advance(3600);
      expect(azure.contents()).toEqual([]);
    } finally {
      emulator.remove(object.id);
    }
  });
  await fc.assert(property, { seed: 20_260_101, numRuns: runs(100) });
});

/** A create whose answer is lost, and whose repeat fails because the first is still running, unseen. */
async function hiddenCreate() {
  const azure = await startAzure();
  const server = azure.object(SERVER);
  azure.emulator.inject({ method: 'PUT', drop: 'after' });
  azure.emulator.inject({ method: 'PUT', operationMs: 120_000 });
  await server.until(({ error }) => error?.includes('ServerIsBusy') === true);
  return { azure, server };
}

test('an unanswered create stays ours when its repeat fails', async () => {
  const { azure, server } = await hiddenCreate();
  advance(120);
  expect(await server.settle()).toMatchObject({ ready: true });
  expect(azure.contents()).toEqual([server.id]);
});

test('deleting waits for an unanswered create even when its repeat has failed', async () => {
  const { azure, server } = await hiddenCreate();
  await server.delete();
  expect(azure.contents()).toEqual([]);
});

test('deleting waits 15 minutes for an unanswered create that never lands, and says so', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  azure.emulator.inject({ method: 'PUT', drop: 'before' });
  await widget.error();
  advance(14 * 60);
  expect(await widget.with({ deleting: true }).pass()).toMatchObject({ error: expect.stringMatching(/still appear/) });
  advance(60);
  expect(await widget.pass()).toMatchObject({ step: 'release' });
});

test('nothing is sent when the intent cannot be stored', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  killAt(0, azure, widget);
  expect(await widget.error()).toBe('killed');
  expect(azure.writes()).toEqual([]);
});

test('an edit made while the provider was down is repaired, not taken for what Azure made of the write', async () => {
  const azure = await startAzure();
  const network = azure.object(NETWORK, { ...HERE, tags: { env: 'dev' } });
  await network.pass();
  azure.restart();
  advance(60);
  azure.emulator.change(network.id, (resource) => (resource.tags = { env: 'tampered' }));
  await network.settle();
  expect(azure.emulator.get(network.id)?.tags).toEqual({ env: 'dev' });
});

test('an observer of the same resource does not cost its owner a write', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET, { ...HERE, properties: { writeOnly: 'x' } });
  azure.emulator.inject({ ignore: ['properties.writeOnly'] });
  await widget.pass();
  await azure.object(WIDGET, {}, 'observer').with({ externalName: 'otter', readOnly: true }).settle();
  await widget.settle();
  expect(azure.writes()).toEqual(['PUT']);
});
