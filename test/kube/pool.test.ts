import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { eachOf } from '../../src/kube/controller/pool.js';

test('starts items in order, only so many at once, and none after a failure', async () => {
  const started: number[] = [];
  const work = async (item: number) => {
    started.push(item);
    await turn();
    if (item === 3) throw new Error('three');
  };
  const working = eachOf([1, 2, 3, 4, 5, 6], 2, work);
  expect(started).toEqual([1, 2]);
  await expect(working).rejects.toThrow('three');
  await turn();
  await turn();
  expect(started).toEqual([1, 2, 3, 4]);
});
