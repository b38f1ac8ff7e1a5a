import type { Command } from 'commander';
import { edit, withEditOptions, type EditFlags } from './edit-flags.js';

export function addRename(program: Command): void {
  const command = program
    .command('rename')
    .description('give an entry of an App another name, and keep its resources')
    .argument('<name>', "the entry's name")
    .argument('<new-name>', 'its new one');
  withEditOptions(command).action((name: string, newName: string, flags: EditFlags) =>
    edit(flags, ({ rename }, session) => rename(name, newName, session)),
  );
}
