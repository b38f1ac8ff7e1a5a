import type { Command } from 'commander';
import { durationOption } from '../runtime/library/command/arguments.js';
import { addRunFlags, type RunFlags } from '../runtime/library/command/flags.js';
import { serve } from '../runtime/library/command/serve.js';
import { catalogOption, openCatalog } from './flags.js';

interface Flags extends RunFlags {
  readonly catalog?: string;
  readonly unansweredCreateWait: number;
}

export function addRun(program: Command): void {
  const command = program.command('run').description('run the provider').action(run);
  addRunFlags(command);
  command
    .addOption(catalogOption())
    .addOption(
      durationOption('--unanswered-create-wait', 'how long deletion waits for a create that got no answer', '15m'),
    );
}

function run(flags: Flags): Promise<void> {
  return serve(flags, async () => {
    const { Provider } = await import('../runtime/library/provider.js');
    const { azureProvider } = await import('../provider/provider.js');
    const catalog = openCatalog(flags.catalog);
    return Provider.definitionOf(azureProvider({ catalog, unansweredCreateMs: flags.unansweredCreateWait }));
  });
}
