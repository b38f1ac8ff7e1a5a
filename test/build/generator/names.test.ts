import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { nameKinds, serviceOf } from '../../../src/build/generator/names.js';

const resources = (types: string[]) => types.map((type) => ({ type: `Microsoft.Example/${type}` }));
const named = (types: string[], published: Parameters<typeof nameKinds>[1] = []) => {
  const names = nameKinds(resources(types), published);
  return resources(types).map(({ type }) => names.get(`${type.toLowerCase()} `)!);
};

test.each([
  ['the shallowest type gets the bare name', ['hubs/rules', 'hubs/ports/rules'], ['Rule', 'PortRule']],
  ['equals both give way', ['hubs/keys', 'vaults/keys'], ['HubKey', 'VaultKey']],
  ['a deeper type does not profit', ['hubs/keys', 'vaults/keys', 'hubs/ports/keys'], ['HubKey', 'VaultKey', 'PortKey']],
  ["no kind is another's list", ['blocks', 'blocks/blockLists'], ['Block', 'BlockBlockList']],
  ['words are made singular', ['policies', 'caches', 'topics', 'redis'], ['Policy', 'Cache', 'Topic', 'Redis']],
  ['words that Azure runs together are told apart', ['serverfarms'], ['ServerFarm']],
])('%s', (_name, types, kinds) => {
  expect(named(types).map(({ kind }) => kind)).toEqual(kinds);
});

test('a published name stays when a shallower type arrives', () => {
  const published = [
    { service: 'example', kind: 'Rule', plural: 'rules', type: 'Microsoft.Example/hubs/ports/rules', apiVersion: '1' },
  ];
  expect(named(['hubs/rules', 'hubs/ports/rules'], published).map(({ kind }) => kind)).toEqual(['HubRule', 'Rule']);
});

test('a service is its namespace, without Microsoft', () => {
  expect(['Microsoft.DBforMySQL/a', 'Acme.Cloud_DB/a'].map(serviceOf)).toEqual(['dbformysql', 'acme.cloud-db']);
});

test('a type that cannot be given a short enough name is cut, and set apart by a digest', () => {
  const kinds = named(['x'.repeat(70), 'x'.repeat(71)]).map(({ kind }) => kind);
  expect(kinds).toEqual(Array(2).fill(expect.stringMatching(/^Xx{52}[\da-f]{6}$/)));
  expect(kinds[0]).not.toBe(kinds[1]);
});

test('whatever the types and their order, names are the same, and none is used twice', async () => {
  const segment = fc.constantFrom('hubs', 'keys', 'hubKeys', 'lists', 'redis', 'data');
  const type = fc.array(segment, { minLength: 1, maxLength: 2 }).map((segments) => segments.join('/'));
  const property = fc.property(fc.uniqueArray(type, { maxLength: 6 }), (types) => {
    const names = named(types);
    const claims = names.flatMap(({ kind, plural }) => [kind, `${kind}List`, plural].map((name) => name.toLowerCase()));
    expect(new Set(claims).size).toBe(claims.length);
    expect(named(types.toReversed()).toReversed()).toEqual(names);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
