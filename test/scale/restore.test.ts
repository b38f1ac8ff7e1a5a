import { beforeAll, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { KubeError } from '../../src/kube/errors.js';
import type { KubeObject, ResourceType } from '../../src/kube/objects.js';
import { API_VERSION, ARM_RESOURCE, typeOf } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { eventually } from '../support/eventually.js';
import { condition, location, SERVER, storageBody, useSandbox } from '../conformance/rig.js';

const TYPED = {
  ResourceGroup: 'Resources/resourceGroups',
  VirtualNetwork: 'Network/virtualNetworks',
  Subnet: 'Network/virtualNetworks/subnets',
  StorageAccount: 'Storage/storageAccounts',
  UserAssignedIdentity: 'ManagedIdentity/userAssignedIdentities',
  RoleAssignment: 'Authorization/roleAssignments',
  FlexibleServer: 'DBforPostgreSQL/flexibleServers',
};
const TYPES: Record<string, ResourceType> = {
  ...Object.fromEntries(
    Object.entries(TYPED).map(([kind, type]) => [kind, typeOf(CATALOG.ofType(`Microsoft.${type}`)[0]!)]),
  ),
  ArmResource: ARM_RESOURCE,
};
const SECRET = { apiVersion: 'v1', kind: 'Secret', plural: 'secrets' };
const CONFIG = { apiVersion: API_VERSION, kind: 'ClusterProviderConfig', plural: 'clusterproviderconfigs' };
const NAMESPACES = ['backup', 'git', 'midway'];
const kinds = Object.values(TYPES).map(({ plural, apiVersion }) => `${plural}.${apiVersion.split('/')[0]}`);

const lost = useSandbox(['--poll=1h'], { kinds });
const fresh = useSandbox(['--poll=1h'], { kinds });

/** Ten objects that refer to each other. */
function stack(namespace: string, name: string, shared: object) {
  const object = (kind: string, own: string, forProvider: object, spec = {}) => ({
    apiVersion: TYPES[kind]!.apiVersion,
    kind,
    metadata: { namespace, name: own, labels: { stack: name } },
    spec: { forProvider, ...shared, ...spec },
  });
  const inGroup = { resourceGroupNameRef: { name } };
  const to = (kind: string) => ({ apiVersion: TYPES[kind]!.apiVersion, kind, name });
  const subnet = (at: number) =>
    object('Subnet', `${name}-${at}`, {
      parentIdSelector: { matchLabels: { stack: name } },
      properties: { addressPrefix: `10.0.${at}.0/24` },
    });
  const container = 'Microsoft.Storage/storageAccounts/blobServices/containers@2024-01-01';
  const password = { administratorLoginPasswordSecretRef: { name, key: 'password', generate: true } };
  const principal = { resourceRef: to('UserAssignedIdentity'), fieldPath: 'status.atProvider.properties.principalId' };
  return [
    object('ResourceGroup', name, { location }),
    object('VirtualNetwork', name, {
      ...inGroup,
      location,
      properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } },
    }),
    subnet(1),
    subnet(2),
    object(
      'StorageAccount',
      name,
      { ...inGroup, ...storageBody },
      { writeConnectionSecretToRef: { name: `${name}-keys` } },
    ),
    object('ArmResource', `${name}-blobs`, { type: container, parentIdRef: to('StorageAccount') }),
    object('ArmResource', name, { type: 'Microsoft.Example/widgets@2026-01-01', ...inGroup, body: { location } }),
    object('UserAssignedIdentity', name, { ...inGroup, location }),
    object(
      'RoleAssignment',
      name,
      { parentIdRef: to('StorageAccount'), properties: { roleDefinitionName: 'Reader' } },
      { valuesFrom: [{ path: 'properties.principalId', ...principal }] },
    ),
    object('FlexibleServer', name, { ...inGroup, location, properties: { administratorLogin: 'boss', ...password } }),
  ];
}

