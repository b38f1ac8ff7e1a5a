import type { Command } from 'commander';
import { outputOption } from '../runtime/library/command/arguments.js';
import { filesArgument, namespaceOption } from './flags.js';

interface Flags {
  readonly namespace?: string;
  readonly output: 'yaml' | 'json';
}

export function addMigrate(program: Command): void {
  program
    .command('migrate')
    .description('turn manifests of provider-upjet-azure into ones that adopt the same resources')
    .addArgument(filesArgument())
    .addOption(namespaceOption('the namespace of the objects that name none, as no cluster-scoped one does'))
    .addOption(outputOption('yaml', 'json'))
    .action(migrate);
}

async function migrate(paths: readonly string[], { namespace, output }: Flags): Promise<void> {
  const { readManifests } = await import('../manifests/read.js');
  const { migrateManifests } = await import('../tools/migrate/manifests/files.js');
  const { text, report, complete } = await migrateManifests(readManifests(paths), output, namespace);
  process.exitCode = complete ? 0 : 1;
  process.stderr.write(report);
  process.stdout.write(text);
}
