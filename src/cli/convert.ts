import { Option, type Command } from 'commander';
import { catalogOption, openCatalog } from './catalog.js';

interface Flags {
  readonly catalog?: string;
  readonly namespace?: string;
  readonly output: 'yaml' | 'json';
}

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description('turn manifests of Azure Service Operator v2 into ones that adopt the same resources')
    .argument('<file...>', 'YAML or JSON files, directories of them, or - for standard input')
    .option('-n, --namespace <name>', 'the namespace of the ASO objects that name none')
    .addOption(catalogOption())
    .addOption(new Option('-o, --output <format>', 'the format').choices(['yaml', 'json']).default('yaml'))
    .action(convert);
}

async function convert(paths: readonly string[], { catalog, namespace, output }: Flags): Promise<void> {
  const [{ readManifests }, { convertFiles, formatObjects }] = await Promise.all([
    import('../manifests/read.js'),
    import('../convert/files.js'),
  ]);
  const files = readManifests(paths, () => process.stdin);
  const { objects, report, complete } = await convertFiles(files, openCatalog(catalog), namespace);
  process.exitCode = complete ? 0 : 1;
  process.stderr.write(report);
  // A reader that has seen enough, as `head` has, must not turn a failure into a success.
  process.stdout.prependListener('error', () => complete || process.exit(1));
  process.stdout.write(formatObjects(objects, output));
}
