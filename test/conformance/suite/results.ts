import { beforeAll, expect, test } from '@jest/globals';
import { conformanceCases, type ConformanceResult } from '../../../src/testing/index.js';

const WHOLE_RUN_MS = 900_000;

/** Runs the suite once, and makes a test of each case. It must pass, unless `failures` has a part of its message. */
export function testEachCase(run: () => Promise<ConformanceResult[]>, failures: Record<string, string> = {}) {
  let results: ConformanceResult[];
  beforeAll(async () => void (results = await run()), WHOLE_RUN_MS);

  for (const name of new Set([...conformanceCases, ...Object.keys(failures)])) {
    const text = failures[name];
    const outcome = text ? { status: 'failed', message: expect.stringContaining(text) } : { status: 'passed' };
    test(`${name}${text ? ' (fails)' : ''}`, () => {
      expect(results.find((result) => result.name === name)).toEqual({ name, ...outcome });
    });
  }
}
