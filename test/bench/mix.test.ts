import { expect, test } from '@jest/globals';
import { deal, mix } from '../../bench/scale/mix.js';

test('a thousand objects are 20 groups, 480 resources of ten types, and five children under each of 100', () => {
  const { group = [], top = [], child = [] } = Object.groupBy(mix(1000), ({ level }) => level);
  const families = Map.groupBy(child, ({ spec }) => spec.forProvider.parentIdRef.name);
  expect([group.length, top.length, new Set(top.map(({ type }) => type)).size]).toEqual([20, 480, 10]);
  expect([...families.values()].map(({ length }) => length)).toEqual(Array(100).fill(5));
});

test('a larger mix goes on from a smaller one, and repeats no name', () => {
  const large = mix(10_000);
  expect(large.slice(0, 100)).toEqual(mix(100));
  expect(new Set(large.map(({ name }) => name)).size).toBe(10_000);
});

test('runs are dealt different objects, from all over', () => {
  const all = Array.from({ length: 30 }, (_, index) => index);
  expect([0, 1, 2].map((run) => deal(all, 2, run, 3).join())).toEqual(['0,15', '1,16', '2,17']);
  expect(deal([0, 1, 2], 5, 2, 3)).toEqual([2]);
});
