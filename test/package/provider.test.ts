import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { globPattern } from '../../src/json/text.js';
import { tar } from '../../src/build/packaging/files.js';
import { toLayout } from '../../src/build/packaging/oci/layout.js';
import { packageLayers, toPackage } from '../../src/build/packaging/oci/xpkg.js';
import { baseCrds, kindCrd } from '../../src/provider/crds.js';
import { defaultKinds } from '../../src/provider/kinds/default-kinds.js';
import { fromKubeconfig } from '../../src/testing/control-plane/access.js';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';
import { writeNodeBase } from '../../src/testing/crossplane/local-image.js';
import { ARCHITECTURE } from '../../src/testing/crossplane/registry.js';
import { startControlPlane, startEmulator, type ControlPlane, type Emulator } from '../../src/testing/index.js';
import { providerRights } from '../../src/testing/sandbox/rights.js';
import { condition } from '../conformance/rig.js';
import { inRepository, node, objectsIn, useFolders, writeBase } from '../build/packaging/support.js';
import { eventually } from '../support/eventually.js';
import { startContainer } from './container.js';
import { lint, requireTools, startRegistry, tool } from './tools.js';

const NAMESPACE = 'crossplane-system';
const scratch = useFolders();
const install = (name: string) => objectsIn(inRepository(`examples/install/${name}.yaml`))[0];
const cleanups: (() => Promise<unknown>)[] = [];

let folder: string;
let host: string;
let built: { file: string; digest: string; pushed: string };
/** What Crossplane's parser finds in the image that came back from the registry. */
let pulled: Awaited<ReturnType<typeof lint>>;

const armature = (...args: string[]) =>
  node([inRepository('dist/cli/main.js'), 'package', `--arch=${ARCHITECTURE}`, ...args], folder);

beforeAll(async () => {
  requireTools('go', 'skopeo', 'umoci', 'runc', 'docker-registry');
  if (process.getuid?.() !== 0) throw new Error('runc needs root to run a container as another user. Use sudo.');
  const workspace = await createWorkspace('image');
  folder = workspace.folder;
  const registry = await startRegistry(folder);
  host = registry.host;
  cleanups.push(workspace.remove, registry.stop);

  // In Docker's format, as many bases are, and named by tag and digest, as people pin them.
  const upload = ['copy', '--dest-tls-verify=false', '--format=v2s2', `--digestfile=${folder}/digest`];
  await tool('skopeo', ...upload, `oci:${await writeNodeBase(folder)}`, `docker://${host}/node:24`);
  const base = `${host}/node:24@${readFileSync(join(folder, 'digest'), 'utf8')}`;

  const { status, stdout, stderr } = await armature(`--base=${base}`, `--push=${host}/acme/azure:v1`, '--output=json');
  if (status !== 0) throw new Error(stderr);
  built = JSON.parse(stdout);
  await tool('skopeo', 'copy', '--src-tls-verify=false', `docker://${built.pushed}`, `oci:${folder}/pulled:v1`);
  pulled = await lint(join(folder, 'pulled'));
}, 600_000);

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

test('the package comes back from the registry with the digest that was printed', () => {
  const { manifests } = JSON.parse(readFileSync(join(folder, 'pulled/index.json'), 'utf8'));
  expect(manifests).toMatchObject([{ digest: built.digest }]);
});

test("it passes Crossplane's parser and linter, which lose nothing of any CRD", () => {
  expect(pulled.layers).toEqual(['', '', 'base', 'upbound']);
  expect(pulled.meta).toMatchObject(objectsIn(inRepository('package/crossplane.yaml'))[0]);
  const expected = [...baseCrds(), ...defaultKinds(CATALOG).map((kind) => kindCrd(kind, CATALOG))];
  expect(pulled.objects).toHaveLength(expected.length);
  // Go leaves out what is empty or false.
  const plain = (value: unknown) =>
    JSON.parse(JSON.stringify(value), (key, each) =>
      key !== 'default' && (each === false || each === '' || each?.length === 0 || isNoProperties(key, each))
        ? undefined
        : each,
    );
  const isNoProperties = (key: string, value: object) => key === 'properties' && Object.keys(value).length === 0;
  for (const [index, crd] of expected.entries()) expect(plain(pulled.objects[index].spec)).toEqual(plain(crd.spec));
});

