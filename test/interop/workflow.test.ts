import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { provide } from '../../src/testing/programs/conda.js';
import { onPath, run } from '../../src/testing/programs/index.js';
import { inRepository } from '../runtime/library/support.js';

const env = process.env;
const WORKFLOW = inRepository('.github/workflows/kind.yaml');
const text = readFileSync(WORKFLOW, 'utf8');

async function findActionlint() {
  const found = onPath('actionlint', env);
  if (found) return found;
  const toolset = { title: 'actionlint', packages: { actionlint: '1.7.12' }, programs: ['actionlint'] };
  const installed = await provide(toolset, { env });
  if ('bin' in installed) return join(installed.bin, 'actionlint');
  throw new Error(`Put actionlint on PATH, or micromamba, mamba or conda to install it: ${installed.obstacle}`);
}

test('actionlint passes the workflow, and would not pass a broken one', async () => {
  const actionlint = await findActionlint();
  expect(await run(actionlint, [WORKFLOW], { env })).toBe('');
  await expect(run(actionlint, ['-'], { env, stdin: text.replace('runs-on', 'run-on') })).rejects.toThrow('run-on');
});

test('the workflow runs a script that exists', () => {
  const { scripts } = JSON.parse(readFileSync(inRepository('package.json'), 'utf8'));
  expect(Object.keys(scripts)).toContain(/npm run (\S+)/.exec(text)?.[1]);
});
