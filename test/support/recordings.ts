import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from '@jest/globals';

const FOLDER = fileURLToPath(new URL('../../../shared/arm-recordings/', import.meta.url));

/** Tests on other projects' recorded ARM traffic, which is kept beside the checkout. Without it they show as skipped. */
export function describeRecordings<T>(file: string, define: (lines: T[]) => void) {
  if (existsSync(FOLDER + file)) {
    const lines = readFileSync(FOLDER + file, 'utf8')
      .trim()
      .split('\n');
    describe(`recorded ${file}`, () => {
      define(lines.map((line) => JSON.parse(line) as T));
    });
  } else if (process.env.ARMATURE_REQUIRE_RECORDINGS === '1') {
    throw new Error(`${FOLDER + file} is missing, and ARMATURE_REQUIRE_RECORDINGS forbids skipping its tests`);
  } else {
    process.stderr.write(`Skipping the tests on recorded traffic: ../shared/arm-recordings/${file} is absent.\n`);
    // oxlint-disable-next-line jest/no-disabled-tests -- a visible skip is the point
    describe.skip(`recorded ${file}`, () => {
      define([]);
    });
  }
}
