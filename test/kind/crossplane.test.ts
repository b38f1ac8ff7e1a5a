import { afterAll, beforeAll, describe } from '@jest/globals';
import { runConformance } from '../../src/testing/index.js';
import { testEachCase } from '../conformance/suite/results.js';
import { installInKind } from './install.js';

let installed: Awaited<ReturnType<typeof installInKind>>;
beforeAll(async () => void (installed = await installInKind()), 1_800_000);
afterAll(() => installed?.stop());

describe('the Azure provider, installed by Crossplane', () => {
  testEachCase(async () => {
    const results = await runConformance(installed.options);
    if (results.some(({ status }) => status === 'failed')) console.error(await installed.diagnose());
    return results;
  });
});
