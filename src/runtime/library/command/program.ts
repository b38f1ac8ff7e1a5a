import { Command } from 'commander';
import { crdsOf, type Definition } from '../definition.js';
import { outputOption } from './arguments.js';
import { execute } from './execute.js';
import { addRunFlags, type RunFlags } from './flags.js';
import { printCrds, type Format } from './print.js';
import { serve } from './serve.js';

/** The command line of a provider. */
export function programOf(definition: Definition): Command {
  const program = new Command(definition.name)
    .description(`A Crossplane provider for ${definition.group}. Without a command, it runs.`)
    .enablePositionalOptions()
    .action((flags: RunFlags) => serve(flags, async () => definition));
  addRunFlags(program);
  program
    .command('crds')
    .description("print the provider's CustomResourceDefinitions")
    .option('--kinds <glob...>', 'only these kinds, as <plural>.<group>; the configs always come too')
    .addOption(outputOption('yaml', 'json'))
    .action(({ kinds, output }: { kinds?: string[]; output: Format }) => printCrds(crdsOf(definition, kinds), output));
  return program;
}

export function runProgram(definition: Definition, args: readonly string[]): Promise<void> {
  return execute(programOf(definition), args);
}
