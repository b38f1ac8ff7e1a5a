import { KubeClient } from '../../kube/client.js';
import { loadKubeConfig } from '../../kube/transport/config.js';
import type { ControlPlane } from '../control-plane/index.js';
import { startParts } from '../control-plane/parts.js';
import { createWorkspace } from '../control-plane/workspace.js';
import { startCore, type CoreOptions } from './core.js';
import { Kubelet } from './kubelet.js';
import { SYSTEM_NAMESPACE } from './namespace.js';
import { Network } from './network.js';
import { startRegistry } from './registry.js';
import { startServiceProxy, type ServiceProxy } from './services.js';

export interface CrossplaneOptions extends Omit<CoreOptions, 'proxyPort'> {
  /** The ports of this machine's loopback that pods may reach, besides the API server's and the registry's. */
  readonly ports: readonly number[];
  /** What a pod that asks for Azure's workload identity finds in its token file. */
  readonly federatedToken: string;
}

/** Crossplane itself, a registry for its packages, and a kubelet for their Deployments. */
export interface Crossplane {
  /** The host with which the registry's references begin. */
  readonly registry: string;
  /** The folder that has a log for each pod. */
  readonly logs: string;
  /** The paths of the logs of the running pods that have these labels. */
  readonly logsOf: (labels: Readonly<Record<string, string>>) => string[];
  readonly socketOf: ServiceProxy['socketOf'];
  readonly stop: () => Promise<void>;
}

/** The cluster must have no nodes of its own. A failed start leaves nothing running. */
export function startCrossplane(cluster: ControlPlane, options: CrossplaneOptions): Promise<Crossplane> {
  const { programs, ports, federatedToken, signal } = options;
  return startParts(async (defer) => {
    const { folder, remove } = await createWorkspace('pods');
    defer(remove);
    const registry = await startRegistry(programs.crane, folder, signal);
    defer(registry.stop);
    const kube = await KubeClient.connect(loadKubeConfig(cluster.kubeconfig), { userAgent: 'kubelet' });
    defer(() => kube.close());

    const network = new Network(programs.bwrap, folder);
    defer(() => network.stop());
    const node = { cluster, kube, registry, folder, federatedToken };
    const kubelet = new Kubelet(node, network, SYSTEM_NAMESPACE);
    defer(() => kubelet.stop());
    const proxy = await startServiceProxy(kube, kubelet);
    defer(proxy.stop);
    for (const port of [Number(new URL(cluster.server).port), registry.port, proxy.port, ...ports]) {
      await network.allow(port);
    }

    await startCore(node, network, { ...options, proxyPort: proxy.port });
    return {
      registry: registry.host,
      logs: network.logs,
      logsOf: (labels) => kubelet.select(labels).map(({ pod }) => pod.logPath),
      socketOf: proxy.socketOf,
    };
  });
}
