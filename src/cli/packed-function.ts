/** The program in the Function package. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { execute } from '../runtime/library/command/execute.js';
import { evaluateModules } from '../compose/load.js';
import { modulesOf } from '../compose/registry.js';
import { addFunctionFlags, type FunctionFlags } from '../compose/function/flags.js';
import { MODULES_FILE } from '../compose/function/packed.js';
import { serveFunction } from '../compose/function/serve.js';
import { migrationStep } from '../tools/migrate/compositions/respond.js';

const program = addFunctionFlags(new Command('function-armature'))
  .addOption(new Option('--types', 'print the types, as JSON, and end').hideHelp())
  .action(async (flags: FunctionFlags & { readonly types?: true }) => {
    const root = join(import.meta.dirname, '../..');
    const modules = modulesOf(evaluateModules(readFileSync(join(root, MODULES_FILE), 'utf8'), { root, modules: [] }));
    if (flags.types) console.log(JSON.stringify([...modules.keys()].sort()));
    else await serveFunction(flags, modules, migrationStep);
  });

await execute(program, process.argv.slice(2));
