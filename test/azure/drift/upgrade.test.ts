import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { specDigest } from '../../../src/azure/drift/drift.js';
import { findDrift, type Baseline } from '../../../src/external/arm/index.js';
import type { JsonObject } from '../../../src/json/value.js';
import { HERE, startAzure, WIDGET } from '../../external/support/azure.js';

interface Stored {
  readonly name: string;
  readonly type: string;
  readonly body: JsonObject & { properties: JsonObject };
  readonly secrets: Record<string, string>;
  /** The properties that Azure answered with, where they were not the body's. */
  readonly answer: JsonObject;
  readonly state: { baseline: Baseline };
}

/** What the release stored for settled objects. Users have the like, so add to it and never regenerate it. */
const STORED: Stored[] = JSON.parse(readFileSync(new URL('stored-state.json', import.meta.url), 'utf8'));

test.each(STORED)('state stored for $name causes no write, and still shows drift', async (stored) => {
  const { type, body, secrets, answer, state } = stored;
  const observed = { ...body, properties: { ...body.properties, ...answer } };
  expect(findDrift({ type, desired: body, observed, baseline: state.baseline })).toEqual([]);

  const azure = await startAzure();
  const object = azure.object(type, body);
  azure.emulator.put(object.id, observed);
  await object.with({ secrets, state, pin: { resourceId: object.id, owned: true } }).runFor(180);
  expect(object.passes.filter(({ step }) => step !== 'rest')).toEqual([]);

  azure.emulator.change(object.id, (live) => (live.tags = { Env: 'dev' }));
  await object.settle();
  expect(object.reasons).toEqual([['tags.Env']]);
});

/** A widget at rest as the release stored it, and as Azure has it. */
async function stored(properties: JsonObject, paths: JsonObject, live: JsonObject, differences = {}) {
  const [azure, body] = [await startAzure(), { ...HERE, properties }];
  const object = azure.object(WIDGET, body);
  azure.emulator.put(object.id, { ...HERE, properties: live });
  const applied = { spec: specDigest({ type: WIDGET, desired: body }), secrets: {} };
  const state = { applied, baseline: { paths: { location: 0, properties: paths }, differences } };
  await object.with({ state, pin: { resourceId: object.id, owned: true } }).settle();
  return { azure, object };
}

test('a false that may never have been sent is sent once, and one that was sent is not', async () => {
  const adopted = await stored({ flag: false }, { flag: 0 }, {});
  expect(adopted.azure.writes()).toEqual(['PUT']);
  const accepted = { 'properties.l[name=system]': 'extra' };
  const written = await stored({ flag: false, l: [] }, { flag: 0, l: {} }, { l: [{ name: 'system' }] }, accepted);
  expect(written.azure.writes()).toEqual([]);
});

test("others' access policies are kept from the first reconcile on, and the spec's can still be revoked", async () => {
  const [ours, theirs] = [{ objectId: 'ours' }, { objectId: 'theirs' }];
  const live = { accessPolicies: [ours, theirs] };
  const { azure, object } = await stored({ accessPolicies: [ours] }, { accessPolicies: 1 }, live);
  expect(azure.writes()).toEqual([]);
  await object.with({ body: { ...HERE, properties: { accessPolicies: [] } } }).settle();
  expect(azure.lastPut()).toMatchObject({ properties: { accessPolicies: [theirs] } });
});
