import { join } from 'node:path';
import { Ready } from '@crossplane-org/function-sdk-typescript';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { APP, APP_LABEL } from '../../src/compose/api.js';
import { compose } from '../../src/compose/engine/compose.js';
import { loadModules } from '../../src/compose/load.js';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';
import { writeNodeBase } from '../../src/testing/crossplane/local-image.js';
import { ARCHITECTURE } from '../../src/testing/crossplane/registry.js';
import { byName, call, createCertificates, desiredIn, observing } from '../compose/function-support.js';
import { appOf } from '../compose/support.js';
import { condition, useSandbox } from '../conformance/rig.js';
import { inRepository, node, objectsIn, useFolders } from '../build/packaging/support.js';
import { eventually } from '../support/eventually.js';
import { startContainer } from './container.js';
import { lint, requireTools, startRegistry, tool } from './tools.js';

type Stored = ReturnType<typeof JSON.parse>;

const KEY = 'crossplane.io/composition-resource-name';
const tls = createCertificates();
const project = useFolders()({
  'package.json': '{"armature": {"modules": ["./worker.ts"]}}',
  'worker.ts': `import { defineModule } from 'crossplane-armature/compose';
    export default defineModule({
      type: 'acme.worker', description: 'An identity.',
      inputs: { type: 'object', properties: { team: { type: 'string' } } },
      create: ({ add, name, inputs, placement }) =>
        add('managedidentity/UserAssignedIdentity', 'main', { name, forProvider: { ...placement, tags: inputs } }),
    });`,
});
const cleanups: (() => Promise<unknown>)[] = [];

let packages: Record<'function' | 'configuration', Awaited<ReturnType<typeof lint>>>;
let container: ReturnType<typeof startContainer>;
let host: string;

beforeAll(async () => {
  requireTools('go', 'skopeo', 'umoci', 'runc', 'docker-registry');
  const { folder, remove } = await createWorkspace('apps');
  const registry = await startRegistry(folder);
  host = registry.host;
  cleanups.push(remove, registry.stop);

  /** What the linter makes of it once it has been to a registry and back. The file must pass as well. */
  async function build(type: string, ...args: string[]) {
    const reference = `${host}/acme/${type}-armature:v1.0.0`;
    const command = [inRepository('dist/cli/main.js'), 'package', project, `--type=${type}`, `--push=${reference}`];
    const { status, stderr } = await node([...command, ...args], folder);
    if (status !== 0) throw new Error(stderr);
    await tool('skopeo', 'copy', '--src-tls-verify=false', `docker://${reference}`, `oci:${folder}/${type}:v1`);
    const pulled = await lint(join(folder, type));
    expect(await lint(join(folder, `${type}-armature.xpkg`))).toEqual(pulled);
    return pulled;
  }
  const base = await writeNodeBase(folder);
  packages = {
    function: await build('function', `--base=${base}`, `--arch=${ARCHITECTURE}`),
    configuration: await build('configuration', `--function=${host}/acme/function-armature:v1.0.0`),
  };

  const bundle = join(folder, 'bundle');
  await tool('umoci', 'unpack', `--image=${folder}/function:v1`, bundle);
  const env = { TLS_SERVER_CERTS_DIR: '/tls/server' };
  container = startContainer({ bundle, args: [], env, volumes: { '/tls/server': tls.files } });
  cleanups.push(async () => container.remove());
  await container.logged('serving');
}, 600_000);

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

test("both packages pass Crossplane's parser and linters, which lose nothing", () => {
  const meta = (name: string) => objectsIn(inRepository(`package/${name}.yaml`))[0];
  expect(packages.function).toMatchObject({ meta: meta('function'), layers: ['', '', 'base'] });
  expect(packages.configuration).toMatchObject({
    meta: meta('configuration'),
    layers: ['base'],
    objects: [
      { kind: 'CompositeResourceDefinition', spec: { scope: 'Namespaced' } },
      { kind: 'Composition', spec: { pipeline: [{ functionRef: { name: 'acme-function-armature-v1-0-0' } }] } },
      { spec: { activate: expect.arrayContaining(['resourcegroups.resources.arm.m.crossplane.io']) } },
    ],
  });
  expect(packages.configuration.meta.spec.dependsOn).toEqual([
    {
      apiVersion: 'pkg.crossplane.io/v1',
      kind: 'Function',
      package: `${host}/acme/function-armature-v1-0-0`,
      version: 'v1.0.0',
    },
  ]);
});

test('the configuration depends on a copy of the function, which can also be named by its digest', async () => {
  const digestOf = async (reference: string) =>
    JSON.parse(await tool('skopeo', 'inspect', '--no-tags', '--tls-verify=false', `docker://${host}/${reference}`))
      .Digest;
  const digest = await digestOf('acme/function-armature:v1.0.0');
  expect(await digestOf('acme/function-armature-v1-0-0:v1.0.0')).toBe(digest);

  const references = [`--function=${host}/acme/function-armature@${digest}`, `--push=${host}/other/apps:v1.0.0`];
  const command = [inRepository('dist/cli/main.js'), 'package', '--type=configuration', '--output=json', ...references];
  const copy = `function-armature-${digest.slice('sha256:'.length).slice(0, 12)}`;
  expect(JSON.parse((await node(command, project)).stdout).function).toBe(`other-${copy}`);
  expect(await digestOf(`other/${copy}@${digest}`)).toBe(digest);
});

test('with no arguments the image serves mutual TLS on 9443', async () => {
  expect(container.entries('serving')).toMatchObject([{ port: 9443, tls: true }]);
  expect((await call(9443, tls.crossplane, observing(appOf({})))).results).toEqual([]);
  await expect(call(9443, tls.anonymous, observing(appOf({})))).rejects.toThrow('UNAVAILABLE');
});

