import { join } from 'node:path';
import { API_VERSION, PROVIDER_NAME } from '../../src/provider/api.js';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';
import {
  startControlPlane,
  startEmulator,
  type ConformanceOptions,
  type ControlPlane,
} from '../../src/testing/index.js';
import { messageOf, onPath, run } from '../../src/testing/programs/index.js';
import { defaultConfig } from '../../src/testing/sandbox/index.js';
import { COMMAND } from '../../src/testing/sandbox/provider-process.js';
import { AZURE_KINDS, azureSubject } from '../conformance/suite/azure.js';
import { eventually } from '../support/eventually.js';
import { startRegistry } from './registry.js';
import { relayToPods } from './relay.js';

const CROSSPLANE = ['crossplane', '--repo=https://charts.crossplane.io/stable', '--version=~2.4.0'];
const IN_SYSTEM = '--namespace=crossplane-system';
const POD_LABELS = { app: PROVIDER_NAME };
const PODS = `--selector=app=${PROVIDER_NAME}`;
const PATIENCE = '--timeout=10m';

/** The Azure provider as its users have it: a package that Crossplane has installed. Its Azure is the emulator. */
export async function installInKind() {
  const missing = ['kind', 'kubectl', 'docker', 'helm', 'skopeo'].filter((name) => !onPath(name, process.env));
  if (missing.length > 0) throw new Error(`This test needs ${missing.join(', ')} on PATH.`);
  process.env.ARMATURE_USE_KIND = '1';

  const cleanups: (() => Promise<void>)[] = [];
  const defer = (cleanup: () => Promise<void>) => void cleanups.push(cleanup);
  async function stop() {
    const cleanup = cleanups.pop();
    if (cleanup) await cleanup().finally(stop);
  }

  const cluster = await startControlPlane();
  defer(cluster.stop);
  try {
    return { options: await install(cluster, defer), diagnose: () => diagnose(cluster), stop };
  } catch (cause) {
    const report = await diagnose(cluster);
    await stop().catch(() => {});
    throw new Error(`${messageOf(cause)}\n\n${report}`, { cause });
  }
}

async function install(cluster: ControlPlane, defer: Parameters<typeof startRegistry>[1]): Promise<ConformanceOptions> {
  const { kubeconfig, kubectl } = cluster;
  const env = process.env;
  const { folder, remove } = await createWorkspace('kind');
  defer(remove);

  const flags = [`--kubeconfig=${kubeconfig}`, IN_SYSTEM, '--create-namespace', '--wait', PATIENCE];
  await run('helm', ['install', 'crossplane', ...CROSSPLANE, ...flags], { env });

  const nodes = await kubectl(['get', 'nodes', '--output=jsonpath={.items[*].metadata.name}']);
  const registry = await startRegistry(nodes.split(' '), defer);
  const image = `armature/${PROVIDER_NAME}:test`;
  // Crossplane reads a package's amd64 image, whatever the nodes run.
  const architectures = process.arch === 'arm64' ? ['amd64', 'arm64'] : ['amd64'];
  const destinations = [`--out=${join(folder, 'provider.xpkg')}`, `--push=${registry.outside}/${image}`];
  const contents = ['--arch', ...architectures, '--kinds', ...AZURE_KINDS];
  await run(process.execPath, [COMMAND, 'package', ...destinations, ...contents], { env });

  const azure = await startEmulator({ throttle: false });
  defer(() => azure.close());
  const relay = await relayToPods(azure.url, registry.gateway, folder);
  defer(relay.stop);

  await cluster.apply(...providerObjects(`${registry.inside}/${image}`, relay.sidecar));
  await kubectl(['wait', `provider.pkg.crossplane.io/${PROVIDER_NAME}`, '--for=condition=Healthy', PATIENCE]);
  // A healthy provider's kinds may still be waiting for their activation.
  await eventually(() => kubectl(['get', 'resourcegroups,storageaccounts,clusterproviderconfigs']), 300_000);
  await cluster.apply(...defaultConfig(azure, API_VERSION));

  async function restartProvider() {
    const deleted = await kubectl(['delete', 'pods', IN_SYSTEM, PODS, '--output=name', PATIENCE]);
    if (!deleted.includes('pod/')) throw new Error('The provider has no pod to restart.');
  }
  return { kubeconfig, ...azureSubject(azure), restartProvider, timeoutSeconds: 300 };
}

function providerObjects(reference: string, sidecar: object) {
  const metadata = { name: PROVIDER_NAME };
  const template = { metadata: { labels: POD_LABELS }, spec: { containers: [{ name: 'package-runtime' }, sidecar] } };
  return [
    {
      apiVersion: 'pkg.crossplane.io/v1beta1',
      kind: 'DeploymentRuntimeConfig',
      metadata,
      spec: { deploymentTemplate: { spec: { selector: {}, template } } },
    },
    {
      apiVersion: 'pkg.crossplane.io/v1',
      kind: 'Provider',
      metadata,
      spec: { package: reference, runtimeConfigRef: metadata },
    },
  ];
}

/** What a person would look at, if the cluster were not about to go. */
async function diagnose({ kubectl }: ControlPlane) {
  const commands = [
    ['describe', 'providers.pkg.crossplane.io'],
    ['describe', 'pods', IN_SYSTEM],
    ['logs', IN_SYSTEM, PODS, '--all-containers', '--tail=200'],
  ];
  const reports = commands.map(async (args) => `$ kubectl ${args.join(' ')}\n${await kubectl(args).catch(messageOf)}`);
  return (await Promise.all(reports)).join('\n');
}
