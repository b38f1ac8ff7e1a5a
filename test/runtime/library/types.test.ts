import { expect, test } from '@jest/globals';
import { inRepository, linkedExample, node } from './support.js';

test.concurrent.each([
  ['the tests of inference', inRepository('test/runtime/library/types')],
  ['the queue provider', linkedExample('queues').folder],
  ['the Grafana provider', linkedExample('grafana').folder],
])('TypeScript accepts %s', async (_name, project) => {
  const result = await node([inRepository('node_modules/typescript/bin/tsc'), '--project', project]);
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
});