const through = (at: number) => ({ arm: { via: at % 4 === 0 ? 'Deployment' : 'Direct' } });
const inGit = [0, 1].flatMap((at) =>
  stack('git', `git${at}`, { ...through(at), providerConfigRef: { kind: CONFIG.kind, name: 'marked' } }),
);
const backedUp = Array.from({ length: 20 }, (_, at) => stack('backup', `backup${at}`, through(at))).flat();

const objectsIn = async (rig: typeof lost, namespace: string) =>
  (await Promise.all(Object.values(TYPES).map((type) => rig.kube.list<ManagedResource>(type, { namespace })))).flat();
const create = async (rig: typeof lost, objects: { kind: string }[]) => {
  for (const each of objects) {
    await rig.kube.create({ ...TYPES, Secret: SECRET }[each.kind]!, each as KubeObject).catch((error: KubeError) => {
      // The provider may have rebuilt a connection Secret first. A backup tool skips what is there.
      if (each.kind !== 'Secret' || error.reason !== 'AlreadyExists') throw error;
    });
  }
};
const settled = (rig: typeof lost, namespace: string) =>
  eventually(async () => {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const objects = await objectsIn(rig, namespace);
    const unsettled = objects.filter((each) =>
      ['Ready', 'Synced'].some((type) => condition(each, type)?.status !== 'True'),
    );
    expect(unsettled.map((each) => [each.kind, each.metadata.name, condition(each, 'Synced')?.message])).toEqual([]);
    return objects;
  }, 200_000);

/** What a backup tool keeps: no status, and nothing that the API server assigns. */
function copyOf({ metadata, ...rest }: KubeObject) {
  const { namespace, name, labels, annotations, finalizers } = metadata;
  return { ...rest, status: undefined, metadata: { namespace, name, labels, annotations, finalizers } };
}
const pins = (objects: ManagedResource[]) => objects.map(({ status }) => status?.atProvider?.id);
const passwords = () => lost.azure.ids().map((id) => lost.azure.stored(id)?.properties?.administratorLoginPassword);
const MIDWAY = ['create', 'update', 'delete'].flatMap((verb) =>
  ['Direct', 'Deployment'].map((via) => ({ verb, via, name: `${verb}-${via.toLowerCase()}` })),
);

/** Leaves each of these objects with an operation running. */
async function beginWrites(t: Awaited<ReturnType<typeof lost.tenant>>) {
  const apply = ({ name, via }: (typeof MIDWAY)[number], backupRetentionDays = 7) =>
    t.apply(name, SERVER, { location, properties: { backup: { backupRetentionDays } } }, { arm: { via } });
  const existing = MIDWAY.filter(({ verb }) => verb !== 'create');
  for (const each of existing) await apply(each);
  for (const { name } of existing) await t.settled(name);
  const slow = MIDWAY.map(({ name }) => lost.azure.inject({ path: t.idOf(SERVER, name), operationMs: 15_000 }));
  for (const each of MIDWAY) {
    await (each.verb === 'delete' ? t.kubectl('delete', 'armresource', each.name, '--wait=false') : apply(each, 14));
  }
  await eventually(() => expect(slow.map(({ hits }) => hits)).not.toContain(0));
}

let before: { ids: string[]; passwords: unknown[]; requests: number; pins: Record<string, unknown[]> };
let midway: Awaited<ReturnType<typeof lost.tenant>>;

