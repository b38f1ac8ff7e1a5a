import { afterAll, beforeAll } from '@jest/globals';
import { type ClientOptions, KubeClient } from '../../../src/kube/client.js';
import { loadKubeConfig } from '../../../src/kube/transport/config.js';
import type { KubeObject, ResourceType } from '../../../src/kube/objects.js';
import { type ControlPlane, startControlPlane } from '../../../src/testing/control-plane/index.js';
import { type FaultyProxy, startProxy } from './proxy.js';
import { configFor, connect } from './server.js';

export const WIDGET: ResourceType = { apiVersion: 'example.org/v1', kind: 'Widget', plural: 'widgets' };

export interface Widget extends KubeObject {
  readonly spec: { readonly size: number };
  readonly status?: { readonly size: number };
}

export function widget(name: string, size = 1, metadata: Partial<Widget['metadata']> = {}): Widget {
  const { apiVersion, kind } = WIDGET;
  return { apiVersion, kind, metadata: { namespace: 'default', name, ...metadata }, spec: { size } };
}

/** A CRD that stores `v1` and takes any fields. `served` says which versions it has and whether each is served. */
export function crdFor({ kind, plural }: ResourceType, served: Record<string, boolean> = { v1: true }): object {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = Object.entries(served).map(([name, isServed]) => {
    return { name, served: isServed, storage: name === 'v1', schema, subresources: { status: {} } };
  });
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.org` },
    spec: { group: 'example.org', scope: 'Namespaced', names: { kind, plural }, versions },
  };
}

export interface TestCluster {
  plane: ControlPlane;
  /** Talks straight to the API server. */
  admin: KubeClient;
  /** A bearer token with every right. */
  token: string;
  /** A client that talks through a proxy of its own. Both end with the test. */
  throughProxy(options?: ClientOptions): Promise<{ client: KubeClient; proxy: FaultyProxy }>;
}

/** One control plane, with the Widget kind, for all the tests of a file. */
export function useCluster(): TestCluster {
  const cluster = {
    async throughProxy(options) {
      const proxy = await startProxy(cluster.plane);
      return { proxy, client: await connect(configFor(proxy.url, { token: cluster.token }), options) };
    },
  } as TestCluster;

  beforeAll(async () => {
    cluster.plane = await startControlPlane({ crds: [crdFor(WIDGET)] });
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
    const config = loadKubeConfig(await cluster.plane.kubeconfigFor({ namespace: 'tests', name: 'admin', rules }));
    cluster.token = config.user.token ?? '';
    cluster.admin = await KubeClient.connect(config);
  });
  afterAll(async () => {
    await cluster.admin?.close();
    await cluster.plane?.stop();
  });
  return cluster;
}