test("the file does too, loaded as Crossplane's CLI loads one to push it", async () => {
  const { layers, objects } = await lint(join(folder, built.file));
  expect(layers).toEqual(pulled.layers);
  expect(objects).toHaveLength(pulled.objects.length);
});

test('the linter does refuse a provider that holds what it may not', async () => {
  const objects = [{ apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition', metadata: { name: 'a' } }];
  const empty = { os: 'linux', architecture: 'amd64', rootfs: { type: 'layers', diff_ids: [] } } as const;
  const image = toPackage({ config: empty, layers: [] }, await packageLayers({ ...pulled, objects, examples: [] }));
  const at = scratch({ 'bad.xpkg': await tar(toLayout([image]).files) });
  await expect(lint(join(at, 'bad.xpkg'))).rejects.toThrow('object is not a CRD');
});

test('a package for two architectures is pushed whole', async () => {
  const base = await writeBase(scratch(), undefined, ['amd64', 'arm64']);
  const flags = ['--arch', 'amd64', 'arm64', '--kinds=armresources.*', '--out=both.xpkg', '--output=json'];
  const { digest } = JSON.parse((await armature(`--base=${base}`, `--push=${host}/both:v1`, ...flags)).stdout);
  for (const architecture of ['amd64', 'arm64']) {
    const inspect = [`--override-arch=${architecture}`, 'inspect', '--tls-verify=false', '--config'];
    const config = await tool('skopeo', ...inspect, `docker://${host}/both@${digest}`);
    expect(JSON.parse(config)).toMatchObject({ architecture });
  }
});

test('a base that the registry lacks is named, with the reason', async () => {
  expect(await armature(`--base=${host}/node:0`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/armature: cannot pull \S+node:0: .*manifest unknown/),
  });
});

describe('the pulled image, run as Crossplane runs it', () => {
  let cluster: ControlPlane;
  let azure: Emulator;
  let token: string;
  let provider: ReturnType<typeof startContainer>;

  function start(args: string[] = []) {
    const { hostname, port } = new URL(cluster.server);
    const container = startContainer({
      bundle: join(folder, 'bundle'),
      args,
      env: {
        KUBERNETES_SERVICE_HOST: hostname,
        KUBERNETES_SERVICE_PORT: port,
        POD_NAMESPACE: NAMESPACE,
        // A pod has a network of its own. Here the default addresses would be open to other machines.
        METRICS_BIND_ADDRESS: '127.0.0.1:0',
        HEALTH_PROBE_BIND_ADDRESS: '127.0.0.1:0',
      },
      volumes: {
        '/var/run/secrets/kubernetes.io/serviceaccount': { token, 'ca.crt': cluster.ca, namespace: NAMESPACE },
        '/var/run/secrets/azure/tokens': { 'azure-identity-token': 'a projected token' },
      },
    });
    cleanups.push(container.remove);
    return container;
  }

  async function activate(wanted: (crd: (typeof pulled.objects)[number]) => boolean) {
    const crds = pulled.objects.filter(wanted).map(({ status: _status, ...crd }) => crd);
    await cluster.apply(...crds);
    await cluster.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
  }

  async function becomesReady(namespace: string, path: string) {
    const flags = [`--namespace=${namespace}`, `--filename=${inRepository(path)}`];
    await cluster.kubectl(['create', 'namespace', namespace]);
    await cluster.kubectl(['apply', ...flags]);
    const items = await eventually(async () => {
      await sleep(1000);
      const { items } = JSON.parse(await cluster.kubectl(['get', ...flags, '--output=json']));
      const waiting = items.filter((item) => condition(item, 'Ready')?.status !== 'True');
      expect(waiting.map(({ kind, metadata, status }) => [kind, metadata.name, status?.conditions])).toEqual([]);
      return items;
    }, 110_000);
    const ids: string[] = items.map(({ status }) => status.atProvider.id);
    expect(ids.filter((id) => !azure.stored(id))).toEqual([]);
    return ids;
  }

  beforeAll(async () => {
    azure = await startEmulator({ throttle: false });
    cleanups.push(() => azure.close());
    cluster = await startControlPlane();
    cleanups.push(cluster.stop);
    await tool('umoci', 'unpack', `--image=${folder}/pulled:v1`, join(folder, 'bundle'));
    const types = pulled.objects.map(({ spec }) => ({ apiVersion: `${spec.group}/v1beta1`, ...spec.names }));
    const kubeconfig = await cluster.kubeconfigFor({ namespace: NAMESPACE, name: 'pod', rules: providerRights(types) });
    ({ token } = fromKubeconfig(readFileSync(kubeconfig, 'utf8')).user as { token: string });
  });

  test('starts with no arguments, and is ready before any CRD exists', async () => {
    provider = start();
    const { health } = await provider.logged('Started');
    await eventually(async () => expect((await fetch(`${health}/readyz`)).status).toBe(200));
    expect(provider.entries('Started controller')).toEqual([]);
  });

  let first: string[];

  test("reconciles the examples by workload identity, once the example's policy activates their kinds", async () => {
    const patterns: RegExp[] = install('activation').spec.activate.map(globPattern);
    expect(patterns.filter((each) => !pulled.objects.some(({ metadata }) => each.test(metadata.name)))).toEqual([]);
    await activate(
      ({ metadata, spec }) =>
        /ProviderConfig/.test(spec.names.kind) || patterns.some((each) => each.test(metadata.name)),
    );

    const { subscriptionId, tenantId } = azure.credentials;
    const config = install('config');
    const endpoints = { resourceManager: azure.url, authority: azure.url, caBundle: azure.ca };
    azure.addPrincipal({ clientId: config.spec.clientID, federatedToken: 'a projected token' });
    await cluster.apply({
      ...config,
      spec: { ...config.spec, subscriptionID: subscriptionId, tenantID: tenantId, endpoints },
    });

    first = await becomesReady('shop', 'examples');
    expect(new Set(azure.tokenRequests.map(({ kind }) => kind))).toEqual(new Set(['federated']));
  });

  test('reconciles the stacks, whose kinds are activated later still', async () => {
    const stacks = readdirSync(inRepository('examples/stacks')).map((file) => `examples/stacks/${file}`);
    const used = stacks.flatMap((path) => objectsIn(inRepository(path)));
    await activate(({ spec }) =>
      used.some(({ apiVersion, kind }) => kind === spec.names.kind && apiVersion.startsWith(`${spec.group}/`)),
    );
    const ids = await Promise.all(stacks.map((path, index) => becomesReady(`stack-${index}`, path)));
    expect(ids.flat().length).toBeGreaterThan(stacks.length);
  });

  test('is refused nothing, and exits cleanly on SIGTERM', async () => {
    expect(await provider.terminate()).toBe('exit 0');
    expect(provider.log()).not.toMatch(/forbidden|EROFS|EACCES|"level":"error"/i);
  });

  test("with the example's runtime config, both replicas pass their probes, and one deletes the examples", async () => {
    const { replicas, template } = install('runtime').spec.deploymentTemplate.spec;
    const [{ args, livenessProbe, readinessProbe }] = template.spec.containers;
    const pods = Array.from({ length: replicas }, () => start(args));
    for (const pod of pods) {
      const { health } = await pod.logged('Started');
      for (const { httpGet } of [livenessProbe, readinessProbe]) {
        await eventually(async () => expect((await fetch(`${health}${httpGet.path}`)).status).toBe(200));
      }
    }
    await cluster.kubectl(['delete', '--namespace=shop', `--filename=${inRepository('examples')}`]);
    expect(first.filter((id) => azure.stored(id))).toEqual([]);
    expect(pods.map((pod) => pod.entries('Became the leader').length).sort((a, b) => a - b)).toEqual([0, 1]);
  });
});
