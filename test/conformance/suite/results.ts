import { beforeAll, expect, test } from '@jest/globals';
import { conformanceCases, type ConformanceResult } from '../../../src/testing/index.js';

const WHOLE_RUN_MS = 900_000;

/** Runs the suite once, and makes a test of each case. It must pass, unless `failures` has a part of its message or `skipped` matches. */
export function testEachCase(
  run: () => Promise<ConformanceResult[]>,
  failures: Record<string, string> = {},
  skipped = /^$/,
) {
  let results: ConformanceResult[];
  beforeAll(async () => void (results = await run()), WHOLE_RUN_MS);

  for (const name of new Set([...conformanceCases, ...Object.keys(failures)])) {
    const text = failures[name];
    const otherwise = skipped.test(name) ? { status: 'skipped', message: expect.any(String) } : { status: 'passed' };
    const outcome = text ? { status: 'failed', message: expect.stringContaining(text) } : otherwise;
    test(`${name}${text ? ' (fails)' : ''}`, () => {
      expect(results.find((result) => result.name === name)).toEqual({ name, ...outcome });
    });
  }
}
