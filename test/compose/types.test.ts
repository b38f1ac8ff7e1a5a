import { expect, test } from '@jest/globals';
import { inRepository, node } from '../runtime/library/support.js';
import { linkedModules } from './projects.js';

test.concurrent.each([
  ['the tests of inference', inRepository('test/compose/types')],
  ['the example modules', linkedModules()],
])('TypeScript accepts %s', async (_name, project) => {
  const result = await node([inRepository('node_modules/typescript/bin/tsc'), '--project', project]);
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
});
