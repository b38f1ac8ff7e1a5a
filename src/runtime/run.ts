import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Logger } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { KubeClient } from '../kube/client.js';
import { loadKubeConfig } from '../kube/transport/config.js';
import { CrdGate } from '../kube/watch/crd-gate.js';
import { serveEndpoints } from '../kube/endpoints.js';
import { EventRecorder } from '../kube/events.js';
import { runAsLeader } from '../kube/leader/leader.js';
import type { ChangeLogService } from './change-log/change-log.js';
import { runControllers, type ControllerSettings, type RunnableProvider } from './controllers.js';
import { Metrics } from './managed/metrics.js';

export interface RunOptions extends ControllerSettings {
  /** A path. Without it, `$KUBECONFIG`, and then the pod's service account. */
  readonly kubeconfig?: string | undefined;
  /** Where the Lease is kept. Without it there is no election. */
  readonly leaseNamespace?: string | undefined;
  /** Where Crossplane's change-log service listens, if it is to be told of writes. */
  readonly changeLogSocket?: string | undefined;
  readonly metricsAddress: string;
  readonly healthAddress: string;
  readonly log: Logger;
  readonly signal: AbortSignal;
}

/** Runs a provider until `signal` aborts. Rejects if it cannot start, or if it loses the lease. */
export async function runProvider(provider: RunnableProvider, options: RunOptions): Promise<void> {
  const { log, signal, leaseNamespace } = options;
  const kube = await KubeClient.connect(loadKubeConfig(options.kubeconfig), { userAgent: provider.name });
  const gate = new CrdGate(kube, { log });
  const events = new EventRecorder(kube, { log });
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  for (const metric of provider.metrics ?? []) registry.registerMetric(metric);
  const changeLog = await openChangeLog(provider, options);
  const services = { kube, gate, events, changeLog, log, metrics: new Metrics(registry) };

  // A replica that stands by, or waits for its CRDs, is ready too: otherwise a rolling update could never finish.
  let reachedCluster = false;
  void gate.synced.then(() => (reachedCluster = true));
  const endpoints = await serveEndpoints({ ...options, registry, ready: () => reachedCluster && !signal.aborted });
  log.info({ metrics: endpoints.metricsUrl, health: endpoints.healthUrl }, 'Started');

  const lead = async (term: AbortSignal): Promise<void> => {
    await runControllers(provider, options, services, term);
    await Promise.all([events.flush(), changeLog?.flush()]);
  };
  const stopped = new AbortController();
  const watchingCrds = gate.run(stopped.signal);
  try {
    if (leaseNamespace === undefined) await lead(signal);
    else {
      const lease = { namespace: leaseNamespace, name: `crossplane-leader-election-${provider.name}` };
      await runAsLeader(kube, { ...lease, identity: `${hostname()}_${randomUUID()}`, log, signal }, lead);
    }
  } finally {
    stopped.abort();
    await Promise.all([watchingCrds, endpoints.close()]);
    await kube.close();
  }
  log.info('Stopped');
}

async function openChangeLog({ name }: RunnableProvider, options: RunOptions): Promise<ChangeLogService | undefined> {
  const { changeLogSocket: socketPath, log } = options;
  if (socketPath === undefined) return undefined;
  const { ChangeLogService } = await import('./change-log/change-log.js');
  return new ChangeLogService({ socketPath, provider: name, log });
}
