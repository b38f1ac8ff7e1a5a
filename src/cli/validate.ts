import { Option, type Command } from 'commander';
import { catalogOption, openCatalog } from './catalog.js';

interface Flags {
  readonly catalog?: string;
  readonly output: 'text' | 'json';
}

export function addValidate(program: Command): void {
  program
    .command('validate')
    .description('check manifests, with no cluster and no Azure')
    .argument('<file...>', 'YAML or JSON files, directories of them, or - for standard input')
    .addOption(catalogOption())
    .addOption(new Option('-o, --output <format>', 'the format').choices(['text', 'json']).default('text'))
    .action(validateFiles);
}

async function validateFiles(paths: readonly string[], flags: Flags): Promise<void> {
  const [{ readManifests }, { expandApps }, { validate }, { formatJson, formatText }] = await Promise.all([
    import('../manifests/read.js'),
    import('../compose/expand.js'),
    import('../validate/validate.js'),
    import('../validate/format.js'),
  ]);
  const files = expandApps(readManifests(paths, () => process.stdin));
  const report = await validate(files, openCatalog(flags.catalog));
  process.exitCode = report.valid ? 0 : 1;
  // A reader that has seen enough, as `head` has, must not turn a failure into a success.
  process.stdout.prependListener('error', () => report.valid || process.exit(1));
  process.stdout.write(flags.output === 'json' ? formatJson(report) : formatText(report));
}
