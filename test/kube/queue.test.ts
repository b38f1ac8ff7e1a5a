import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import * as fc from 'fast-check';
import { WorkQueue } from '../../src/kube/controller/queue.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

/** Takes and finishes everything that is ready now. */
function drain(queue: WorkQueue): (string | undefined)[] {
  const keys = [];
  while (queue.depth > 0) keys.push(queue.take());
  for (const key of keys) queue.done(key ?? '');
  return keys;
}

test('backoff starts at a second, doubles up to a minute, and starts again after a reset', () => {
  const queue = new WorkQueue();
  const nextDelay = (): number => {
    const before = performance.now();
    queue.addWithBackoff('a');
    jest.runAllTimers();
    drain(queue);
    return (performance.now() - before) / 1000;
  };
  const delays = [];
  for (let failure = 0; failure < 8; failure++) delays.push(nextDelay());
  expect(delays).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
  queue.resetBackoff('a');
  expect(nextDelay()).toBe(1);
});

test('a delay too long for a timer does not fire at once', () => {
  const queue = new WorkQueue();
  queue.addAfter('a', 2 ** 40);
  jest.advanceTimersByTime(86_400_000);
  expect(queue.depth).toBe(0);
});

test('urgent keys go first, and a key that is waiting can only move up', () => {
  const queue = new WorkQueue();
  queue.add('poll', 'routine');
  queue.add('edited', 'routine');
  queue.add('new');
  queue.add('edited', 'edit');
  queue.add('new', 'routine');
  queue.add('operation', 'followUp');
  expect(drain(queue)).toEqual(['edited', 'operation', 'new', 'poll']);
});

test('an edit during a pass keeps its priority', () => {
  const queue = new WorkQueue();
  for (const key of ['a', 'b']) queue.add(key);
  queue.take();
  queue.add('a', 'edit');
  queue.add('a', 'routine');
  queue.done('a');
  expect(drain(queue)).toEqual(['a', 'b']);
});

test('no priority starves another', () => {
  const queue = new WorkQueue();
  for (let index = 0; index < 100; index++) queue.add(`edit-${index}`, 'edit');
  queue.add('new');
  queue.add('poll', 'routine');
  expect(drain(queue).slice(0, 40)).toEqual(expect.arrayContaining(['new', 'poll']));
});

test('namespaces alternate, however many keys one of them has', () => {
  const queue = new WorkQueue();
  for (const key of ['big/1', 'big/2', 'big/3', 'big/4', 'small/1', 'tiny/1', 'small/2']) queue.add(key);
  queue.add('tiny/1', 'edit');
  expect(drain(queue)).toEqual(['tiny/1', 'big/1', 'small/1', 'big/2', 'small/2', 'big/3', 'big/4']);
});

test('a retry waits behind new keys, and with the polls once it keeps failing', () => {
  const queue = new WorkQueue();
  const priorities = Array.from({ length: 8 }, () => {
    queue.addWithBackoff('a', 5);
    jest.advanceTimersByTime(5);
    const { priority } = queue;
    drain(queue);
    return priority;
  });
  expect(priorities).toEqual([...Array(6).fill('retry'), 'routine', 'routine']);
});

test('closing clears timers and ignores later work', () => {
  const queue = new WorkQueue();
  queue.addAfter('a', 1000);
  queue.close();
  queue.add('b');
  queue.addWithBackoff('c');
  expect(queue.take()).toBeUndefined();
  expect(jest.getTimerCount()).toBe(0);
});

test('10,000 keys come out once each, in order, however often they go in', () => {
  const queue = new WorkQueue();
  const keys = Array.from({ length: 10_000 }, (_, index) => `key-${index}`);
  for (const key of [...keys, ...keys]) queue.add(key);
  expect(drain(queue)).toEqual(keys);
});

const key = fc.constantFrom('a', 'b', 'c');
const ms = fc.integer({ min: 1, max: 50 });
const step = fc.oneof(
  fc.record({ do: fc.constant('add' as const), key }),
  fc.record({ do: fc.constant('addAfter' as const), key, ms }),
  fc.record({ do: fc.constant('done' as const), key }),
  fc.record({ do: fc.constant('take' as const) }),
  fc.record({ do: fc.constant('wait' as const), ms }),
);

test('in any sequence, a key is available exactly when it is due and nobody has it', async () => {
  const property = fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
    const queue = new WorkQueue();
    // The whole model: the earliest time at which each key was asked for since it was last handed out.
    const due = new Map<string, number>();
    const held = new Set<string>();
    const ask = (key: string, delay: number): unknown =>
      due.set(key, Math.min(due.get(key) ?? Infinity, performance.now() + delay));
    const available = (): string[] =>
      [...due].filter(([key, at]) => at <= performance.now() && !held.has(key)).map(([key]) => key);
    const take = (): void => {
      const taken = queue.take() ?? '';
      expect(available()).toContain(taken);
      due.delete(taken);
      held.add(taken);
    };

    for (const next of steps) {
      if (next.do === 'add') {
        queue.add(next.key);
        ask(next.key, 0);
      } else if (next.do === 'addAfter') {
        queue.addAfter(next.key, next.ms);
        ask(next.key, next.ms);
      } else if (next.do === 'wait') {
        jest.advanceTimersByTime(next.ms);
      } else if (next.do === 'done' && held.delete(next.key)) {
        queue.done(next.key);
      } else if (next.do === 'take' && queue.depth > 0) {
        take();
      }
      expect(queue.depth).toBe(available().length);
      expect(jest.getTimerCount()).toBeLessThanOrEqual(due.size);
    }
    queue.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
