import type { Command } from 'commander';
import { printableJson } from '../json/printable.js';
import { outputOption } from '../runtime/library/command/arguments.js';
import { catalogOption, filesArgument, openCatalog } from './flags.js';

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
  const { readManifests } = await import('../manifests/read.js');
  const { expandApps } = await import('../compose/expand.js');
  const { formatText, validate } = await import('../manifests/validate/validate.js');
  const report = await validate(expandApps(readManifests(paths)), openCatalog(flags.catalog));
  process.exitCode = report.valid ? 0 : 1;
  process.stdout.write(flags.output === 'json' ? printableJson(report) : formatText(report));
}
