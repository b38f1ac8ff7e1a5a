import { afterAll, beforeAll } from '@jest/globals';
import { KubeClient } from '../../../src/kube/client.js';
import { loadKubeConfig } from '../../../src/kube/transport/config.js';
import type { KubeObject } from '../../../src/kube/objects.js';
import type { Conditioned } from '../../../src/runtime/conditions.js';
import { startControlPlane, type ControlPlane } from '../../../src/testing/index.js';
import { providerRights } from '../../../src/testing/sandbox/rights.js';
import { CONFIG_CRDS, CONFIGS, crdOf, QUEUE, SECRET, TOPIC } from './kinds.js';

/** One control plane for each test file that imports this. It serves Queue, and does not serve Topic. */
export const cluster = {} as {
  plane: ControlPlane;
  /** Has every right. */
  user: KubeClient;
  /** Has the rights that Crossplane grants to a provider. */
  provider: KubeClient;
  providerKubeconfig: string;
  /** Ends what must not outlive the API server. */
  beforeStop?: () => Promise<void>;
};

beforeAll(async () => {
  const crds = [...CONFIG_CRDS, crdOf(QUEUE)];
  const rules = providerRights([...Object.values(CONFIGS), QUEUE, TOPIC]);
  cluster.plane = await startControlPlane({ crds });
  cluster.providerKubeconfig = await cluster.plane.kubeconfigFor({ namespace: 'system', name: 'provider', rules });
  cluster.user = await KubeClient.connect(loadKubeConfig(cluster.plane.kubeconfig));
  cluster.provider = await KubeClient.connect(loadKubeConfig(cluster.providerKubeconfig));
});

afterAll(async () => {
  await cluster.beforeStop?.();
  await cluster.user?.close();
  await cluster.provider?.close();
  await cluster.plane?.stop();
});

export function createSecret(metadata: KubeObject['metadata'], stringData: object, more: object = {}) {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { namespace: 'default', ...metadata }, stringData };
  return cluster.user.create(SECRET, { ...secret, ...more });
}

/** Each condition as `status reason: message`, by type. */
export function conditionsOf(object: Conditioned | undefined) {
  const shown = (object?.status?.conditions ?? []).map(({ type, status, reason, message }) => [
    type,
    `${status} ${reason}${message === undefined ? '' : `: ${message}`}`,
  ]);
  return Object.fromEntries(shown) as Record<string, string>;
}
