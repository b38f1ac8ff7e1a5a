import { readFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { addSwitch, count, durationOption } from './arguments.js';
import { catalogOption, openCatalog } from './catalog.js';
import { untilSignalled } from './signals.js';

interface Flags {
  readonly kubeconfig?: string;
  readonly catalog?: string;
  readonly debug: boolean;
  readonly poll: number;
  readonly minPoll: number;
  readonly timeout: number;
  readonly unansweredCreateWait: number;
  readonly maxReconcileRate: number;
  readonly leaderElection: boolean;
  readonly leaderElectionNamespace?: string;
  readonly enableManagementPolicies: boolean;
  readonly enableChangelogs: boolean;
  readonly trustNamespacedConfigs: boolean;
  readonly metricsBindAddress: string;
  readonly healthProbeBindAddr: string;
}

/** Other providers take these, so a DeploymentRuntimeConfig may pass them. Nothing here needs them. */
const WITHOUT_EFFECT = [
  '-s, --sync',
  '--poll-state-metric',
  '--changelogs-socket-path',
  '--webhook-port',
  '--certs-dir',
];

const POLL_JITTER = 0.05;

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run the provider')
    .option('--kubeconfig <path>', "the cluster; else $KUBECONFIG, else the pod's service account")
    .addOption(catalogOption())
    .addOption(durationOption('--poll', 'how often each resource is checked for drift', '10m'))
    .addOption(durationOption('--min-poll', 'the shortest interval that crossplane.io/poll-interval may ask for', '1s'))
    .addOption(durationOption('--timeout', 'the limit on all calls to Azure in one pass', '3m'))
    .addOption(
      durationOption('--unanswered-create-wait', 'how long deletion waits for a create that got no answer', '15m'),
    )
    .option('--max-reconcile-rate <number>', 'passes per second', count, 100)
    .addOption(address('--metrics-bind-address', '/metrics', ':8080').env('METRICS_BIND_ADDRESS'))
    .addOption(address('--health-probe-bind-addr', '/healthz and /readyz', ':8081').env('HEALTH_PROBE_BIND_ADDRESS'))
    .addOption(
      new Option('--leader-election-namespace <name>', "where the Lease is; else the pod's").env('POD_NAMESPACE'),
    )
    .action(run);
  addSwitch(
    command,
    '-l, --leader-election',
    'let one replica work while the others stand by',
    false,
    'LEADER_ELECTION',
  );
  addSwitch(
    command,
    '--enable-management-policies',
    'honour spec.managementPolicies',
    true,
    'ENABLE_MANAGEMENT_POLICIES',
  );
  addSwitch(
    command,
    '--trust-namespaced-configs',
    "let a ProviderConfig use the pod's identity, files and network",
    false,
  );
  addSwitch(command, '-d, --debug', 'log every pass', false);
  addSwitch(command, '--enable-changelogs', '', false, 'ENABLE_CHANGE_LOGS').hideHelp();
  addSwitch(command, '--enable-secret-cache', '', false).hideHelp();
  for (const flags of WITHOUT_EFFECT) command.addOption(new Option(`${flags} <value>`).hideHelp());
}

function address(flag: string, serves: string, fallback: string): Option {
  return new Option(`${flag} <address>`, `where to serve ${serves}; 0 for nowhere`).default(fallback);
}

async function run(flags: Flags): Promise<void> {
  if (flags.enableChangelogs) throw new Error('change logs are not supported; turn --enable-changelogs off');
  const signal = untilSignalled();
  const [{ pino }, { azureProvider }, { runProvider }] = await Promise.all([
    import('pino'),
    import('../provider/provider.js'),
    import('../runtime/run.js'),
  ]);
  const formatters = { level: (level: string) => ({ level }) };
  const level = flags.debug ? 'debug' : 'info';
  await runProvider(
    azureProvider({ catalog: openCatalog(flags.catalog), unansweredCreateMs: flags.unansweredCreateWait }),
    {
      kubeconfig: flags.kubeconfig,
      leaseNamespace: flags.leaderElection ? (flags.leaderElectionNamespace ?? podNamespace()) : undefined,
      pollMs: flags.poll,
      minPollMs: flags.minPoll,
      pollJitter: POLL_JITTER,
      timeoutMs: flags.timeout,
      maxReconcileRate: flags.maxReconcileRate,
      managementPolicies: flags.enableManagementPolicies,
      trustNamespacedConfigs: flags.trustNamespacedConfigs,
      metricsAddress: flags.metricsBindAddress,
      healthAddress: flags.healthProbeBindAddr,
      log: pino({ level, formatters, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr),
      signal,
    },
  );
}

function podNamespace(): string {
  try {
    return readFileSync('/var/run/secrets/kubernetes.io/serviceaccount/namespace', 'utf8').trim();
  } catch {
    throw new Error('outside a pod, --leader-election needs --leader-election-namespace');
  }
}
