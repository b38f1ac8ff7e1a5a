import { InvalidArgumentError, Option, type Command } from 'commander';
import type { JsonObject } from '../json/value.js';
import { addAzureFlags, type AzureFlags } from './azure-flags.js';
import { catalogOption, openCatalog } from './catalog.js';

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
    .option('-n, --namespace <name>', 'the namespace of the objects', toNamespace)
    .option('--provider-config <[kind/]name>', 'their ClusterProviderConfig, or ProviderConfig/<name>', toConfigRef)
    .option('--kinds <glob...>', "these kinds, as <plural>.<group>, in place of the default ones; '*' for all")
    .addOption(catalogOption())
    .addOption(new Option('-o, --output <format>', 'the format').choices(['yaml', 'json']).default('yaml'));
  addAzureFlags(command).action(importResources);
}

function toNamespace(text: string): string {
  if (/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(text)) return text;
  throw new InvalidArgumentError('Use at most 63 lower-case letters, digits and inner hyphens.');
}

function toConfigRef(text: string): JsonObject {
  const [, kind = 'ClusterProviderConfig', name] =
    /^(?:((?:Cluster)?ProviderConfig)\/)?([a-z\d][a-z\d.-]*)$/.exec(text) ?? [];
  if (name) return { kind, name };
  throw new InvalidArgumentError('Give the name of a ClusterProviderConfig, or ProviderConfig/<name>.');
}

async function importResources(given: readonly string[], flags: Flags): Promise<void> {
  const [{ formatObjects }, { signIn }, importing] = await Promise.all([
    import('../convert/files.js'),
    import('../provider/sign-in.js'),
    import('../import/index.js'),
  ]);
  const { manage, namespace, providerConfig: providerConfigRef } = flags;
  const catalog = openCatalog(flags.catalog);
  const kinds = importing.chooseKinds(catalog, flags.kinds);
  const roots = importing.toRoots(given);
  const source = await signIn(flags);

  const progress = importing.showProgress(process.stderr);
  const findings = await importing.survey(roots, source, catalog, progress.update).finally(progress.clear);
  const manifests = importing.toManifests(findings.found, { catalog, kinds, manage, namespace, providerConfigRef });
  const isComplete = findings.unread.length === 0;
  process.exitCode = isComplete ? 0 : 1;
  // A reader that has seen enough, as `head` has, must not turn a failure into a success.
  process.stdout.prependListener('error', () => isComplete || process.exit(1));
  process.stdout.write(formatObjects(manifests.objects, flags.output));
  process.stderr.write(importing.formatReport(findings, manifests));
}
