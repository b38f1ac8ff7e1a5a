import { expect, test } from '@jest/globals';
import { findDrift, recordBaseline } from '../../src/external/arm/index.js';
import type { JsonObject } from '../../src/json/value.js';

const type = 'Microsoft.Example/widgets';
const ID = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Web/serverFarms/plan';
const inside = (properties: JsonObject) => ({ properties });

test.each<[string, JsonObject, JsonObject]>([
  ['a region in its display name', { location: 'northeurope' }, { location: 'North Europe' }],
  ['an ID in another case', inside({ farm: ID }), inside({ farm: ID.toLowerCase() })],
  ['a word in another case', inside({ access: 'enabled' }), inside({ access: 'Enabled' })],
  ['a key in another case', inside({ ipRules: 1 }), inside({ IPRules: 1 })],
  ['a number as text', inside({ port: 80 }), inside({ port: '80' })],
  ['added defaults and tags', { tags: { a: '1' } }, { tags: { a: '1', b: '2' }, etag: 'x', ...inside({ size: 1 }) }],
  ['empty values left out', inside({ list: [], map: {}, text: '', flag: false, blank: null }), {}],
  [
    'named elements in another order',
    inside({ l: [{ name: 'a' }, { name: 'b' }] }),
    inside({ l: [{ name: 'B' }, { name: 'a' }] }),
  ],
  ['a null in a list', inside({ l: [null] }), inside({ l: [null] })],
  ['what the server owns', { id: 'x', ...inside({ provisioningState: 'Failed' }) }, { id: 'y' }],
])('%s is no drift', (_what, desired, observed) => {
  expect(findDrift({ type, desired, observed })).toEqual([]);
});

test.each<[string, JsonObject, JsonObject, string]>([
  ['a changed value', inside({ size: 1 }), inside({ size: 2 }), 'replace /properties/size'],
  ['a missing value', inside({ size: 0 }), inside({}), 'add /properties/size'],
  ['a tag value in another case', { tags: { 'a/b': 'x' } }, { tags: { 'a/b': 'X' } }, 'replace /tags/a~1b'],
  ['a missing empty tag', { tags: { a: '' } }, { tags: {} }, 'add /tags/a'],
  ['a tag named like a state', { tags: { provisioningState: 'x' } }, { tags: {} }, 'add /tags/provisioningState'],
  ['a longer list', inside({ l: [1] }), inside({ l: [1, 2] }), 'remove /properties/l/1'],
  [
    'an extra element',
    inside({ l: [{ name: 'a' }] }),
    inside({ l: [{ name: 'x' }, { name: 'a' }] }),
    'remove /properties/l/0',
  ],
  ['one of two keys that differ in case', inside({ a: 1, A: 1 }), inside({ a: 1 }), 'add /properties/A'],
  ['a missing entry in a map keyed by ID', inside({ m: { [ID]: {} } }), inside({}), 'add /properties/m'],
])('%s is drift', (_what, desired, observed, operation) => {
  expect(findDrift({ type, desired, observed }).map(({ op, path }) => `${op} ${path}`)).toEqual([operation]);
});

test('an entry of the baseline lapses when either value changes', () => {
  const [desired, observed] = [inside({ charset: 'utf8' }), inside({ charset: 'utf8mb3' })];
  const baseline = recordBaseline({ type, desired, observed });
  expect(findDrift({ type, desired, observed, baseline })).toEqual([]);
  expect(findDrift({ type, desired, observed: inside({ charset: 'latin1' }), baseline })).toHaveLength(1);
  expect(findDrift({ type, desired: inside({ charset: 'latin1' }), observed, baseline })).toHaveLength(1);
});

test('an element that Azure added is accepted, and the next stranger is not', () => {
  const named = (...names: string[]) => inside({ l: names.map((name) => ({ name })) });
  const baseline = recordBaseline({ type, desired: named('a'), observed: named('a', 'system') });
  expect(findDrift({ type, desired: named('a'), observed: named('system', 'x', 'a'), baseline })).toEqual([
    { op: 'remove', path: '/properties/l/1' },
  ]);
});

test('neither a patch nor a baseline depends on a secret', () => {
  const outputs = (secret: string) => {
    const input = {
      type,
      secretPaths: ['properties.env[name=DB].value', 'properties.hooks[0].text'],
      desired: inside({ env: [{ name: 'DB', value: secret }], hooks: [{ port: 1, text: secret }] }),
      observed: inside({ env: [{ name: 'x' }, { name: 'DB', value: secret }], hooks: [{ port: 2, text: secret }] }),
    };
    return [findDrift(input), recordBaseline(input)];
  };
  expect(outputs('one secret')).toEqual(outputs('another'));
});
