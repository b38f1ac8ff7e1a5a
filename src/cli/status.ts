import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Where } from '../status/read.js';
import { catalogOption, openCatalog } from './catalog.js';

interface Flags extends Where {
  readonly unhealthy?: boolean;
  readonly catalog?: string;
  readonly output: 'text' | 'json';
}

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('show the tree of managed resources, with why any is not ready and what it waits for')
    .option('-n, --namespace <name>', "where to look; else the context's namespace", namespaceName)
    .option('-A, --all-namespaces', 'look in every namespace')
    .option('--unhealthy', 'show only what is not ready or not synced, and what that sits under')
    .option('--kubeconfig <path>', "the cluster; else $KUBECONFIG, else ~/.kube/config, else the pod's service account")
    .option('--context <name>', "the kubeconfig's context; else its current one")
    .addOption(catalogOption())
    .addOption(new Option('-o, --output <format>', 'the format').choices(['text', 'json']).default('text'))
    .action(printStatus);
}

function namespaceName(text: string): string {
  if (/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(text)) return text;
  throw new InvalidArgumentError('Expected up to 63 lower-case letters, digits and hyphens.');
}

async function printStatus(flags: Flags): Promise<void> {
  const catalog = openCatalog(flags.catalog);
  const [{ readCluster, describeForbidden }, { toReport }, { formatJson, formatText }] = await Promise.all([
    import('../status/read.js'),
    import('../status/report.js'),
    import('../status/format.js'),
  ]);
  const listing = await readCluster(flags);
  const report = toReport(listing, catalog, flags.unhealthy === true);
  process.stdout.write(flags.output === 'json' ? formatJson(report) : formatText(report));
  if (listing.forbidden.length === 0) return;
  // Not thrown: that would end the process before a long tree has got through a pipe.
  console.error(`armature: this is not everything: ${describeForbidden(listing)}`);
  process.exitCode = 1;
}
