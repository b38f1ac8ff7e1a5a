/** What a GitOps repository holds beside plain manifests. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { parseManifests } from '../../../src/manifests/parse.js';
import { readAsApplied } from '../../../src/manifests/read.js';
import { findKubernetes } from '../../../src/testing/programs/index.js';
import type { ClusterReader } from '../../../src/tools/plan/cluster.js';
import { mayChange } from '../../../src/tools/plan/entry.js';
import { formatText } from '../../../src/tools/plan/format.js';
import { makePlan, type PlanOptions } from '../../../src/tools/plan/plan.js';
import { standIn } from '../../../src/tools/plan/unknown.js';
import { readStack } from '../../../src/tools/stack/read.js';
import { startCluster } from '../../provider/support.js';
import { temporaryFolder } from '../../runtime/library/support.js';
import { API, widget } from '../template/support.js';
import { actionsOf, lineTo, location, object } from './support.js';

const read = (files: Parameters<typeof readStack>[0]) => readStack(files, { catalog: CATALOG, nameSuffix: standIn });

/** `stored` are applied, and `others` are in the cluster too. */
async function estate(stored: object[] = [], others: object[] = []) {
  const rig = await startCluster(stored);
  expect(await rig.apply()).toEqual({});
  const all = [...stored.map((each) => rig.cluster.get(each as never)), ...others] as ReturnType<typeof composite>[];
  const items = [API, XR].map((apiVersion, at) => ({
    metadata: { name: apiVersion.split('/')[0] },
    versions: [
      {
        version: apiVersion.split('/')[1],
        resources: [{ resource: at ? 'shops' : 'armresources', responseKind: { kind: at ? 'Shop' : 'ArmResource' } }],
      },
    ],
  }));
  const kube = {
    getPath: async () => ({ items }),
    list: async ({ kind }) => all.filter((each) => each.kind === kind),
    get: async (type, metadata) =>
      all.find((each) => each.kind === type.kind && each.metadata.name === metadata.name) ??
      rig.cluster.get({ ...type, metadata }),
  } as unknown as ClusterReader;
  const subscriptionId = () => rig.emulator.credentials.subscriptionId;
  const plan = async (objects: object[], options: Partial<PlanOptions> = {}) => {
    const { stack } = await read([
      parseManifests('file.yaml', objects.map((each) => JSON.stringify(each)).join('\n---\n')),
    ]);
    return makePlan(stack, {
      catalog: CATALOG,
      http: lineTo(rig.emulator),
      kube,
      subscriptionId,
      ownerId: undefined,
      ...options,
    });
  };
  return { ...rig, plan };
}

const XR = 'example.org/v1';
const ownedBy = (name: string, uid: string) => [{ apiVersion: XR, kind: 'Shop', name, uid, controller: true }];
const composite = (name: string, spec: object = { size: 1 }) => ({
  apiVersion: XR,
  kind: 'Shop',
  metadata: { name, namespace: 'default' },
  spec,
});

/** As the cluster has it, once kubectl has applied it and Crossplane has composed `parts`. */
function live(name: string, parts: { apiVersion: string; kind: string; metadata: { name: string } }[], metadata = {}) {
  const resourceRefs = parts.map(({ apiVersion, kind, metadata: own }) => ({ apiVersion, kind, name: own.name }));
  const applied = composite(name);
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(applied) };
  return {
    ...applied,
    metadata: { ...applied.metadata, uid: name, annotations, ...metadata },
    spec: { size: 1, crossplane: { resourceRefs } },
  };
}

const role = (name: string) => ({ 'crossplane.io/composition-resource-name': name });
const composed = (name: string, owner = 'shop') =>
  widget(`${owner}-${name}1`, {}, { annotations: role(name), ownerReferences: ownedBy(owner, owner) });
const rendered = (name: string, spec = {}, owner = 'shop') => ({
  ...widget('', spec),
  metadata: { generateName: `${owner}-`, annotations: role(name), ownerReferences: ownedBy(owner, '') },
});

test('an object with generateName is new, and its ID is not known', async () => {
  const { plan } = await estate();
  const account = object('storage/StorageAccount', '', {
    resourceGroupName: 'shop',
    location,
    kind: 'StorageV2',
    sku: { name: 'Standard_LRS' },
  });
  const { objects } = await plan([account, account].map((each) => ({ ...each, metadata: { generateName: 'logs-' } })));
  const entry = {
    action: 'create',
    name: 'logs-(known after apply)',
    id: expect.stringMatching(/Accounts\/\(known after apply\)$/),
  };
  expect(objects).toMatchObject([entry, entry]);
});

