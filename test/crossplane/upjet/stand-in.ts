/** Plays provider-upjet-azure: its kinds, its management policies, its references and its Secrets. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '../../../src/kube/client.js';
import type { ResourceType } from '../../../src/kube/objects.js';
import { SECRET } from '../../../src/runtime/secrets.js';
import type { Emulator } from '../../../src/testing/index.js';
import { translateAll } from '../../../src/tools/migrate/manifests/translate.js';
import type { Stored } from '../stage.js';

const FINALIZER = 'finalizer.managedresource.crossplane.io';
const EXTERNAL_NAME = 'crossplane.io/external-name';

const kind = (apiVersion: string, name: string, path?: string) => ({
  apiVersion,
  kind: name,
  plural: `${name.toLowerCase()}s`,
  /** Below its group's providers. */
  path,
});

const UPJET = [
  kind('azure.upbound.io/v1beta1', 'ResourceGroup'),
  kind('network.azure.upbound.io/v1beta2', 'VirtualNetwork', 'Microsoft.Network/virtualNetworks'),
  kind('network.azure.upbound.io/v1beta2', 'Subnet', 'Microsoft.Network/virtualNetworks/{virtualNetworkName}/subnets'),
  kind('network.azure.upbound.io/v1beta1', 'SecurityGroup', 'Microsoft.Network/networkSecurityGroups'),
  kind('network.azure.upbound.io/v1beta1', 'SubnetNetworkSecurityGroupAssociation'),
  kind('containerservice.azure.upbound.io/v1beta2', 'KubernetesCluster', 'Microsoft.ContainerService/managedClusters'),
  kind('dbforpostgresql.azure.m.upbound.io/v1beta1', 'FlexibleServer', 'Microsoft.DBforPostgreSQL/flexibleServers'),
];

/** What else the Compositions hold. It is Ready as soon as it exists. */
const OTHERS = [
  kind('kubernetes.crossplane.io/v1alpha1', 'Object'),
  kind('kubernetes.crossplane.io/v1alpha1', 'ProviderConfig'),
  kind('helm.crossplane.io/v1beta1', 'ProviderConfig'),
];

const TARGETS: Record<string, string> = {
  resourceGroupName: 'ResourceGroup',
  virtualNetworkName: 'VirtualNetwork',
  vnetSubnetId: 'Subnet',
  subnetId: 'Subnet',
  networkSecurityGroupId: 'SecurityGroup',
};

export const UPJET_CRDS = UPJET.map(({ apiVersion, plural }) => `${plural}.${apiVersion.split('/')[0]}`);

export const DEFINITIONS = [
  ...[...UPJET, ...OTHERS].map(definitionOf),
  {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'upjet', labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' } },
    rules: [
      {
        apiGroups: [...UPJET, ...OTHERS].map(({ apiVersion }) => apiVersion.split('/')[0]),
        resources: ['*'],
        verbs: ['*'],
      },
    ],
  },
];

function definitionOf({ apiVersion, kind: name, plural }: ResourceType) {
  const [group, version] = apiVersion.split('/');
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const spec = {
    ...open,
    properties: { managementPolicies: { type: 'array', items: { type: 'string' }, default: ['*'] } },
  };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec, status: open } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: group!.includes('.m.') ? 'Namespaced' : 'Cluster',
      names: { kind: name, plural },
      versions: [{ name: version, served: true, storage: true, subresources: { status: {} }, schema }],
    },
  };
}

