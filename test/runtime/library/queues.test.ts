import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startQueueServer } from '../../../examples/providers/queues/src/server.js';
import { KubeClient } from '../../../src/kube/client.js';
import { loadKubeConfig } from '../../../src/kube/transport/config.js';
import type { ManagedResource } from '../../../src/runtime/resource.js';
import { SECRET, type DataObject } from '../../../src/runtime/secrets.js';
import { startSandbox, type Sandbox } from '../../../src/testing/sandbox/index.js';
import { eventually } from '../../support/eventually.js';
import { linkedExample } from './support.js';

const apiVersion = 'queues.example.org/v1alpha1';
const QUEUE = { apiVersion, kind: 'Queue', plural: 'queues' };
const namespace = 'default';

const server = await startQueueServer();
const { folder, program } = linkedExample('queues');
const said: string[] = [];
let sandbox: Sandbox;
let kube: KubeClient;

const secret = (name: string, value: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace, name },
  stringData: { value },
});
const config = (name: string, credentials: string) => [
  secret(name, credentials),
  {
    apiVersion,
    kind: 'ClusterProviderConfig',
    metadata: { name },
    spec: { credentials: { source: 'Secret', secretRef: { namespace, name, key: 'value' } } },
  },
];
const create = (name: string, forProvider: object = {}, spec: object = {}, metadata: object = {}) =>
  kube.create(QUEUE, {
    apiVersion,
    kind: 'Queue',
    metadata: { namespace, name, ...metadata },
    spec: { forProvider: { region: 'eu', ...forProvider }, ...spec },
  } as ManagedResource);
const get = (name: string) => kube.get<ManagedResource>(QUEUE, { namespace, name });
const remove = (name: string) => sandbox.cluster.kubectl(['delete', 'queue', name, '--timeout=60s']);
const has = (name: string, condition: object) =>
  eventually(async () => {
    const object = await get(name);
    expect(object?.status?.conditions).toContainEqual(expect.objectContaining(condition));
    return object!;
  });
const ready = async (name: string) =>
  (await has(name, { type: 'Ready', status: 'True' })).status!.atProvider!.id as string;
const calls = (method: string, id: string) =>
  server.requests.filter((each) => each.method === method && each.path.endsWith(id));

beforeAll(async () => {
  sandbox = await startSandbox({
    program,
    watch: true,
    progress: (message) => said.push(message),
    providerArgs: ['--poll=300ms', '--min-poll=100ms'],
  });
  kube = await KubeClient.connect(loadKubeConfig(sandbox.cluster.kubeconfig));
  await sandbox.cluster.apply(...config('default', JSON.stringify(server.credentials)));
});
afterAll(async () => {
  await kube?.close();
  await sandbox?.stop();
  await server.close();
});

test.concurrent("a queue takes the server's ID, keeps its key, stays quiet, is put right, and goes", async () => {
  await create('plain', {}, { writeConnectionSecretToRef: { name: 'plain' } });
  const id = await ready('plain');
  const { url, accessKey, retentionDays } = server.queues.get(id)!;
  const { metadata } = await has('plain', { type: 'Synced', status: 'True' });
  expect([retentionDays, metadata.annotations?.['crossplane.io/external-name']]).toEqual([7, id]);

  const reads = calls('GET', id).length;
  await eventually(() => expect(calls('GET', id).length).toBeGreaterThan(reads + 2));
  expect([calls('PATCH', id), (await get('plain'))?.metadata.resourceVersion]).toEqual([[], metadata.resourceVersion]);
  const details = await kube.get<DataObject>(SECRET, { namespace, name: 'plain' });
  expect(details?.data).toEqual({ url: btoa(url), accessKey: btoa(accessKey) });

  server.queues.get(id)!.retentionDays = 1;
  await eventually(() => expect(server.queues.get(id)?.retentionDays).toBe(7));
  await remove('plain');
  expect(server.queues.has(id)).toBe(false);
});

test.concurrent('a rotated password is sent once, and shows nowhere', async () => {
  await sandbox.cluster.apply(secret('locked', 'first-password'));
  await create('locked', { passwordSecretRef: { name: 'locked', key: 'value' } });
  const id = await ready('locked');
  expect(server.queues.get(id)?.password).toBe('first-password');

  await sandbox.cluster.apply(secret('locked', 'second-password'));
  await eventually(() => expect(server.queues.get(id)?.password).toBe('second-password'));
  const reads = calls('GET', id).length;
  await eventually(() => expect(calls('GET', id).length).toBeGreaterThan(reads + 2));
  expect(calls('PATCH', id)).toHaveLength(1);
  expect(JSON.stringify(await get('locked')) + sandbox.provider.log()).not.toMatch(/(first|second)-password/);
});