beforeAll(async () => {
  for (const namespace of NAMESPACES) [midway] = [await lost.tenant(namespace), await fresh.tenant(namespace)];
  const config = copyOf((await lost.kube.get<KubeObject>(CONFIG, { name: 'default' }))!) as KubeObject & {
    spec: object;
  };
  const marked = { ...config, metadata: { name: 'marked' }, spec: { ...config.spec, ownerId: 'west' } };
  const credentials = copyOf(
    (await lost.kube.get<KubeObject>(SECRET, { namespace: 'crossplane-system', name: 'azure' }))!,
  );
  await lost.cluster.apply(marked);
  await fresh.cluster.apply(credentials, config, marked);

  await create(lost, [...backedUp, ...inGit]);
  const known = { backup: pins(await settled(lost, 'backup')), git: pins(await settled(lost, 'git')) };
  await beginWrites(midway);
  await lost.provider.stop('SIGKILL');
  before = { ids: lost.azure.ids(), passwords: passwords(), requests: lost.azure.requests.length, pins: known };

  const secrets = (namespace: string) => lost.kube.list<KubeObject>(SECRET, { namespace });
  const backup = [...(await objectsIn(lost, 'backup')), ...(await secrets('backup'))].map(copyOf);
  const orders = fc.shuffledSubarray(backup, { minLength: backup.length });
  const [shuffled] = await fc.sample(orders, { seed: 4, numRuns: 1 });
  const givenPasswords = (await secrets('git')).filter(({ metadata }) => !metadata.name.endsWith('-keys')).map(copyOf);
  await create(fresh, [
    ...(await objectsIn(lost, 'midway')).map(copyOf),
    ...shuffled!,
    ...inGit.toReversed(),
    ...givenPasswords,
  ]);
}, 400_000);

/** What was written since the restore began, directly or by a Deployment, to the groups whose names begin so. */
function writesTo(prefix: string) {
  const since = lost.azure.requests[before.requests]!.time;
  return [
    ...lost.azure.requests.slice(before.requests),
    ...lost.azure.deployedRequests.filter(({ time }) => time >= since),
  ]
    .filter(({ method, path }) => /^(PUT|PATCH|DELETE)$/.test(method) && !path.includes('/deployments/'))
    .filter(({ path }) => path.toLowerCase().includes(`/resourcegroups/${prefix}`))
    .map(({ method, path }) => `${method} ${path.split('/').slice(-2).join('/')}`)
    .sort();
}

test.each([
  ['200 objects restored without status, in any order,', 'backup', backedUp],
  ['objects reapplied from Git under an ownerId', 'git', inGit],
])(
  '%s settle on the same resources with no create, delete or new password',
  async (_what, namespace, manifests) => {
    expect(pins(await settled(fresh, namespace))).toEqual(before.pins[namespace]);
    // A fingerprint is keyed by its Secret's UID, so each password is sent again, unchanged.
    const servers = manifests.filter(({ kind }) => kind === 'FlexibleServer');
    await eventually(() =>
      expect(
        writesTo(namespace)
          .map((write) => write.replace('PATCH', 'PUT'))
          .sort(),
      ).toEqual(servers.map(({ metadata }) => `PUT flexibleServers/${metadata.name}`).sort()),
    );
    const isOwn = (_: unknown, at: number) => before.ids[at]!.includes(`/${namespace}`);
    const ids = before.ids.filter(isOwn);
    expect(lost.azure.ids().filter((id) => id.includes(`/${namespace}`))).toEqual(ids);
    expect(ids.map((id) => lost.azure.stored(id)?.properties?.administratorLoginPassword)).toEqual(
      before.passwords.filter(isOwn),
    );
  },
  300_000,
);

test('copies taken in the middle of a write settle, and what was being deleted is reported as vanished', async () => {
  const [deleted, kept] = [
    MIDWAY.filter(({ verb }) => verb === 'delete'),
    MIDWAY.filter(({ verb }) => verb !== 'delete'),
  ];
  for (const { name } of deleted) {
    await eventually(async () => {
      const copy = await fresh.kube.get<ManagedResource>(ARM_RESOURCE, { namespace: 'midway', name });
      expect(condition(copy!, 'Synced')?.message).toContain('has vanished from Azure');
      expect(condition(copy!, 'Ready')?.status).toBe('False');
    }, 200_000);
    await fresh.kube.delete(ARM_RESOURCE, { namespace: 'midway', name });
  }
  const objects = await settled(fresh, 'midway');
  expect(pins(objects)).toEqual(kept.map(({ name }) => midway.idOf(SERVER, name)).sort());
  expect(writesTo('midway')).toEqual([]);
  expect(lost.azure.get(midway.idOf(SERVER, 'update-deployment'))?.properties.backup.backupRetentionDays).toBe(14);
}, 300_000);
