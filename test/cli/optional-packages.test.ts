import { expect, test } from '@jest/globals';
import { explainMissing } from '../../src/cli/optional-packages.js';

const PEERS = { '@azure/identity': '^4', '@azure/arm-resources': '8', esbuild: '^0.28' };

test.each([
  ["Cannot find package 'esbuild' imported from load.js", 'npm install "esbuild@^0.28"'],
  ['Could not resolve "@azure/arm-resources/api"', 'npm install "@azure/identity@^4" "@azure/arm-resources@8"'],
  ['Could not resolve "pg"', 'Could not resolve "pg"'],
])('%s ends in: %s', (message, line) => {
  expect(explainMissing(new Error(message), PEERS).split('\n').at(-1)?.trim()).toBe(line);
});
