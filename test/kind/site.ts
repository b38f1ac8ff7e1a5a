import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import type { Defer } from '../../src/testing/control-plane/parts.js';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';
import { startControlPlane, startEmulator } from '../../src/testing/index.js';
import { CROSSPLANE_VERSION } from '../../src/testing/programs/crossplane.js';
import { onPath, run } from '../../src/testing/programs/index.js';
import { CORE_FLAGS, FEDERATED_TOKEN, SYSTEM, type Site } from '../crossplane/stage.js';
import { eventually } from '../support/eventually.js';
import { startRegistry } from './registry.js';
import { relayToPods } from './relay.js';

const CHART = ['crossplane', '--repo=https://charts.crossplane.io/stable', `--version=${CROSSPLANE_VERSION}`];
const PROVIDER_PODS = '--selector=pkg.crossplane.io/provider=provider-armature';
const RUNS = '--output=jsonpath={range .items[*]}{.metadata.uid} {.status.containerStatuses[*].restartCount} {end}';

/** Crossplane from its Helm chart, in kind, with real pods on the default base. Its Azure is the emulator. */
export async function startKindSite(defer: Defer): Promise<Site> {
  const missing = ['kind', 'kubectl', 'docker', 'helm', 'skopeo'].filter((name) => !onPath(name, process.env));
  if (missing.length > 0) throw new Error(`This test needs ${missing.join(', ')} on PATH.`);
  process.env.ARMATURE_USE_KIND = '1';

  const cluster = await startControlPlane();
  defer(cluster.stop);
  const { kubeconfig, kubectl } = cluster;
  const { folder, remove } = await createWorkspace('kind');
  defer(remove);

  const flags = [`--kubeconfig=${kubeconfig}`, SYSTEM, '--create-namespace', '--wait', '--timeout=10m'];
  const values = ['--set-json=provider.defaultActivations=[]', `--set-json=args=${JSON.stringify(CORE_FLAGS)}`];
  await run('helm', ['install', 'crossplane', ...CHART, ...flags, ...values], { env: process.env });

  const nodes = await kubectl(['get', 'nodes', '--output=jsonpath={.items[*].metadata.name}']);
  const { host, gateway } = await startRegistry(nodes.split(' '), defer);
  mkdirSync(join(folder, '.config/containers'), { recursive: true });
  const forSkopeo = `[[registry]]\nlocation = "${host}"\ninsecure = true\n`;
  writeFileSync(join(folder, '.config/containers/registries.conf'), forSkopeo);

  const azure = await startEmulator({ throttle: false });
  defer(() => azure.close());
  const relay = await relayToPods(azure.url, gateway, folder);
  defer(relay.stop);
  const name = 'azure-identity-token';
  await kubectl(['create', 'secret', 'generic', name, SYSTEM, `--from-literal=${name}=${FEDERATED_TOKEN}`]);

  return {
    cluster,
    azure,
    folder,
    registry: host,
    baseFlags: '',
    adaptPod(spec) {
      spec.volumes = [{ name, secret: { secretName: name } }];
      spec.containers[0].volumeMounts = [{ name, mountPath: '/var/run/secrets/azure/tokens' }];
      spec.containers.push(relay.sidecar);
    },
    providerPods: () => kubectl(['get', 'pods', SYSTEM, PROVIDER_PODS, RUNS]),
    reachFunction(service) {
      const args = [`--kubeconfig=${kubeconfig}`, 'port-forward', SYSTEM, `service/${service}`, ':9443'];
      const forward = startDaemon(cluster.kubectlPath, args, folder);
      defer(() => forward.stop());
      return eventually(() => Number(/127\.0\.0\.1:(\d+)/.exec(forward.lastLogLines())![1]));
    },
    logs: () => kubectl(['logs', SYSTEM, '--selector=!none', '--all-containers', '--prefix', '--tail=20']),
  };
}
