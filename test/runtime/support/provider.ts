import { beforeAll, expect } from '@jest/globals';
import type { ExternalCall, ExternalClient } from '../../../src/external/client.js';
import type { JsonObject } from '../../../src/json/value.js';
import type { KubeObject, ResourceType } from '../../../src/kube/objects.js';
import type { ProviderConfig } from '../../../src/runtime/configs/config.js';
import type { Connection } from '../../../src/runtime/kind.js';
import type { ManagedResource } from '../../../src/runtime/resource.js';
import { runProvider } from '../../../src/runtime/run.js';
import { captureLog } from '../../kube/support/log.js';
import { eventually } from '../../support/eventually.js';
import { cluster, conditionsOf } from './cluster.js';
import { API_VERSION, CONFIGS, manifest, QUEUE, TOPIC, uniqueName, type Parts } from './kinds.js';

/** The external system: resources by name, and each observation with the credentials that made it. */
export const cloud = {
  resources: new Map<string, JsonObject>(),
  observations: [] as { name: string; credentials: string; trusted: boolean }[],
};

async function connect({ readCredentials, trusted }: Connection): Promise<ExternalClient> {
  const credentials = await readCredentials();
  const put = async ({ externalName = '', spec, saveState }: ExternalCall) => {
    await saveState({}, { resourceId: `/${externalName}`, owned: true });
    cloud.resources.set(externalName, spec.forProvider as JsonObject);
    return { requeueAfterSeconds: 0.05 };
  };
  return {
    async observe({ externalName: name = '', spec, saveState }) {
      cloud.observations.push({ name, credentials, trusted });
      const found = cloud.resources.get(name);
      // Every reconcile writes, so a provider that reacted to its own writes would never stop.
      await saveState({ observations: cloud.observations.length });
      const upToDate = JSON.stringify(found) === JSON.stringify(spec.forProvider);
      return found && { upToDate, atProvider: { ...found, id: `/${name}` }, connectionDetails: { url: name } };
    },
    create: put,
    update: put,
    delete: async ({ externalName = '' }) => (cloud.resources.delete(externalName), { requeueAfterSeconds: 0.05 }),
  };
}

/** It polls once an hour, so every reconcile that a test sees has another cause. */
export function startProvider(kubeconfig = cluster.providerKubeconfig) {
  const { log, lines } = captureLog();
  const shutdown = new AbortController();
  const references = [{ path: 'parentId', targets: [QUEUE] }];
  const kinds = [QUEUE, TOPIC].map((type) => ({ type, connect, references, valuesTarget: QUEUE, gracePeriodMs: 0 }));
  const running = runProvider(
    { name: 'provider-example', configApiVersion: API_VERSION, kinds },
    {
      kubeconfig,
      leaseNamespace: 'system',
      metricsAddress: '127.0.0.1:0',
      healthAddress: '127.0.0.1:0',
      pollMs: 3_600_000,
      pollJitter: 0,
      timeoutMs: 60_000,
      maxReconcileRate: 100,
      managementPolicies: true,
      trustNamespacedConfigs: false,
      log,
      signal: shutdown.signal,
    },
  );
  return { lines, stop: () => (shutdown.abort(), running) };
}

export const provider = { current: undefined as unknown as ReturnType<typeof startProvider> };

beforeAll(async () => {
  provider.current = startProvider();
  cluster.beforeStop = () => provider.current.stop();
  await createConfig({ name: 'default' });
});

export function createConfig(
  metadata: { namespace?: string; name?: string },
  credentials: object = { source: 'None' },
) {
  const type = metadata.namespace ? CONFIGS.namespaced : CONFIGS.cluster;
  const { apiVersion, kind } = type;
  const config = { apiVersion, kind, metadata: { name: uniqueName('config'), ...metadata }, spec: { credentials } };
  return cluster.user.create(type, config as ProviderConfig);
}

export function apply(parts: Parts = {}, type = QUEUE) {
  return cluster.user.create(type, manifest(parts, type) as unknown as ManagedResource);
}

export function latest<T extends KubeObject>(object: T) {
  const type: ResourceType = { ...object, plural: `${object.kind.toLowerCase()}s` };
  return cluster.user.get<T>(type, object.metadata);
}

export async function untilReady(resource: ManagedResource) {
  const ready = { Ready: 'True Available', Synced: 'True ReconcileSuccess' };
  await eventually(async () => expect(conditionsOf(await latest(resource))).toEqual(ready));
  return resource;
}

export function untilGone(object: KubeObject) {
  return eventually(async () => expect(await latest(object)).toBeUndefined());
}

export function observationsOf({ metadata }: KubeObject) {
  return cloud.observations.filter(({ name }) => name === metadata.name);
}
