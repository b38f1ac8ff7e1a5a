import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from '@jest/globals';

const SHARED = fileURLToPath(new URL('../../../shared/', import.meta.url));

/** Tests on other projects' data, which is kept beside the checkout. Without it they show as skipped. */
export function describeShared(title: string, name: string, define: (path: string, present: boolean) => void) {
  const path = SHARED + name;
  if (existsSync(path)) {
    describe(`${title}`, () => {
      define(path, true);
    });
  } else if (process.env.ARMATURE_REQUIRE_RECORDINGS === '1') {
    throw new Error(`${path} is missing, and ARMATURE_REQUIRE_RECORDINGS forbids skipping its tests`);
  } else {
    process.stderr.write(`Skipping the tests on ../shared/${name}, which is absent.\n`);
    // oxlint-disable-next-line jest/no-disabled-tests -- a visible skip is the point
    describe.skip(`${title}`, () => {
      define(path, false);
    });
  }
}

/** Tests on recorded ARM traffic. */
export function describeRecordings<T>(file: string, define: (lines: T[]) => void) {
  describeShared(`recorded ${file}`, `arm-recordings/${file}`, (path, present) => {
    const lines = present ? readFileSync(path, 'utf8').trim().split('\n') : [];
    define(lines.map((line) => JSON.parse(line) as T));
  });
}
