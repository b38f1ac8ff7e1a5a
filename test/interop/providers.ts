/** Two providers of the same API, each with a cluster and a queue service of its own. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { startQueueServer, type QueueServer } from '../../examples/providers/queues/src/server.js';
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import { startControlPlane, type ConformanceOptions, type ControlPlane } from '../../src/testing/index.js';
import { startSandbox } from '../../src/testing/sandbox/index.js';
import { providerRights } from '../../src/testing/sandbox/rights.js';
import { linkedExample } from '../runtime/library/support.js';
import { buildGoProvider, GO_MODULE } from './go.js';

export const apiVersion = 'queues.example.org/v1alpha1';
const SYSTEM = 'crossplane-system';

export interface QueueProvider {
  readonly server: QueueServer;
  readonly options: ConformanceOptions;
  readonly stop: () => Promise<void>;
}

export async function startGoProvider(): Promise<QueueProvider> {
  const program = await buildGoProvider();
  const folder = join(GO_MODULE, 'crds');
  const crds = readdirSync(folder).map((file) => parse(readFileSync(join(folder, file), 'utf8')));
  const cluster = await startControlPlane({ crds });
  const rules = providerRights(crds.map(({ spec }) => ({ apiVersion, ...spec.names })));
  const kubeconfig = await cluster.kubeconfigFor({ namespace: SYSTEM, name: 'provider-queues', rules });

  const start = () => startDaemon(program, [`--kubeconfig=${kubeconfig}`], dirname(kubeconfig));
  let provider = start();
  return configure(cluster, {
    restart: () => provider.stop('SIGTERM').then(() => void (provider = start())),
    stop: () => provider.stop().then(cluster.stop),
  });
}

export async function startArmatureProvider(): Promise<QueueProvider> {
  const sandbox = await startSandbox({ program: linkedExample('queues').program });
  let { provider } = sandbox;
  return configure(sandbox.cluster, {
    restart: () => provider.stop('SIGTERM').then(() => void (provider = sandbox.startProvider())),
    stop: sandbox.stop,
  });
}

export const queue = (name: string, forProvider: object) => ({
  apiVersion,
  kind: 'Queue',
  metadata: { name },
  spec: { forProvider: { region: 'eu', retentionDays: 3, ...forProvider } },
});

async function configure(cluster: ControlPlane, { restart, stop }: Record<'restart' | 'stop', () => Promise<void>>) {
  const server = await startQueueServer();
  const { queues, credentials } = server;
  const secret = { namespace: SYSTEM, name: 'queues' };
  await cluster.apply(
    { apiVersion: 'v1', kind: 'Secret', metadata: secret, stringData: { json: JSON.stringify(credentials) } },
    {
      apiVersion,
      kind: 'ClusterProviderConfig',
      metadata: { name: 'default' },
      spec: { credentials: { source: 'Secret', secretRef: { ...secret, key: 'json' } } },
    },
  );

  const options: ConformanceOptions = {
    kubeconfig: cluster.kubeconfig,
    manifests: (name) => [
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'password' }, stringData: { value: 'open sesame' } },
      queue('failed', { description: `dead letters of ${name}` }),
      queue('orders', {
        description: name,
        passwordSecretRef: { name: 'password', key: 'value' },
        deadLetterQueueIdRef: { name: 'failed' },
      }),
    ],
    update: { retentionDays: 14 },
    probe: {
      list: (name) =>
        [...queues.values()]
          .filter(({ description }) => description === name)
          .map(({ id, url, accessKey, ...fields }) => ({
            externalName: id,
            fields,
            connectionDetails: { url, accessKey },
          })),
      create(name) {
        const id = `q-${name}`;
        const url = `${credentials.endpoint}/queues/${id}`;
        queues.set(id, { id, url, accessKey: 'unknown', region: 'eu', retentionDays: 3, description: name });
      },
      update: ({ externalName }, fields) => Object.assign(queues.get(externalName)!, fields),
      remove: ({ externalName }) => queues.delete(externalName),
    },
    restartProvider: restart,
  };
  return { server, options, stop: () => stop().then(() => server.close()) };
}