test("what crossplane render prints is laid over the composite's resources, and what it lacks is deleted", async () => {
  const { plan } = await estate([
    composed('same'),
    composed('edited'),
    composed('dropped'),
    composed('dropped', 'other'),
  ]);
  const sibling = { path: 'properties.peer', resourceSelector: { matchControllerRef: true, matchLabels: { a: 'b' } } };
  const labelled = (each: ReturnType<typeof rendered>) => ({
    ...each,
    metadata: { ...each.metadata, labels: { a: 'b' } },
  });
  const result = await plan([
    composite('shop'),
    labelled(rendered('same')),
    rendered('edited', { valuesFrom: [sibling] }),
    composite('new'),
    labelled(rendered('first', {}, 'new')),
  ]);
  expect(actionsOf(result)).toEqual({
    'shop-same1': 'none',
    'shop-edited1': 'update',
    'new-(known after apply)': 'create',
    'shop-dropped1': 'delete',
  });
  expect(result.objects[1]?.changes).toEqual([{ path: 'properties.peer', to: expect.stringMatching(/shop-same1$/) }]);
  expect(result.skipped).toEqual([]);
});

test("a composite alone brings the cluster's resources, and is planned only if it is unedited and they are all ours", async () => {
  const [outer, inner, mixed] = [composed('a'), composed('b', 'nested'), composed('c', 'mixed')];
  const nested = live('nested', [inner], { ownerReferences: ownedBy('shop', 'shop') });
  const bucket = { apiVersion: 's3.example.org/v1', kind: 'Bucket', metadata: { name: 'b' } };
  const { plan, emulator, id } = await estate(
    [outer, inner, mixed],
    [live('shop', [outer, nested]), nested, live('mixed', [mixed, bucket])],
  );

  const quiet = await plan([composite('shop')]);
  expect([formatText(quiet, false), mayChange(quiet)]).toEqual(['No changes in Azure: 2 unchanged.\n', false]);
  for (const unplanned of [composite('shop', { size: 2 }), composite('mixed'), composite('new')]) {
    const result = await plan([unplanned]);
    expect([result.skipped.length, mayChange(result)]).toEqual([1, true]);
    expect(formatText(result, false)).not.toContain('No changes');
  }
  expect(mayChange(await plan([{ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' } }]))).toBe(false);

  expect(actionsOf(await plan([composite('mixed')], { prune: { labels: {} } }))).toEqual({
    'mixed-c1': 'none',
    'shop-a1': 'delete',
    'nested-b1': 'delete',
  });
  emulator.remove(id('Example/widgets/nested-b1'));
  expect(mayChange(await plan([composite('shop')]))).toBe(true);
});

test('pruning waits for what depends on a resource, unless that is pruned too', async () => {
  const after = widget('after', { arm: { dependsOn: [{ apiVersion: API, kind: 'ArmResource', name: 'a-first' }] } });
  const { plan } = await estate([widget('a-first'), after]);
  const prune = { namespace: 'default', labels: {} };
  expect(actionsOf(await plan([after], { prune }))).toEqual({ after: 'none', 'a-first': 'wait' });
  expect(actionsOf(await plan([composite('new')], { prune }))).toEqual({ after: 'delete', 'a-first': 'delete' });
});

test('a folder is read as kustomize builds it', async () => {
  const { kubectl } = await findKubernetes({ env: process.env });
  process.env.PATH = dirname(kubectl) + delimiter + process.env.PATH;
  const folder = temporaryFolder();
  const write = (path: string, content: object) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), JSON.stringify(content));
  };
  write('base/group.yaml', object('resources/ResourceGroup', 'shop', { location }));
  write('base/unlisted.yaml', widget('unlisted'));
  write('base/kustomization.yaml', { resources: ['group.yaml'] });
  write('live/prod/patch.yaml', object('resources/ResourceGroup', 'shop', { tags: { tier: 'gold' } }));
  write('live/prod/kustomization.yaml', {
    resources: ['../../base'],
    namespace: 'prod',
    patches: [{ path: 'patch.yaml' }],
  });
  write('live/plain.yaml', widget('plain'));
  write('broken/kustomization.yaml', { resources: ['missing.yaml'] });

  const { stack, warnings } = await read(readAsApplied([join(folder, 'live')]));
  expect([warnings, stack.members.map(({ resource }) => resource)]).toMatchObject([
    '',
    [
      { metadata: { name: 'plain' } },
      { metadata: { namespace: 'prod' }, spec: { forProvider: { location, tags: { tier: 'gold' } } } },
    ],
  ]);
  await expect(read(readAsApplied([join(folder, 'broken/kustomization.yaml')]))).rejects.toThrow(
    /cannot build it: .*missing\.yaml/,
  );
});
