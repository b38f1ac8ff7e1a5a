import { readFileSync } from 'node:fs';
import type { Definition } from '../definition.js';
import type { RunFlags } from './flags.js';
import { untilSignalled } from './signals.js';

const POLL_JITTER = 0.05;

/** Runs a provider until a signal ends it. Signals are caught before anything slow is loaded. */
export async function serve(flags: RunFlags, load: () => Promise<Definition>): Promise<void> {
  const signal = untilSignalled();
  const { toRunnable } = await import('../runnable.js');
  const { createLog } = await import('./log.js');
  const { runProvider } = await import('../../run.js');
  await runProvider(toRunnable(await load()), {
    kubeconfig: flags.kubeconfig,
    leaseNamespace: flags.leaderElection ? (flags.leaderElectionNamespace ?? podNamespace()) : undefined,
    pollMs: flags.poll,
    minPollMs: flags.minPoll,
    pollJitter: POLL_JITTER,
    timeoutMs: flags.timeout,
    maxReconcileRate: flags.maxReconcileRate,
    managementPolicies: flags.enableManagementPolicies,
    trustNamespacedConfigs: flags.trustNamespacedConfigs,
    changeLogSocket: flags.enableChangelogs ? flags.changelogsSocketPath : undefined,
    metricsAddress: flags.metricsBindAddress,
    healthAddress: flags.healthProbeBindAddr,
    log: createLog(flags),
    signal,
  });
}

function podNamespace(): string {
  try {
    return readFileSync('/var/run/secrets/kubernetes.io/serviceaccount/namespace', 'utf8').trim();
  } catch {
    throw new Error('outside a pod, --leader-election needs --leader-election-namespace');
  }
}
