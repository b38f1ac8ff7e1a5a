import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { PathSet } from '../../src/json/path-set.js';

test('finds below a path just what a search of all members finds, whatever was added and deleted', async () => {
  const path = fc.array(fc.constantFrom('', 'a', 'ab'), { minLength: 1, maxLength: 4 }).map((steps) => steps.join('/'));
  const edits = fc.array(fc.tuple(fc.constantFrom('add', 'delete'), path), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(edits, path, async (given, top) => {
      const [indexed, plain] = [new PathSet(), new Set<string>()];
      for (const [verb, each] of given) for (const set of [indexed, plain]) set[verb](each);
      expect(indexed.below(top).sort()).toEqual([...plain].filter((each) => each.startsWith(`${top}/`)).sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});
