import { expect, test } from '@jest/globals';
import { withoutLapsed, type Baseline } from '../../../src/azure/drift/baseline.js';
import { mergedUpdate } from '../../../src/azure/drift/update/bodies.js';
import { assess, pathsOf, type DriftInput } from '../../../src/azure/drift/drift.js';
import { missingSecrets } from '../../../src/azure/drift/update/withheld.js';
import { formatPath } from '../../../src/json/path.js';
import type { JsonObject } from '../../../src/json/value.js';

const [VAULT, WIDGET] = ['Microsoft.KeyVault/vaults', 'Microsoft.Example/widgets'];
const policy = (objectId: string, may: string, more = {}) => ({ objectId, permissions: { secrets: [may] }, ...more });
const vault = (...accessPolicies: JsonObject[]) => ({ properties: { accessPolicies } });
const after = (desired: JsonObject): Baseline => ({ paths: pathsOf({ type: VAULT, desired }), differences: {} });
const update = (input: DriftInput, mode: 'Merge' | 'Replace' = 'Merge') =>
  mergedUpdate(input, assess(input).drift, mode).body;

const OURS = policy('ours', 'get');
const THEIRS = [policy('theirs', 'get'), policy('theirs', 'set'), policy('ours', 'all', { applicationId: 'app' })];

test("others' access policies are no drift, and are named", () => {
  const { drift, unmanaged } = assess({ type: VAULT, desired: vault(OURS), observed: vault(policy('b', 'get'), OURS) });
  expect(drift).toEqual([]);
  expect(unmanaged.map(({ path }) => formatPath(path))).toEqual(['properties.accessPolicies[objectId=b]']);
});

test.each(['Merge', 'Replace'] as const)("%s changes and removes the spec's access policies alone", (mode) => {
  const input = { type: VAULT, observed: vault(...THEIRS, OURS), baseline: after(vault(OURS)) };
  const edited = policy('ours', 'list');
  expect(update({ ...input, desired: vault(edited) }, mode)).toEqual(vault(edited, ...THEIRS));
  expect(update({ ...input, desired: vault() }, mode)).toEqual(vault(...THEIRS));
});

test('a policy that leaves the spec is removed, though a baseline of format 1 does not name it', () => {
  const baseline: Baseline = { paths: { properties: { accessPolicies: 1 } }, differences: {} };
  const input = { type: VAULT, desired: vault(OURS), observed: vault(OURS, policy('former', 'get')), baseline };
  expect(update(input)).toEqual(vault(OURS));
});

test('an entry of format 1 holds, and once it has been read it tells that a renamed element has gone', () => {
  const input = { type: WIDGET, desired: { properties: { l: [{ name: 'a' }] } } };
  const observed = { properties: { l: [{ name: 'parent/a' }] } };
  const differences = { 'properties.l[name=a]': 'KjpQcUcG3i5', 'properties.l[name=parent/a]': 'extra' };
  const released = { paths: pathsOf(input), differences };
  const { drift, explained } = assess({ ...input, observed, baseline: released });
  expect(drift).toEqual([]);
  const baseline = withoutLapsed(released, explained);
  expect(assess({ ...input, observed: { properties: { l: [] } }, baseline }).drift).toHaveLength(1);
});

test('Replace keeps the children of a type that nothing is known of', () => {
  const id = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Example/widgets/w';
  const parts = [{ id: `${id}/parts/p`, name: 'p' }];
  const observed = { id, properties: { parts, notes: [{ name: 'n' }] } };
  expect(update({ type: WIDGET, desired: {}, observed }, 'Replace')).toEqual({ properties: { parts } });
});

test('an update carries over an empty variable, and no mask or blanked secret', () => {
  const env = [{ name: 'PROXY', value: '' }];
  const properties = {
    env: [...env, { name: 'DB_PASSWORD', value: '' }],
    a: 'abc******',
    b: 'AccountKey=[key hidden]',
  };
  expect(update({ type: WIDGET, desired: {}, observed: { properties } })).toEqual({
    properties: { env: [...env, { name: 'DB_PASSWORD' }] },
  });
});

test('an element that would lose a masked value is named, whatever its type', () => {
  const input = { type: WIDGET, desired: {}, observed: { properties: { hooks: [{ name: 'a', text: '****' }] } } };
  expect(missingSecrets(input, update(input)).map(formatPath)).toEqual(['properties.hooks[name=a].text']);
});
