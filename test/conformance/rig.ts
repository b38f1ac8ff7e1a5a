import { afterAll, beforeAll, expect } from '@jest/globals';
import { KubeClient } from '../../src/kube/client.js';
import { loadKubeConfig } from '../../src/kube/transport/config.js';
import type { ObjectName } from '../../src/kube/objects.js';
import { API_VERSION, ARM_RESOURCE } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { startSandbox, type Sandbox, type SandboxOptions } from '../../src/testing/sandbox/index.js';
import { eventually } from '../support/eventually.js';

export const GROUP = 'Microsoft.Resources/resourceGroups@2021-04-01';
export const STORAGE = 'Microsoft.Storage/storageAccounts@2024-01-01';
export const SERVER = 'Microsoft.DBforPostgreSQL/flexibleServers@2024-08-01';
export const IDENTITY = 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31';
export const location = 'westeurope';
export const storageBody = { location, kind: 'StorageV2', sku: { name: 'Standard_LRS' } };

export const condition = (object: ManagedResource | undefined, type: string) =>
  object?.status?.conditions?.find((each) => each.type === type);

/** The built provider, as its own process with Crossplane's rights, between a real API server and the emulator. */
export function useSandbox(providerArgs = ['--poll=500ms'], options: SandboxOptions = { kinds: [] }) {
  const rig = {} as Sandbox & { kube: KubeClient; tenant: typeof tenant; config: typeof config };
  beforeAll(async () => {
    const sandbox = await startSandbox({
      ...options,
      providerArgs,
      emulator: { throttle: false, ...options.emulator },
    });
    Object.assign(rig, sandbox, {
      tenant,
      config,
      kube: await KubeClient.connect(loadKubeConfig(sandbox.cluster.kubeconfig)),
    });
  });
  afterAll(async () => {
    await rig.kube?.close();
    await rig.stop?.();
  });

  /** A config for the emulator, whose credentials are in that Secret. With a namespace it is a ProviderConfig. */
  function config(metadata: ObjectName & { annotations?: object }, secret: ObjectName, spec: object = {}) {
    const { url, ca } = rig.azure;
    return {
      apiVersion: API_VERSION,
      kind: metadata.namespace ? 'ProviderConfig' : 'ClusterProviderConfig',
      metadata,
      spec: {
        credentials: { source: 'Secret', secretRef: { ...secret, key: 'credentials' } },
        endpoints: { resourceManager: url, authority: url, caBundle: ca },
        ...spec,
      },
    };
  }

  /** A namespace, and a resource group of the same name, so that tests can run side by side. */
  async function tenant(namespace: string) {
    const { cluster, azure, kube } = rig;
    const groupId = `/subscriptions/${azure.credentials.subscriptionId}/resourceGroups/${namespace}`;
    const core = (kind: string) => ({ apiVersion: 'v1', kind, plural: `${kind.toLowerCase()}s` });
    await kube.create(core('Namespace'), { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    azure.put(groupId, { location });

    const inGroup = (id: string) => `${id}/`.toLowerCase().startsWith(`${groupId}/`.toLowerCase());
    const manifest = (
      name: string,
      type: string,
      body: object,
      { forProvider = {}, metadata = {}, ...spec }: Extras = {},
    ) => ({
      apiVersion: API_VERSION,
      kind: 'ArmResource',
      metadata: { namespace, name, ...metadata },
      spec: { forProvider: { type, resourceGroupName: namespace, body, ...forProvider }, ...spec },
    });
    const get = (name: string) => kube.get<ManagedResource>(ARM_RESOURCE, { namespace, name });
    const requests = (method: string) => azure.requests.filter((each) => each.method === method && inGroup(each.path));

    return {
      groupId,
      manifest,
      get,
      requests,
      /** The creates and updates. */
      writes: () => azure.requests.filter(({ method, path }) => /^(PUT|PATCH)$/.test(method) && inGroup(path)),
      idOf: (type: string, name: string) => `${groupId}/providers/${type.split('@')[0]}/${name}`,
      resources: () => azure.ids().filter((id) => inGroup(id) && id !== groupId),
      kubectl: (...args: string[]) => cluster.kubectl([`--namespace=${namespace}`, ...args]),
      apply: (...args: Parameters<typeof manifest>) => cluster.apply(manifest(...args)),
      /** Quicker than `apply`, which runs kubectl. */
      create: (...args: Parameters<typeof manifest>) => kube.create(ARM_RESOURCE, manifest(...args)),
      patch: (name: string, patch: object) => kube.patch(ARM_RESOURCE, { namespace, name }, patch),
      setSecret: (name: string, stringData: object) =>
        cluster.apply({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace, name }, stringData }),

      /** Gives the namespace a principal and a ProviderConfig of its own, which needs --trust-namespaced-configs. */
      async ownConfig(clientSecret = `secret-of-${namespace}`, spec: object = {}) {
        azure.addPrincipal({ clientId: namespace, clientSecret });
        const credentials = JSON.stringify({ ...azure.credentials, clientId: namespace, clientSecret });
        await cluster.apply(
          { apiVersion: 'v1', kind: 'Secret', metadata: { namespace, name: 'azure' }, stringData: { credentials } },
          config({ namespace, name: 'azure' }, { name: 'azure' }, spec),
        );
        return { providerConfigRef: { kind: 'ProviderConfig', name: 'azure' } };
      },
      async secret(name: string) {
        const secret = await kube.get<{ data?: Record<string, string> }>(core('Secret'), { namespace, name });
        return (
          secret && Object.fromEntries(Object.entries(secret.data ?? {}).map(([key, value]) => [key, atob(value)]))
        );
      },
      async events() {
        const events = await kube.list<{ reason: string; message: string }>(core('Event'), { namespace });
        return events.map(({ reason, message }) => `${reason}: ${message}`);
      },
      settled: (name: string) =>
        eventually(async () => {
          const object = (await get(name)) as ManagedResource;
          const current = { status: 'True', observedGeneration: object.metadata.generation };
          expect([condition(object, 'Synced'), condition(object, 'Ready')]).toMatchObject([current, current]);
          return object;
        }),
      failing: (name: string, text: string) =>
        eventually(async () => {
          const object = (await get(name)) as ManagedResource;
          expect(condition(object, 'Synced')).toMatchObject({
            status: 'False',
            message: expect.stringContaining(text),
          });
          return object;
        }),
      /** Waits until the provider has read from this group several more times. */
      async polls(count = 3) {
        const before = requests('GET').length;
        await eventually(() => expect(requests('GET').length).toBeGreaterThanOrEqual(before + count));
      },
      async remove(...names: string[]) {
        for (const name of names) await kube.delete(ARM_RESOURCE, { namespace, name });
        for (const name of names) await eventually(async () => expect(await get(name)).toBeUndefined());
      },
    };
  }
  return rig;
}

interface Extras {
  forProvider?: object;
  metadata?: object;
  [specField: string]: unknown;
}

export const named = (externalName: string) => ({ annotations: { 'crossplane.io/external-name': externalName } });
