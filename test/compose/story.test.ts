import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { crdNameOf } from '../../src/kube/objects.js';
import { typeOf } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { condition, useSandbox } from '../conformance/rig.js';
import { eventually } from '../support/eventually.js';
import { differing, project } from './edit-support.js';
import { appOf, composed } from './support.js';

const NEEDED = composed(
  appOf(
    `{ api: { type: host.containerapp, uses: [c] }, a: { type: db.postgres }, b: { type: db.mysql }, c: { type: storage } }`,
  ),
);
const kinds = CATALOG.kinds
  .map(typeOf)
  .filter(({ apiVersion, kind }) =>
    NEEDED.some(({ object }) => object.apiVersion === apiVersion && object.kind === kind),
  );
const rig = useSandbox(['--max-reconcile-rate=100'], {
  kinds: kinds.map(crdNameOf),
  emulator: { operationMs: 0, retryAfterSeconds: 0 },
});

const HOST = 'manifests/api.host-containerapp.app.yaml';
const GROUP = 'manifests/group.yaml';

test('an App grows and changes its database, and neither an edit nor the old server is lost', async () => {
  const { azure, cluster, kube } = rig;
  const shop = project();
  const idOf = (type: string) => azure.ids().find((id) => new RegExp(`/${type}/[^/]+$`).test(id))!;
  const stored = (type: string) => JSON.parse(JSON.stringify(azure.stored(idOf(type))));
  const objects = async () => (await Promise.all(kinds.map((kind) => kube.list<ManagedResource>(kind, {})))).flat();

  async function armature(...args: string[]) {
    const { status, stdout, stderr } = await shop.armature(...args);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }
  async function applyAndWait() {
    await cluster.kubectl(['apply', '--filename', shop.at('manifests')]);
    await eventually(async () => {
      // Listing every kind at the usual pace would starve the provider.
      await new Promise((resolve) => setTimeout(resolve, 300));
      const isSettled = (object) =>
        ['Ready', 'Synced']
          .map((type) => condition(object, type))
          .every((each) => each?.status === 'True' && each.observedGeneration === object.metadata.generation);
      const waiting = (await objects()).filter((object) => !isSettled(object));
      expect(waiting.map((each) => `${each.metadata.name}: ${condition(each, 'Synced')?.message}`)).toEqual([]);
    }, 90_000);
  }
  function host() {
    const { template, configuration } = stored('containerApps').properties;
    const secret = (name) => configuration.secrets.find((each) => each.name === name).value;
    const env = template.containers[0].env.map(({ name, value, secretRef }) => [name, value ?? secret(secretRef)]);
    return { maxReplicas: template.scale.maxReplicas, ...Object.fromEntries(env) };
  }

  await armature('add', 'host.containerapp', 'api', '--app-name=shop');
  await armature('add', 'db.postgres', 'orders');
  await armature('synth');
  await applyAndWait();
  const postgres = stored('Microsoft.DBforPostgreSQL/flexibleServers');
  expect(host().ORDERS_URL).toMatch(new RegExp(`^postgresql://app:\\w+@${postgres.name}\\.postgres\\.`));

  azure.change(idOf('containerApps'), ({ properties }) => {
    properties.template.containers[0].image = 'example.azurecr.io/api:42';
  });

  shop.replace(HOST, 'maxReplicas: 10', 'maxReplicas: 30 # for the sales');
  shop.replace(GROUP, 'location: westeurope', 'location: westeurope\n    tags: {owner: sales}');
  const edited = shop.snapshot();
  await armature('add', 'storage', 'files');
  await armature('synth');
  const touched = differing(edited, shop.snapshot());
  expect(touched.filter((name) => name in edited)).toEqual(['app.yaml', 'manifests/.armature-synth', HOST]);
  expect(touched.filter((name) => !(name in edited))).toEqual([
    expect.stringContaining('api.host-containerapp.storage-blob-data-contributor-'),
    'manifests/files.storage.account.yaml',
    'manifests/files.storage.blobs.yaml',
  ]);
  await applyAndWait();
  expect(host()).toMatchObject({ maxReplicas: 30, FILES_URL: expect.stringContaining('.blob.') });
  expect(stored('containerApps').properties.template.containers[0].image).toBe('example.azurecr.io/api:42');
  expect(stored('resourceGroups').tags).toMatchObject({ owner: 'sales' });

  expect(await armature('swap', 'orders', 'db.mysql')).toMatch(
    new RegExp(`Stays behind in Azure.*${postgres.name}`, 's'),
  );
  const [, prune] = /^ +kubectl (.*)$/m.exec(await armature('synth'))!;
  await applyAndWait();
  await cluster.kubectl(prune!.split(' '));

  const mysql = stored('Microsoft.DBforMySQL/flexibleServers');
  expect(host().ORDERS_URL).toMatch(new RegExp(`^mysql://app:\\w+@${mysql.name}\\.mysql\\.`));
  expect(Object.keys(host()).filter((name) => name.startsWith('POSTGRES'))).toEqual([]);
  expect([host().maxReplicas, shop.read(HOST)]).toEqual([30, expect.stringContaining('30 # for the sales')]);
  expect((await objects()).filter(({ metadata }) => metadata.name.includes('postgres'))).toEqual([]);
  expect(stored('Microsoft.DBforPostgreSQL/flexibleServers')).toEqual(postgres);
  expect(azure.stored(`${postgres.id}/databases/app`)).toBeDefined();
  expect(azure.requests.filter(({ method }) => method === 'DELETE')).toEqual([]);
}, 240_000);
