import { expect, test } from '@jest/globals';
import { Allowance } from '../../../src/azure/http/budget/allowance.js';

const REQUESTS = 2000;
const plain = { size: 250, rate: 25, latencyMs: 20, others: 0, counted: (_request: number) => true };

/** Sends as fast as the allowance lets 32 callers, to a token bucket, on a simulated clock. */
function simulate({ size, rate, latencyMs, others, counted }: typeof plain) {
  const allowance = new Allowance(25);
  const answers: { at: number; deliver: () => void }[] = [];
  let [now, tokens, served, refused, heldUntil] = [0, size, 0, 0, 0];
  for (; served < REQUESTS; now += 10) {
    tokens = Math.max(Math.min(tokens + (rate - others) / 100, size), 0);
    while (answers[0] && answers[0].at <= now) answers.shift()!.deliver();
    while (answers.length < 32 && now >= heldUntil && allowance.allows(now)) {
      const request = allowance.spend(now);
      const charged = tokens >= 1;
      if (charged) [tokens, served] = [tokens - 1, served + 1];
      else refused++;
      const remaining = !charged || counted(request) ? Math.floor(tokens) : undefined;
      const deliver = () => {
        allowance.answered(request, remaining, charged, now);
        if (!charged) heldUntil = now + 1000;
      };
      answers.push({ at: now + latencyMs, deliver });
    }
  }
  return { slowdown: now / 1000 / ((REQUESTS - size) / (rate - others)), refused };
}

test.each<[string, Partial<typeof plain>, number]>([
  ['the documented bucket', {}, 0],
  ['a distant ARM', { latencyMs: 400 }, 0],
  ['a far smaller bucket', { size: 10, rate: 2 }, 0],
  ['a far faster bucket', { size: 100, rate: 200 }, 0],
  ['a bucket that others draw on', { others: 15 }, 0],
  ['a third of the answers without a count', { counted: (request) => request % 3 > 0 }, 0],
  ['the same from a slow bucket', { rate: 5, counted: (request) => request % 3 > 0 }, 20],
  ['no count but on a refusal', { counted: () => false }, 32],
  ['the same from a slow bucket', { rate: 10, counted: () => false }, 64],
])('the allowance uses up %s, and is seldom refused', (_what, change, mostRefused) => {
  const { slowdown, refused } = simulate({ ...plain, ...change });
  expect(slowdown).toBeLessThan(1.1);
  expect(refused).toBeLessThanOrEqual(mostRefused);
});

test('a count that nobody has renewed stops holding work back', () => {
  const allowance = new Allowance(25);
  for (const remaining of [250, 0]) allowance.answered(allowance.spend(0), remaining, true, 0);
  expect([allowance.spare(1000), allowance.spare(10_000)]).toEqual([0, 225]);
});

test('an ARM that counts nothing is not paced', () => {
  const allowance = new Allowance(25);
  allowance.answered(allowance.spend(0), undefined, true, 0);
  for (let sent = 0; sent < 1000; sent++) allowance.spend(0);
  expect(allowance.allows(0)).toBe(true);
});
