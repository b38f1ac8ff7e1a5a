import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { Admission, type Work } from '../../../src/azure/http/budget/admission.js';
import { Budget } from '../../../src/azure/http/budget/budget.js';
import type { Method } from '../../../src/azure/http/response.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const { signal } = new AbortController();
const at = (subscription: string, service = 'Example.A') =>
  `/subscriptions/${subscription}/providers/${service}/things/1`;

function setUp() {
  const budget = new Budget();
  const admission = new Admission(budget);
  const calledIn: string[] = [];
  return {
    calledIn,
    /** Tells the budget something, by way of an answer from ARM. */
    answer: (method: Method, path: string, headers: Record<string, string>, status = 200) =>
      budget.spend(method, new URL(path, 'https://arm.test'), signal, async () => ({
        method,
        url: path,
        status,
        headers,
        body: {},
      })),
    /** Whether it may begin. */
    enter: (key: string, work: Partial<Work> = {}) => {
      const turn = admission.enter({ key, path: at('a'), urgency: 'poll', ...work });
      void turn?.then(() => calledIn.push(key));
      return turn === undefined;
    },
  };
}

const many = (count: number, name: string) => Array.from({ length: count }, (_, index) => `${name}${index}`);
const left = (kind: string, count: number) => ({ [`x-ms-ratelimit-remaining-subscription-${kind}`]: String(count) });

test('nothing waits while ARM speaks of no limit', async () => {
  const { answer, enter } = setUp();
  await answer('GET', at('a'), {});
  expect(many(1000, 'new').every((key) => enter(key, { urgency: 'creation', write: 'PUT' }))).toBe(true);
});

test('with reads used up, polls wait, while an edit and another subscription do not', async () => {
  const { answer, enter } = setUp();
  await answer('GET', at('a'), left('reads', 0));
  expect(many(100, 'poll').filter((key) => enter(key))).toHaveLength(2);
  expect(enter('edit', { urgency: 'edit', write: 'PUT' })).toBe(true);
  expect(enter('elsewhere', { path: at('b') })).toBe(true);
});

test('with writes used up, creations wait, while operations and polls do not', async () => {
  const { answer, enter } = setUp();
  await answer('PUT', at('a'), left('writes', 0));
  expect(many(100, 'new').filter((key) => enter(key, { urgency: 'creation', write: 'PUT' }))).toHaveLength(4);
  expect([enter('operation', { urgency: 'operation' }), enter('poll')]).toEqual([true, true]);
});

test("one service's count holds up that service alone", async () => {
  const { answer, enter } = setUp();
  await answer('GET', at('a'), left('resource-requests', 0));
  expect(many(100, 'poll').filter((key) => enter(key))).toHaveLength(2);
  expect(enter('other', { path: at('a', 'Example.B') })).toBe(true);
});

test('after a refusal all are called in by urgency, and then get in', async () => {
  const { answer, enter, calledIn } = setUp();
  await answer('GET', at('a'), { 'retry-after': '5' }, 429);
  const urgencies = ['poll', 'creation', 'edit', 'operation'] as const;
  expect(urgencies.some((urgency) => enter(urgency, { urgency }))).toBe(false);
  await jest.advanceTimersByTimeAsync(4000);
  expect(calledIn).toEqual([]);
  await jest.advanceTimersByTimeAsync(2000);
  expect(calledIn).toEqual(['edit', 'operation', 'creation', 'poll']);
  expect(enter('poll')).toBe(true);
  expect(jest.getTimerCount()).toBe(0);
});

test('those who are called in and never come hold up the rest only for a while', async () => {
  const { answer, enter, calledIn } = setUp();
  await answer('GET', at('a'), left('reads', 0));
  for (const key of many(10, 'poll')) enter(key);
  await jest.advanceTimersByTimeAsync(10_000);
  expect(calledIn).toEqual(many(10, 'poll').slice(2));
});

test('behind a long refusal a change is let through, to fail where its user can see it', async () => {
  const { answer, enter } = setUp();
  await answer('GET', at('a'), { 'retry-after': '600' }, 429);
  expect([enter('new', { urgency: 'creation' }), enter('poll')]).toEqual([true, false]);
});

test("namespaces alternate, so one tenant's burst does not hold up another, and retries come last", async () => {
  const { answer, enter, calledIn } = setUp();
  await answer('GET', at('a'), { 'retry-after': '5' }, 429);
  enter('retry', { urgency: 'retry', namespace: 'shop' });
  for (const key of many(3, 'shop')) enter(key, { urgency: 'creation', namespace: 'shop' });
  enter('lab', { urgency: 'creation', namespace: 'lab' });
  await jest.advanceTimersByTimeAsync(20_000);
  expect(calledIn).toEqual(['shop0', 'lab', 'shop1', 'shop2', 'retry']);
});
