import type { Command } from 'commander';
import { catalogOption, openCatalog } from './catalog.js';
import { filesArgument, namespaceOption, outputOption } from './flags.js';

interface Flags {
  readonly catalog?: string;
  readonly namespace?: string;
  readonly output: 'yaml' | 'json';
}

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description('turn manifests of Azure Service Operator v2 into ones that adopt the same resources')
    .addArgument(filesArgument())
    .addOption(namespaceOption('the namespace of the ASO objects that name none'))
    .addOption(catalogOption())
    .addOption(outputOption('yaml', 'json'))
    .action(convert);
}

async function convert(paths: readonly string[], { catalog, namespace, output }: Flags): Promise<void> {
  const [{ readManifests }, { formatObjects }, { convertFiles }] = await Promise.all([
    import('../manifests/read.js'),
    import('../manifests/write.js'),
    import('../tools/convert/files.js'),
  ]);
  const files = readManifests(paths, () => process.stdin);
  const { objects, report, complete } = await convertFiles(files, openCatalog(catalog), namespace);
  process.exitCode = complete ? 0 : 1;
  process.stderr.write(report);
  process.stdout.write(formatObjects(objects, output));
}
