import type { Command } from 'commander';
import { printableJson } from '../json/printable.js';
import { catalogOption, openCatalog } from './catalog.js';
import { filesArgument, outputOption } from './flags.js';

interface Flags {
  readonly catalog?: string;
  readonly output: 'text' | 'json';
}

export function addValidate(program: Command): void {
  program
    .command('validate')
    .description('check manifests, with no cluster and no Azure')
    .addArgument(filesArgument())
    .addOption(catalogOption())
    .addOption(outputOption('text', 'json'))
    .action(validateFiles);
}

async function validateFiles(paths: readonly string[], flags: Flags): Promise<void> {
  const [{ readManifests }, { expandApps }, { validate }, { formatText }] = await Promise.all([
    import('../manifests/read.js'),
    import('../compose/expand.js'),
    import('../manifests/validate/validate.js'),
    import('../manifests/validate/format.js'),
  ]);
  const files = expandApps(readManifests(paths, () => process.stdin));
  const report = await validate(files, openCatalog(flags.catalog));
  process.exitCode = report.valid ? 0 : 1;
  process.stdout.write(flags.output === 'json' ? printableJson(report) : formatText(report));
}
