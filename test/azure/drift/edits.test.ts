import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { specDigest } from '../../../src/azure/drift/drift.js';
import { getAt, removeAll, setAt } from '../../../src/json/access.js';
import { parsePath } from '../../../src/json/path.js';
import { sameJson, type Json, type JsonObject } from '../../../src/json/value.js';
import { HERE, startAzure, WIDGET } from '../../external/support/azure.js';
import { runs } from '../../support/sample.js';

const SEED = 20_260_102;
const ID = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Web/serverFarms/plan';
const GUID = 'aaaaaaaa-0000-4000-8000-00000000000b';

// Many of these a read cannot tell from each other, or from nothing.
const text = fc.constantFrom('', 'x', 'X', 'x y', '1', '1.0', 'None', 'PT1H', 'PT60M', '***', ID, `${ID}2`);
const [a, b] = [{ name: 'a' }, { name: 'b' }];
const value = fc.oneof(text, fc.constantFrom<Json>(true, false, 0, 1, [], [1, 2], [2, 1], [a, b], [b, a], { a: 1 }));
const PLACES = ['size', 'password', 'createMode', 'version', 'inner.size', 'pools[name=a].size'];

/** A path, with what it holds before and after. `undefined` leaves it out. */
const edit = fc
  .oneof(
    fc.tuple(fc.constant('tags.env'), fc.option(text, { nil: undefined }), fc.option(text, { nil: undefined })),
    fc.tuple(
      fc.constantFrom(...PLACES.map((place) => `properties.${place}`)),
      fc.option(value, { nil: undefined }),
      fc.option(value, { nil: undefined }),
    ),
  )
  .filter(([, before, after]) => !sameJson(before, after));

const SPEC = { ...HERE, tags: { team: 'a' }, properties: { inner: { kept: 1 }, pools: [a] } };
const specWith = (path: string, content: Json | undefined): JsonObject =>
  content === undefined ? removeAll(SPEC, [parsePath(path)]) : setAt(SPEC, parsePath(path), content);

const anyCase = (word: string) => fc.mixedCase(fc.constant(word));
const spelling = fc
  .record({
    location: fc.constantFrom('westeurope', 'West Europe', 'WestEurope'),
    members: fc
      .tuple(anyCase(ID), anyCase(GUID), anyCase(ID), fc.constantFrom(null, undefined))
      .chain(([farm, tenant, key, blank]) =>
        fc.shuffledSubarray(Object.entries({ farm, tenant, byId: { [key]: {} }, blank }), { minLength: 4 }),
      ),
  })
  .map(({ location, members }): JsonObject => ({ location, properties: Object.fromEntries(members) }));

test('any real change to a spec changes its digest, and no respelling does', async () => {
  const digestOf = (desired: JsonObject) => specDigest({ type: WIDGET, desired });
  await fc.assert(
    fc.property(edit, spelling, spelling, ([path, before, after], one, another) => {
      expect(digestOf(specWith(path, before))).not.toBe(digestOf(specWith(path, after)));
      expect(digestOf(one)).toBe(digestOf(another));
    }),
    { seed: SEED, numRuns: runs(500) },
  );
});

test('any real change to a spec leads to one write, which carries it', async () => {
  const azure = await startAzure();
  let serial = 0;
  await fc.assert(
    fc.asyncProperty(edit, async ([path, before, after]) => {
      const widget = azure.object(WIDGET, specWith(path, before), `widget${++serial}`);
      await widget.settle();
      const writes = azure.writes().length;
      await widget.with({ body: specWith(path, after) }).settle();
      const isTag = path.startsWith('tags.');
      expect(azure.writes().slice(writes)).toEqual([isTag ? 'PATCH' : 'PUT']);
      // A list that leaves the spec is sent empty, since some services keep what a PUT omits.
      const cleared = Array.isArray(before) && before.length > 0 ? [] : undefined;
      const sent = getAt(isTag ? (azure.emulator.stored(widget.id) as never) : azure.lastPut(), parsePath(path));
      expect(after === undefined && sameJson(before, []) ? undefined : sent).toEqual(after ?? cleared);
    }),
    { seed: SEED, numRuns: runs(60) },
  );
});

test('no respelling leads to a write', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  await fc.assert(
    fc.asyncProperty(spelling, async (body) => {
      await widget.with({ body }).settle();
      expect(azure.writes()).toEqual(['PUT']);
    }),
    { seed: SEED, numRuns: runs(30) },
  );
});
