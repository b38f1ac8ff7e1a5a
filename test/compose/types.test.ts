import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { defaultKinds } from '../../src/provider/kinds/default-kinds.js';
import { inRepository, node } from '../runtime/library/support.js';
import { linkedModules } from './projects.js';

test.concurrent.each([
  ['the tests of inference', inRepository('test/compose/types')],
  ['the example modules', linkedModules()],
])('TypeScript accepts %s', async (_name, project) => {
  const result = await node([inRepository('node_modules/typescript/bin/tsc'), '--project', project]);
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
});

test("modules are typed over exactly the default package's kinds", () => {
  const source = readFileSync(inRepository('src/compose/modules/kinds.ts'), 'utf8').replace(/\s+|,\s*(?=\])/g, '');
  const rows = defaultKinds(CATALOG).map(
    ({ service, kind }) => `'${service}/${kind}':[${service}.${kind}ForProvider,${service}.${kind}AtProvider]`,
  );
  expect(source.match(/'\w+\/\w+':\[.*?\]/g)?.sort()).toEqual(rows.sort());
});
