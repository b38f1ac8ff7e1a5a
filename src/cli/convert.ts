import type { Command } from 'commander';
import { outputOption } from '../runtime/library/command/arguments.js';
import { catalogOption, filesArgument, namespaceOption, openCatalog } from './flags.js';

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
  const { formatObjects } = await import('../json/yaml.js');
  const { convertFiles } = await import('../tools/convert/files.js');
  const { objects, report, complete } = await convertFiles(paths, openCatalog(catalog), namespace);
  process.exitCode = complete ? 0 : 1;
  process.stderr.write(report);
  process.stdout.write(formatObjects(objects, output));
}
