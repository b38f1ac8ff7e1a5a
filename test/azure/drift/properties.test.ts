import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import type { Operation } from 'fast-json-patch';
import { mergedUpdate } from '../../../src/azure/drift/update/bodies.js';
import { assess } from '../../../src/azure/drift/drift.js';
import { findDrift, recordBaseline } from '../../../src/external/arm/index.js';
import type { Json, JsonObject } from '../../../src/json/value.js';
import { runs } from '../../support/sample.js';

const type = 'Microsoft.Example/widgets';
const RUNS = { seed: 20_260_101, numRuns: runs(500) };
const ID = '/subscriptions/s/resourceGroups/g';

// So few keys and values that two bodies overlap often.
const key = fc.constantFrom(
  'a',
  'A',
  'as',
  'id',
  'name',
  '__proto__',
  'constructor',
  'a.b',
  'a[0]',
  '*',
  '',
  '~/',
  '0',
  ID,
);
const scalar = fc.constantFrom<Json>(null, true, false, 0, 1, '', 'x', 'X', 'x y', ID);
const mapOf = (values: fc.Arbitrary<Json>) =>
  fc.array(fc.tuple(key, values), { maxLength: 4 }).map((pairs): JsonObject => Object.fromEntries(pairs));
const valueOf = (depth: number): fc.Arbitrary<Json> => {
  if (depth === 0) return scalar;
  const inner = valueOf(depth - 1);
  const element = fc.tuple(key, mapOf(inner)).map(([name, rest]) => ({ ...rest, name }));
  return fc.oneof(scalar, mapOf(inner), fc.array(inner, { maxLength: 3 }), fc.array(element, { maxLength: 3 }));
};
const body = fc.record({ tags: mapOf(fc.constantFrom('', 'x', 'X')), properties: mapOf(valueOf(2)) });

const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Libraries refuse to patch `__proto__`, which here is a key like any other. */
function apply(document: JsonObject, patch: readonly Operation[]): JsonObject {
  const result = throughJson(document);
  for (const operation of patch) {
    const [, ...tokens] = operation.path.split('/').map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
    const last = tokens.pop()!;
    const parent = tokens.reduce<object>((node, token) => Object.getOwnPropertyDescriptor(node, token)!.value, result);
    if (operation.op !== 'add' && !Object.hasOwn(parent, last)) throw new Error(`nothing at ${operation.path}`);
    const values = 'value' in operation ? [operation.value] : [];
    if (Array.isArray(parent)) parent.splice(Number(last), operation.op === 'add' ? 0 : 1, ...values);
    else if (operation.op === 'remove') Reflect.deleteProperty(parent, last);
    else Object.defineProperty(parent, last, { value: values[0], enumerable: true, configurable: true });
  }
  return result;
}

test('a body does not drift from itself', async () => {
  await fc.assert(
    fc.property(body, (desired) => {
      expect(findDrift({ type, desired, observed: desired })).toEqual([]);
    }),
    RUNS,
  );
});

test('applying the patch leaves no drift', async () => {
  await fc.assert(
    fc.property(body, body, (desired, observed) => {
      const repaired = apply(observed, findDrift({ type, desired, observed }));
      expect(assess({ type, desired, observed: repaired }).drift).toEqual([]);
    }),
    RUNS,
  );
});

test('a baseline that has been through JSON explains its own observation', async () => {
  await fc.assert(
    fc.property(body, body, (desired, observed) => {
      const baseline = throughJson(recordBaseline({ type, desired, observed }));
      expect(assess({ type, desired, observed, baseline }).drift).toEqual([]);
    }),
    RUNS,
  );
});

test.each(['Merge', 'Replace'] as const)(
  'a service that keeps what %s sends is up to date after one write',
  async (mode) => {
    await fc.assert(
      fc.property(body, body, body, (before, desired, observed) => {
        const input = {
          type,
          desired,
          observed,
          baseline: recordBaseline({ type, desired: before, observed: before }),
        };
        const written = throughJson(mergedUpdate(input, assess(input).drift, mode).body);
        expect(assess({ type, desired, observed: written }).drift).toEqual([]);
      }),
      RUNS,
    );
  },
);

test('a changed tag is noticed under any key, whatever else the baseline explains', async () => {
  await fc.assert(
    fc.property(body, body, key, (spec, live, name) => {
      const [desired, observed] = [spec, live].map((each) => ({ ...each, tags: { [name]: 'ours' } }));
      const baseline = throughJson(recordBaseline({ type, desired: desired!, observed: observed! }));
      const tampered = { ...live, tags: { [name]: 'theirs' } };
      expect(findDrift({ type, desired: desired!, observed: tampered, baseline })).toMatchObject([{ value: 'ours' }]);
    }),
    RUNS,
  );
});

test('any two JSON objects give a patch that applies, under any baseline', async () => {
  const anything = fc.oneof(valueOf(2), fc.jsonValue({ maxDepth: 3 }) as fc.Arbitrary<Json>);
  const part = fc.constantFrom('tags', 'properties', 'identity', 'location', 'zones', 'sku', '__proto__');
  const odd = fc.array(fc.tuple(part, anything)).map((pairs): JsonObject => throughJson(Object.fromEntries(pairs)));
  const types = fc.constantFrom(type, 'Microsoft.Web/sites', 'Microsoft.Network/virtualNetworks', '__proto__');
  await fc.assert(
    fc.property(types, odd, odd, odd, (type, before, desired, observed) => {
      const baseline = throughJson(recordBaseline({ type, desired: before, observed }));
      const repaired = apply(observed, findDrift({ type, desired, observed, baseline }));
      expect(findDrift({ type, desired, observed: repaired, baseline }).filter(({ op }) => op === 'remove')).toEqual(
        [],
      );
    }),
    RUNS,
  );
});