describe('in a cluster, with the CRD that Crossplane derives', () => {
  const KINDS = ['resourcegroups.resources', 'userassignedidentities.managedidentity', 'storageaccounts.storage']
    .concat('blobservices.storage')
    .map((name) => `${name}.arm.m.crossplane.io`);
  const rig = useSandbox(['--poll=2s'], { kinds: KINDS, emulator: { operationMs: 0, retryAfterSeconds: 0 } });

  beforeAll(async () => {
    // The XRD that would own it is not in this cluster.
    const [{ metadata, spec }] = packages.configuration.derived;
    const crd = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
    await rig.cluster.apply({ ...crd, metadata: { name: metadata.name }, spec });
    await rig.cluster.kubectl(['wait', `crd/${metadata.name}`, '--for=condition=Established']);
  });

  const read = (namespace: string) => rig.kube.get<Stored>(APP, { namespace, name: 'shop' });
  async function composedIn(namespace: string) {
    const query = ['get', KINDS.join(), `--namespace=${namespace}`, `--selector=${APP_LABEL}=shop`, '--output=json'];
    return JSON.parse(await rig.cluster.kubectl(query)).items;
  }

  /** Stands in for one pass of Crossplane's reconciler. Says whether the App is Ready. */
  async function reconcile(namespace: string) {
    const app = await read(namespace);
    const observed = (await composedIn(namespace)).map((each) => [each.metadata.annotations[KEY], each]);
    const response = await call(9443, tls.crossplane, observing(app, Object.fromEntries(observed)));
    expect(response.results).toEqual([]);
    const owner = { ...APP, plural: undefined, name: 'shop', uid: app.metadata.uid };
    const ownerReferences = [{ ...owner, controller: true, blockOwnerDeletion: true }];
    await rig.cluster.apply(
      ...Object.entries(desiredIn(response)).map(([key, { metadata, ...object }]) => ({
        ...object,
        metadata: { ...metadata, ownerReferences, annotations: { ...metadata.annotations, [KEY]: key } },
      })),
    );
    await rig.kube.updateStatus(APP, { ...app, status: response.desired!.composite!.resource!.status });
    return Object.values(response.desired!.resources).every(({ ready }) => ready === Ready.READY_TRUE);
  }

  test("a stored App keeps its entries' inputs, and composes as its file does", async () => {
    await rig.tenant('stored');
    const entries = {
      api: { type: 'host.containerapp', cpu: 0.25, insights: true, uses: ['jobs'], env: { PORTS: '1' } },
      jobs: { type: 'messaging.servicebus', topics: ['a'], subscriptions: { a: ['b', 'c'] } },
      worker: { type: 'acme.worker', team: 'blue' },
    };
    const written = appOf(entries, {}, { namespace: 'stored' });
    const crossplane = { compositionRef: { name: 'apps.compose.arm.crossplane.io' } };
    await rig.cluster.apply({ ...written, spec: { ...written.spec, crossplane } });

    const stored = await read('stored');
    expect(stored.spec.resources).toEqual(entries);
    const { resources } = compose(written, await loadModules(project));
    const desired = desiredIn(await call(9443, tls.crossplane, observing(stored)));
    expect(byName(Object.values(desired))).toEqual(byName(resources.map(({ object }) => object)));
  });

  test.each([
    ['a misspelt resources', { location: 'westeurope', resource: {} }, 'spec.resources: Required value'],
    ['an entry without a type', { location: 'westeurope', resources: { a: {} } }, 'a.type: Required value'],
  ])('the API server refuses %s', async (_name, spec, message) => {
    const app = { ...appOf({}, {}, { namespace: 'default' }), spec };
    await expect(rig.kube.create(APP, app)).rejects.toThrow(message);
  });

  test('deleted in the foreground, an App stays until its stuck resource is gone, and its data stays for good', async () => {
    const t = await rig.tenant('stuck');
    const entries = { worker: { type: 'acme.worker' }, files: { type: 'storage' } };
    await rig.cluster.apply(appOf(entries, {}, { namespace: 'stuck' }));
    expect(await reconcile('stuck')).toBe(false);
    await eventually(async () => expect(await reconcile('stuck')).toBe(true), 120_000);
    expect((await read('stuck')).status).toEqual({ readyResources: '4/4', pending: [] });

    const made = byName(await composedIn('stuck'));
    const [worker, account] = ['worker.acme-worker.main', 'files.storage.account'].map(
      (key): string => made[`shop.${key}`].status.atProvider.id,
    );
    const lock = `${worker}/providers/Microsoft.Authorization/locks/keep`;
    rig.azure.put(lock, { properties: { level: 'CanNotDelete' } });
    await t.kubectl('delete', 'app', 'shop', '--cascade=foreground', '--wait=false');

    await eventually(async () => {
      const left = (await composedIn('stuck')).map((each) => [each.metadata.name, condition(each, 'Synced')?.message]);
      expect(left).toEqual([['shop.worker.acme-worker.main', expect.stringContaining('ScopeLocked')]]);
    }, 120_000);
    expect((await read('stuck')).metadata.finalizers).toEqual(['foregroundDeletion']);
    expect(rig.azure.get(worker!)).toBeDefined();

    rig.azure.remove(lock);
    await eventually(async () => expect(await read('stuck')).toBeUndefined(), 120_000);
    expect(await composedIn('stuck')).toEqual([]);
    expect([worker, account].map((id) => rig.azure.get(id!) !== undefined)).toEqual([false, true]);
  }, 400_000);
});