export function startStandIn(kube: KubeClient, azure: Emulator) {
  const state = {
    isDown: false,
    isStopped: false,
    error: undefined as unknown,
    created: [] as string[],
    deleted: [] as string[],
  };
  const subscription = `/subscriptions/${azure.credentials.subscriptionId}`;

  function allows({ spec: { managementPolicies, deletionPolicy } }: Stored, action: string): boolean {
    return managementPolicies.includes('*')
      ? action !== 'Delete' || deletionPolicy !== 'Orphan'
      : managementPolicies.includes(action);
  }

  /** As upjet does, it writes the value and the reference into the spec. */
  function resolve(fields: Stored, from: Stored, all: Stored[]) {
    for (const [key, value] of Object.entries<Stored>(fields)) {
      const [, field] = /^(.*)(Ref|Selector)$/.exec(key) ?? [];
      if (field === undefined && typeof value === 'object') resolve(value, from, all);
      if (field === undefined || !TARGETS[field] || fields[field]) continue;
      const target = all.find(
        ({ kind: name, metadata }) =>
          name === TARGETS[field] &&
          (value.name ?? metadata.name) === metadata.name &&
          Object.entries(value.matchLabels ?? {}).every(([label, wanted]) => metadata.labels?.[label] === wanted) &&
          (!value.matchControllerRef || metadata.ownerReferences?.[0].uid === from.metadata.ownerReferences[0].uid),
      );
      const id = target?.status?.atProvider?.id;
      if (!id) throw new Error(`cannot resolve ${key}`);
      Object.assign(fields, {
        [field]: field.endsWith('Id') ? id : id.split('/').at(-1),
        [`${field}Ref`]: { name: target.metadata.name },
      });
    }
  }

  function idOf({ kind: name, metadata, spec: { forProvider } }: Stored, path: string | undefined): string {
    const own = metadata.annotations?.[EXTERNAL_NAME] ?? metadata.name;
    if (name === 'ResourceGroup') return `${subscription}/resourceGroups/${own}`;
    const below = path?.replace(/\{(\w+)\}/, (_, field) => forProvider[field]);
    return below
      ? `${subscription}/resourceGroups/${forProvider.resourceGroupName}/providers/${below}/${own}`
      : forProvider.subnetId;
  }

  /** The field map gives the body. OpenTofu is the judge of that, and not this test. */
  function create(object: Stored, id: string, password: string | undefined) {
    state.created.push(id);
    const { networkSecurityGroupId } = object.spec.forProvider;
    if (networkSecurityGroupId) {
      return azure.change(
        id,
        ({ properties }) => void (properties.networkSecurityGroup = { id: networkSecurityGroupId }),
      );
    }
    const { spec } = translateAll([object], 'default').manifests.find(({ role }) => role === 'main')!.object as Stored;
    const { resourceGroupName: _group, parentIdRef: _parent, ...body } = spec.forProvider;
    const { administratorLoginPasswordSecretRef: _secret, ...properties } = {
      ...spec.initProvider?.properties,
      ...body.properties,
    };
    azure.put(id, {
      ...spec.initProvider,
      ...body,
      properties: { ...properties, administratorLoginPassword: password },
    });
  }

  async function ownSecret(
    owner: Stored,
    { name, namespace }: Stored,
    type: string,
    stringData: object,
  ): Promise<Stored> {
    const { apiVersion, kind: ownerKind, metadata } = owner;
    const address = { name, namespace: namespace ?? metadata.namespace };
    const ownerReferences = [
      {
        apiVersion,
        kind: ownerKind,
        name: metadata.name,
        uid: metadata.uid,
        controller: true,
        blockOwnerDeletion: true,
      },
    ];
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { ...address, ownerReferences }, type, stringData };
    return (await kube.get(SECRET, address)) ?? (await kube.create(SECRET, secret));
  }

  async function reconcile(type: (typeof UPJET)[number], stored: Stored, all: Stored[]) {
    let object = structuredClone(stored);
    if (object.metadata.deletionTimestamp) {
      const id = object.status?.atProvider?.id;
      if (!object.metadata.finalizers?.includes(FINALIZER)) return;
      if (id && allows(object, 'Delete')) state.deleted.push(id);
      const finalizers = object.metadata.finalizers.filter((each) => each !== FINALIZER);
      await kube.update(type, { ...object, metadata: { ...object.metadata, finalizers } });
      return;
    }

    let atProvider = {};
    if (UPJET.includes(type)) {
      object.spec.forProvider ??= {};
      resolve(object.spec.forProvider, object, all);
      object.metadata.finalizers = [FINALIZER];
      if (JSON.stringify(object) !== JSON.stringify(stored)) object = await kube.update(type, object);
      const { forProvider, writeConnectionSecretToRef } = object.spec;
      const id = idOf(object, type.path);
      const generated = forProvider.autoGeneratePassword && forProvider.administratorPasswordSecretRef;
      const password = generated
        ? atob(
            (await ownSecret(object, generated, 'Opaque', { [generated.key]: `Aa1${randomUUID()}` })).data[
              generated.key
            ],
          )
        : undefined;
      const exists = forProvider.networkSecurityGroupId
        ? azure.stored(id)?.properties.networkSecurityGroup
        : azure.stored(id);
      if (!exists && !allows(object, 'Create')) return;
      if (!exists) create(object, id, password);

      const { properties }: Stored = azure.stored(id);
      atProvider = { id, oidcIssuerUrl: properties.oidcIssuerProfile?.issuerURL };
      const username = `${forProvider.administratorLogin}@${object.metadata.name}`;
      const keys = password ? { username, password } : { kubeconfig: 'as upjet wrote it', kept: 'a key of its own' };
      if (writeConnectionSecretToRef)
        await ownSecret(object, writeConnectionSecretToRef, 'connection.crossplane.io/v1alpha1', keys);
    }
    const { generation: observedGeneration } = object.metadata;
    if (object.status?.conditions?.[0].observedGeneration === observedGeneration) return;
    const conditions = ['Synced', 'Ready'].map((name) => ({
      type: name,
      status: 'True',
      reason: name,
      observedGeneration,
      lastTransitionTime: '2026-01-01T00:00:00Z',
    }));
    await kube.updateStatus(type, { ...object, status: { atProvider, conditions } });
  }

  const running = (async () => {
    while (!state.isStopped) {
      await sleep(700);
      if (state.isDown) continue;
      const types = [...UPJET, OTHERS[0]!];
      const lists = await Promise.all(types.map((type) => kube.list<Stored>(type).catch(() => [])));
      for (const [index, list] of lists.entries()) {
        // A conflict, or a reference that is not there yet, is for the next round.
        for (const object of list)
          await reconcile(types[index]!, object, lists.flat()).catch((error: unknown) => (state.error = error));
      }
    }
  })();
  return Object.assign(state, { stop: () => ((state.isStopped = true), running) });
}
