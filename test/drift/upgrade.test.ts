import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { findDrift, type Baseline } from '../../src/external/arm/index.js';
import type { JsonObject } from '../../src/json/value.js';
import { startAzure } from '../external/support/azure.js';

interface Stored {
  readonly name: string;
  readonly type: string;
  readonly body: JsonObject & { properties: JsonObject };
  readonly secrets: Record<string, string>;
  /** The properties that Azure answered with, where they were not the body's. */
  readonly answer: JsonObject;
  readonly state: { baseline: Baseline };
}

/** What an earlier release stored for settled objects. Users have the like, so add to it and never regenerate it. */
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
