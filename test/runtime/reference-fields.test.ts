import { describe, expect, test } from '@jest/globals';
import { resolveInputs } from '../../src/runtime/references/resolve.js';
import type { InputRules } from '../../src/runtime/inputs.js';
import { API_VERSION, QUEUE, TOPIC } from './support/kinds.js';
import { dataObject, object, readerOf, ready } from './support/objects.js';

const RULES: InputRules = {
  references: [
    { path: 'pools[*].subnet.id', targets: [QUEUE] },
    { path: 'identities', targets: [QUEUE], many: 'keys' },
    { path: 'scope', targets: [] },
    { path: 'group', targets: [QUEUE, TOPIC] },
    { path: 'node', targets: [QUEUE], suffixes: ['Ref'] },
  ],
  secrets: [{ path: 'env[*].value' }, { path: 'settings', json: true }],
};
const others = [
  ready('a'),
  ready('b'),
  ready('t', {}, TOPIC),
  dataObject('Secret', 's', { text: btoa('hunter2'), json: btoa('{"token": "t0ken"}') }),
];
const resolve = (forProvider: object) => resolveInputs(object({ spec: { forProvider } }), RULES, readerOf(others));
const resolved = async (forProvider: object) => (await resolve(forProvider)).forProvider;

describe('reference fields', () => {
  test('are resolved in each element of a list, and then removed', async () => {
    const pools = [{ subnet: { idRef: { name: 'a' } } }, { size: 1 }, { subnet: { id: 'set', idRef: { name: 'b' } } }];
    expect(await resolved({ pools })).toEqual({
      pools: [{ subnet: { id: 'id-a' } }, { size: 1 }, { subnet: { id: 'set' } }],
    });
  });

  test('name the element that waits', async () => {
    await expect(resolve({ pools: [{ name: 'system', subnet: { idRef: { name: 'x' } } }] })).rejects.toThrow(
      'spec.forProvider.pools[name=system].subnet.id: cannot get referenced resource',
    );
  });

  test('leave no empty link behind when an optional target is missing', async () => {
    const idRef = { name: 'x', policy: { resolution: 'Optional' } };
    expect(await resolved({ pools: [{ size: 1, subnet: { idRef } }] })).toEqual({ pools: [{ size: 1 }] });
  });

  test('fill a map that is keyed by ID', async () => {
    expect(await resolved({ identitiesRefs: [{ name: 'a' }, { name: 'b' }] })).toEqual({
      identities: { 'id-a': {}, 'id-b': {} },
    });
  });

  test('must name a kind where none is fixed', async () => {
    await expect(resolve({ scopeRef: { name: 'a' } })).rejects.toThrow('give apiVersion and kind');
    await expect(resolve({ groupRef: { name: 'a', kind: 'Queue' } })).rejects.toThrow(
      'give apiVersion and kind together',
    );
    expect(await resolved({ scopeRef: { name: 't', apiVersion: API_VERSION, kind: 'Topic' } })).toEqual({
      scope: 'id-t',
    });
  });

  test('try each of several kinds', async () => {
    expect(await resolved({ groupRef: { name: 't' } })).toEqual({ group: 'id-t' });
    await expect(resolve({ groupRef: { name: 'x' } })).rejects.toThrow('Queue or Topic default/x does not exist');
  });

  test("leave alone a member that only has a reference field's name", async () => {
    expect(await resolved({ nodeSelector: { disk: 'ssd' } })).toEqual({ nodeSelector: { disk: 'ssd' } });
  });
});

describe('secret reference fields', () => {
  test('fill their field, and say where the secret is', async () => {
    const { forProvider, secrets } = await resolve({
      env: [{ name: 'PW', valueSecretRef: { name: 's', key: 'text' } }],
    });
    expect(forProvider).toEqual({ env: [{ name: 'PW', value: 'hunter2' }] });
    expect(secrets).toMatchObject([{ path: 'env[name=PW].value', texts: expect.arrayContaining(['hunter2']) }]);
  });

  test('read JSON for a field that is no string, and treat each text in it as secret', async () => {
    const { forProvider, secrets } = await resolve({ settingsSecretRef: { name: 's', key: 'json' } });
    expect(forProvider).toEqual({ settings: { token: 't0ken' } });
    expect(secrets[0]?.texts).toContain('t0ken');
    await expect(resolve({ settingsSecretRef: { name: 's', key: 'text' } })).rejects.toThrow(
      /must hold JSON(?!.*hunter2)/,
    );
  });
});
