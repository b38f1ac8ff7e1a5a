import { afterEach, expect, jest, test } from '@jest/globals';
import { OwnerIndex } from '../../src/runtime/managed/ownership/owners.js';
import type { Seal } from '../../src/runtime/managed/record/claimant.js';
import { formatRecord } from '../../src/runtime/managed/record/record.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { STATE } from '../../src/runtime/wire.js';

function owning(name: string, owns?: string, seal?: Seal, namespace = 'a') {
  const metadata = { namespace, name, annotations: {} };
  const spec = { providerConfigRef: { kind: 'ProviderConfig', name: 'default' } };
  const object = { apiVersion: 'example.org/v1', kind: 'Box', metadata, spec } as ManagedResource;
  metadata.annotations = { [STATE]: formatRecord({ revision: 1, owns, seal }, object) };
  return object;
}

test('what is owned below an ID follows claims as they come, move and go', async () => {
  const index = new OwnerIndex();
  const [first, second, moved] = [owning('first', '/G/x/1'), owning('second', '/g/x/1/'), owning('moved', '/g/y')];
  const below = () => index.othersThan(owning('asker')).below('/g');
  for (const each of [first, second, moved, owning('beside', '/gh/x')]) index.track(each, undefined);
  expect(below()).toEqual(['Box a/first', 'Box a/moved']);

  index.track(undefined, first);
  index.track(owning('moved', '/h/y'), moved);
  expect(below()).toEqual(['Box a/second']);

  index.track(undefined, second);
  await index.claim(owning('new'), '/g/z', async () => expect(below()).toEqual(['Box a/new']));
  expect(below()).toEqual([]);
});

test.each([
  ['another object', 'owner', '/g/x'],
  ['another resource', 'copier', '/g/y'],
])('a seal that was made for %s counts for nothing, even if it is the latest', (_, name, id) => {
  const index = new OwnerIndex();
  index.open(Buffer.from('key'));
  index.track(owning('copier', '/g/x', index.seal(owning(name), id, 2)), undefined);
  index.track(owning('owner', '/g/x', index.seal(owning('owner'), '/g/x', 1)), undefined);
  expect(index.othersThan(owning('asker')).of('/g/x')).toBe('Box a/owner');
});

test('a claim that is granted after the clock has stepped back still beats a former owner', () => {
  const index = new OwnerIndex();
  index.open(Buffer.from('key'));
  const former = owning('former', '/g/x', index.seal(owning('former'), '/g/x', 9000));
  index.track(former, undefined);
  index.track(undefined, former);
  index.track(owning('heir', '/g/x', index.grant(owning('heir'), '/g/x', 1000)), undefined);
  index.track(former, undefined);
  expect(index.othersThan(owning('asker')).of('/g/x')).toBe('Box a/heir');
});

afterEach(() => void jest.useRealTimers());

test('a claim without a seal stops no create in another namespace, and nothing else there after ten minutes', () => {
  jest.useFakeTimers();
  const index = new OwnerIndex();
  index.open(Buffer.from('key'));
  index.track(owning('forger', '/g/x'), undefined);
  index.track(owning('owner', '/g/y', index.grant(owning('owner'), '/g/y', 1)), undefined);
  const held = (namespace: string, creating = false) =>
    index.othersThan(owning('asker', undefined, undefined, namespace), creating).below('/g').length;
  expect([held('b'), held('b', true), held('a', true)]).toEqual([2, 1, 2]);
  jest.advanceTimersByTime(10 * 60_000);
  expect([held('b'), held('a')]).toEqual([1, 2]);
});
