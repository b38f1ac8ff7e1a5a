import type { Command } from 'commander';
import { addFunctionFlags, type FunctionFlags } from '../compose/function/flags.js';

/** The provider's bundle takes in every import that is spelt out, and has no use for gRPC. */
const SERVER = new URL('../compose/function/serve.js', import.meta.url).href;
const STEP = new URL('../tools/migrate/compositions/respond.js', import.meta.url).href;

export function addFunction(program: Command): void {
  const command = program
    .command('function')
    .description("serve Apps as a Crossplane composition function, with this folder's modules")
    .action(serve);
  addFunctionFlags(command);
}

async function serve(flags: FunctionFlags): Promise<void> {
  const { serveFunction } = (await import(SERVER)) as typeof import('../compose/function/serve.js');
  const { migrationStep } = (await import(STEP)) as typeof import('../tools/migrate/compositions/respond.js');
  const { loadModules } = await import('../compose/load.js');
  await serveFunction(flags, await loadModules('.'), migrationStep);
}
