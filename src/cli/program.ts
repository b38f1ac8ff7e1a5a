import { createRequire } from 'node:module';
import { Command } from 'commander';
import { messageOf } from '../kube/errors.js';
import { addCrds } from './crds.js';
import { addGenerate } from './generate.js';
import { addPackage } from './package.js';
import { addRun } from './run.js';
import { addSandbox } from './sandbox.js';
import { addValidate } from './validate.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

/** Each command imports what it needs when it runs, so that none pays for the others. */
export async function main(): Promise<void> {
  const program = new Command('armature')
    .description('A Crossplane provider that talks straight to Azure Resource Manager.')
    .version(version)
    .enablePositionalOptions();
  for (const add of [addRun, addSandbox, addCrds, addPackage, addGenerate, addValidate]) add(program);

  // Whoever reads our output may have seen enough, as `head` has.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  try {
    await program.parseAsync();
  } catch (error) {
    console.error(`armature: ${messageOf(error)}`);
    // At once: a provider that has lost its lease must not linger while its successor starts.
    process.exit(1);
  }
}
