import { InvalidArgumentError, type Command } from 'commander';
import type { JsonObject } from '../json/value.js';
import { addAzureFlags, type AzureFlags } from './azure-flags.js';
import { catalogOption, openCatalog } from './catalog.js';
import { namespaceOption, outputOption } from './flags.js';

interface Flags extends AzureFlags {
  readonly manage?: boolean;
  readonly namespace?: string;
  readonly providerConfig?: JsonObject;
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly output: 'yaml' | 'json';
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('write manifests for resources that exist in Azure')
    .argument('<id...>', 'the ARM IDs of resources, resource groups or subscriptions')
    .option('--manage', 'let the objects update and delete their resources, and not only observe them')
    .addOption(namespaceOption('the namespace of the objects'))
    .option('--provider-config <[kind/]name>', 'their ClusterProviderConfig, or ProviderConfig/<name>', toConfigRef)
    .option('--kinds <glob...>', "these kinds, as <plural>.<group>, in place of the default ones; '*' for all")
    .addOption(catalogOption())
    .addOption(outputOption('yaml', 'json'));
  addAzureFlags(command).action(importResources);
}

function toConfigRef(text: string): JsonObject {
  const [, kind = 'ClusterProviderConfig', name] =
    /^(?:((?:Cluster)?ProviderConfig)\/)?([a-z\d][a-z\d.-]*)$/.exec(text) ?? [];
  if (name) return { kind, name };
  throw new InvalidArgumentError('Give the name of a ClusterProviderConfig, or ProviderConfig/<name>.');
}

async function importResources(given: readonly string[], flags: Flags): Promise<void> {
  const [{ formatObjects }, { signIn }, importing] = await Promise.all([
    import('../manifests/write.js'),
    import('../provider/sign-in.js'),
    import('../tools/import/index.js'),
  ]);
  const { manage, namespace, providerConfig: providerConfigRef } = flags;
  const catalog = openCatalog(flags.catalog);
  const kinds = importing.chooseKinds(catalog, flags.kinds);
  const roots = importing.toRoots(given);
  const source = await signIn(flags);

  const progress = importing.showProgress(process.stderr);
  const findings = await importing.survey(roots, source, catalog, progress.update).finally(progress.clear);
  const manifests = importing.toManifests(findings.found, { catalog, kinds, manage, namespace, providerConfigRef });
  process.exitCode = findings.unread.length === 0 ? 0 : 1;
  process.stdout.write(formatObjects(manifests.objects, flags.output));
  process.stderr.write(importing.formatReport(findings, manifests));
}
