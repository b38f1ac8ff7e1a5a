import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import * as fc from 'fast-check';
import { WorkQueue } from '../../src/kube/queue.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

/** Takes and finishes everything that is ready now. */
async function drain(queue: WorkQueue): Promise<(string | undefined)[]> {
  const keys = [];
  while (queue.depth > 0) keys.push(await queue.take());
  for (const key of keys) queue.done(key ?? '');
  return keys;
}

test('backoff starts at a second, doubles up to a minute, and starts again after a reset', async () => {
  const queue = new WorkQueue();
  const nextDelay = async (): Promise<number> => {
    const before = performance.now();
    queue.addWithBackoff('a');
    jest.runAllTimers();
    await drain(queue);
    return (performance.now() - before) / 1000;
  };
  const delays = [];
  for (let failure = 0; failure < 8; failure++) delays.push(await nextDelay());
  expect(delays).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
  queue.resetBackoff('a');
  expect(await nextDelay()).toBe(1);
});

test('a delay too long for a timer does not fire at once', () => {
  const queue = new WorkQueue();
  queue.addAfter('a', 2 ** 40);
  jest.advanceTimersByTime(86_400_000);
  expect(queue.depth).toBe(0);
});

test('waiting takers get keys as they come, but never the same one', async () => {
  const queue = new WorkQueue();
  const takers = [queue.take(), queue.take()];
  for (const key of ['a', 'a', 'b']) queue.add(key);
  expect(await Promise.all(takers)).toEqual(['a', 'b']);
});

test('closing releases takers, clears timers and ignores later work', async () => {
  const queue = new WorkQueue();
  const taker = queue.take();
  queue.addAfter('a', 1000);
  queue.close();
  queue.add('b');
  queue.addWithBackoff('c');
  expect([await taker, await queue.take()]).toEqual([undefined, undefined]);
  expect(jest.getTimerCount()).toBe(0);
});

test('10,000 keys come out once each, in order, however often they go in', async () => {
  const queue = new WorkQueue();
  const keys = Array.from({ length: 10_000 }, (_, index) => `key-${index}`);
  for (const key of [...keys, ...keys]) queue.add(key);
  expect(await drain(queue)).toEqual(keys);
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
  const property = fc.asyncProperty(fc.array(step, { maxLength: 80, size: 'max' }), async (steps) => {
    const queue = new WorkQueue();
    // The whole model: the earliest time at which each key was asked for since it was last handed out.
    const due = new Map<string, number>();
    const held = new Set<string>();
    const ask = (key: string, delay: number): unknown =>
      due.set(key, Math.min(due.get(key) ?? Infinity, performance.now() + delay));
    const available = (): string[] =>
      [...due].filter(([key, at]) => at <= performance.now() && !held.has(key)).map(([key]) => key);
    const take = async (): Promise<void> => {
      const taken = (await queue.take()) ?? '';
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
        await take();
      }
      expect(queue.depth).toBe(available().length);
      expect(jest.getTimerCount()).toBeLessThanOrEqual(due.size);
    }
    queue.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