test.concurrent('a selector waits for its target, and the queue can go after the target has', async () => {
  await create('source', { deadLetterQueueIdSelector: { matchLabels: { role: 'dead' } } });
  await has('source', { type: 'Synced', status: 'False' });
  await create('target', {}, {}, { labels: { role: 'dead' } });
  const [source, target] = [await ready('source'), await ready('target')];
  expect(server.queues.get(source)?.deadLetterQueueId).toBe(target);
  await remove('target');
  await remove('source');
  expect(server.queues.has(source)).toBe(false);
});

test.concurrent('the API server holds objects to the schema', async () => {
  await expect(create('far', { region: 'mars' })).rejects.toThrow('Unsupported value');
  await create('fixed');
  const move = kube.patch(QUEUE, { namespace, name: 'fixed' }, { spec: { forProvider: { region: 'us' } } });
  await expect(move).rejects.toThrow('a queue cannot move');
});

test.concurrent('the provider holds values from elsewhere to it, and such an object can still be deleted', async () => {
  await sandbox.cluster.apply(secret('days', 'many'));
  await create('vague', {}, { valuesFrom: [{ path: 'retentionDays', secretKeyRef: { name: 'days', key: 'value' } }] });
  await has('vague', { message: expect.stringContaining('spec.forProvider.retentionDays must be integer') });
  await remove('vague');
});

test.concurrent('credentials that cannot be read are named and not quoted', async () => {
  await sandbox.cluster.apply(...config('garbled', 'token=hunter2'));
  await create('stranded', {}, { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'garbled' } });
  const object = await has('stranded', { message: expect.stringContaining('the credentials must be JSON') });
  expect(JSON.stringify(object)).not.toContain('hunter2');
});

test.concurrent('metrics are served for the kind', async () => {
  await create('counted');
  await ready('counted');
  const { metrics } = (await sandbox.provider.logged('Started')) as { metrics: string };
  expect(await (await fetch(`${metrics}/metrics`)).text()).toMatch(
    /^crossplane_managed_resource_ready\{.*Queue.*\} [1-9]/m,
  );
});

test('a change of source restarts the provider: with a new version, a renamed field and a cluster-scoped kind', async () => {
  await create('elder', { retentionDays: 3 });
  const id = await ready('elder');
  const file = join(folder, 'src/queue.ts');
  const source = readFileSync(file, 'utf8');
  writeFileSync(file, `${source}}`);
  await eventually(() => expect(said.at(-1)).toMatch(/^Cannot restart the provider: .*cannot print its CRDs/));
  expect(sandbox.provider.ending()).toBeUndefined();

  const main = readFileSync(program, 'utf8');
  const shared = `.manage({ ...Queue, kind: 'SharedQueue', plural: 'sharedqueues', scope: 'Cluster' }, handlers).run()`;
  writeFileSync(
    program,
    `let handlers;\n${main.replace('(Queue, {', '(Queue, handlers = {').replace('.run()', shared)}`,
  );
  const versions = "version: 'v1', olderVersions: ['v1alpha1']";
  writeFileSync(
    file,
    source.replace("version: 'v1alpha1'", versions).replace('default: 7', "default: 7, formerly: 'days'"),
  );
  await eventually(() => expect(said.at(-1)).toBe('Restarted the provider'));

  await kube.patch(QUEUE, { namespace, name: 'elder' }, { spec: { forProvider: { days: 5 } } });
  await eventually(() => expect(server.queues.get(id)?.retentionDays).toBe(5));
  const forProvider = { region: 'eu', deadLetterQueueIdRef: { name: 'elder' } };
  const spec = { namespace, forProvider, writeConnectionSecretToRef: { name: 'all' } };
  await sandbox.cluster.apply({ apiVersion, kind: 'SharedQueue', metadata: { name: 'all' }, spec });
  const linked = () => [...server.queues.values()].filter((each) => each.deadLetterQueueId === id);
  await eventually(async () =>
    expect((await kube.get<DataObject>(SECRET, { namespace, name: 'all' }))?.data?.url).toBeDefined(),
  );
  expect(linked()).toHaveLength(1);
  await kube.delete({ apiVersion, kind: 'SharedQueue', plural: 'sharedqueues' }, { name: 'all' });
  await eventually(() => expect(linked()).toEqual([]));
});
