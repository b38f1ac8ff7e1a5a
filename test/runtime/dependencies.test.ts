import { expect, test } from '@jest/globals';
import { Dependencies } from '../../src/runtime/references/dependencies.js';
import { QUEUE, TOPIC } from './support/kinds.js';
import { object, ready } from './support/objects.js';

const [FOLLOWER, SEARCHER] = ['Queue.queues.example.org default/follower', 'Queue.queues.example.org default/searcher'];
const target = ready('target');
const reobserved = { ...target, status: { ...target.status, atProvider: { lastSeen: 'now' } } };

function lookedAt() {
  const dependencies = new Dependencies(
    { get: async () => undefined },
    new Map([['Queue.queues.example.org', new Map()]]),
  );
  dependencies.readerFor(ready('follower')).get(QUEUE, 'default', 'target');
  dependencies.readerFor(ready('searcher')).list(QUEUE, 'default');
  return dependencies;
}

test.each([
  ['appears', target, undefined, [FOLLOWER, SEARCHER]],
  ['goes', undefined, target, [FOLLOWER, SEARCHER]],
  ['is labelled', ready('target', { labels: { a: 'b' } }), target, [FOLLOWER, SEARCHER]],
  [
    'is shared',
    ready('target', { annotations: { 'armature.crossplane.io/shared-with': '*' } }),
    target,
    [FOLLOWER, SEARCHER],
  ],
  ['becomes Ready', target, object({ metadata: { name: 'target' } }), [FOLLOWER]],
  ['is observed to differ', reobserved, target, [FOLLOWER]],
  ['gains a finalizer', ready('target', { finalizers: ['a'] }), target, []],
  ['appears in another namespace', ready('target', { namespace: 'other' }), undefined, []],
])('an object that %s wakes just those to whom that matters', (_, next, previous, woken) => {
  expect(lookedAt().onResource(next, previous)).toEqual(woken);
});

test('an object never wakes itself', () => {
  const dependencies = lookedAt();
  dependencies.readerFor(target).get(QUEUE, 'default', 'target');
  expect(dependencies.onResource(reobserved, target)).toEqual([FOLLOWER]);
});

test('what an object looked at is forgotten at its next reconcile, and when it goes', () => {
  const dependencies = lookedAt();
  dependencies.readerFor(ready('follower'));
  dependencies.forget(ready('searcher'));
  expect(dependencies.onResource(target, undefined)).toEqual([]);
  expect(dependencies.onConfig('ClusterProviderConfig default')).toEqual([FOLLOWER]);
});

test("a kind that is not the provider's is refused", () => {
  expect(() => lookedAt().readerFor(target).get(TOPIC, 'default', 'a')).toThrow(
    'Topic.queues.example.org is not a kind of this provider',
  );
});
