import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { kindCrd } from '../../src/provider/crds.js';
import { eventually } from '../support/eventually.js';
import { IDENTITY, location, named, storageBody, useSandbox } from './rig.js';

const rig = useSandbox(undefined, {
  kinds: ['storageaccounts.*', 'containers.storage.*', 'userassignedidentities.*', 'flexibleservers.dbforpostgresql.*'],
});

async function setUp(namespace: string, service: string, kind: string, name: string) {
  const t = await rig.tenant(namespace);
  const address = `${kind}.${service}.arm.m.crossplane.io/${name}`;
  const apply = (
    forProvider: object,
    { metadata = {}, ...spec }: { metadata?: object; [field: string]: unknown } = {},
  ) =>
    rig.cluster.apply({
      apiVersion: `${service}.arm.m.crossplane.io/v1beta1`,
      kind,
      metadata: { namespace, name, ...metadata },
      spec: { forProvider, ...spec },
    });
  const read = async () => JSON.parse(await t.kubectl('get', address, '--output=json'));
  const ready = () => t.kubectl('wait', address, '--for=condition=Ready', '--timeout=60s');
  const failing = (text: string) =>
    eventually(async () => expect(JSON.stringify((await read()).status?.conditions)).toContain(text));
  return { t, apply, read, ready, failing };
}

test.concurrent('required fields are demanded only where the policies allow a create', async () => {
  const { t, apply, read, ready } = await setUp('required', 'storage', 'StorageAccount', 'required');
  const placed = { resourceGroupName: 'required' };
  await expect(apply({ ...placed, location, kind: 'StorageV2' })).rejects.toThrow(
    'spec.forProvider.sku is a required parameter',
  );
  await expect(apply({ ...placed, ...storageBody, sku: {} })).rejects.toThrow(
    'spec.forProvider.sku.name is a required parameter',
  );

  const id = t.idOf('Microsoft.Storage/storageAccounts', 'required');
  rig.azure.put(id, storageBody);
  await apply({}, { managementPolicies: ['Observe'], metadata: named(id) });
  await ready();
  expect((await read()).status.atProvider).toMatchObject({ id, sku: { name: 'Standard_LRS' } });
  expect(t.writes()).toEqual([]);
});

test.concurrent(
  'a required field may come from initProvider, and with valuesFrom it is checked before the create',
  async () => {
    const { t, apply, ready, failing } = await setUp('resolved', 'storage', 'StorageAccount', 'resolved');
    const forProvider = { resourceGroupName: 'resolved', location, kind: 'StorageV2' };
    await t.setSecret('owner', { name: 'me' });
    await apply(forProvider, { valuesFrom: [{ path: 'tags.owner', secretKeyRef: { name: 'owner', key: 'name' } }] });
    await failing('create failed: spec.forProvider.sku is a required parameter; set it');
    expect(t.writes()).toEqual([]);

    await apply(forProvider, { initProvider: { sku: storageBody.sku } });
    await ready();
    expect(t.writes()).toMatchObject([{ body: storageBody }]);
  },
);

test.concurrent(
  'a secret has no plain field, and a lost generated Secret is an error and never a new password',
  async () => {
    const { t, apply, ready, failing } = await setUp('generated', 'dbforpostgresql', 'FlexibleServer', 'generated');
    const placed = { resourceGroupName: 'generated', location };
    await expect(apply({ ...placed, properties: { administratorLoginPassword: 'x' } })).rejects.toThrow(
      'administratorLoginPassword: field not declared in schema',
    );

    await apply({
      ...placed,
      properties: { administratorLoginPasswordSecretRef: { name: 'admin', key: 'pw', generate: true } },
    });
    await ready();
    expect(t.writes().map(({ body }) => body)).toEqual([
      { location, properties: { administratorLoginPassword: (await t.secret('admin'))?.pw } },
    ]);
    await t.kubectl('delete', 'secret', 'admin');
    await failing('restore the Secret');
    expect([await t.secret('admin'), t.writes().length]).toEqual([undefined, 1]);
  },
);

test.concurrent("a container's parent can be its account, even one that is an ArmResource", async () => {
  const { t, apply, read, ready, failing } = await setUp('parents', 'storage', 'Container', 'logs');
  await apply({});
  await failing('set parentId, parentIdRef or parentIdSelector');

  await t.apply('parents', 'Microsoft.Storage/storageAccounts@2024-01-01', storageBody);
  await apply({ parentIdRef: { apiVersion: 'arm.m.crossplane.io/v1beta1', kind: 'ArmResource', name: 'parents' } });
  await ready();
  expect((await read()).status.atProvider.id).toMatch(
    /storageAccounts\/parents\/blobServices\/default\/containers\/logs$/,
  );
});

test.concurrent('a response that breaks its schema does not stop status, nor keep it changing', async () => {
  const { t, apply, read, ready } = await setUp('broken', 'managedidentity', 'UserAssignedIdentity', 'app');
  await apply({ resourceGroupName: 'broken', location });
  await ready();
  rig.azure.change(t.idOf(IDENTITY, 'app'), (resource) => {
    Object.assign(resource, { systemData: 'no object', unheardOf: 1, tags: { n: 7, empty: null } });
    Object.assign(resource.properties, { clientId: { not: 'text' } });
  });
  const shown = await eventually(async () => {
    const object = await read();
    expect(object.status.atProvider.tags).toEqual({ n: '7' });
    return object;
  });
  expect(shown.status.atProvider.properties).not.toHaveProperty('clientId');
  await t.polls(4);
  expect((await read()).metadata.resourceVersion).toBe(shown.metadata.resourceVersion);
});

test.concurrent('one ID has one owner across kinds', async () => {
  const { t, apply, ready } = await setUp('across', 'managedidentity', 'UserAssignedIdentity', 'app');
  await apply({ resourceGroupName: 'across', location });
  await ready();
  await t.apply('app', IDENTITY, { location }, { arm: { adopt: true } });
  await t.failing('app', 'already managed by UserAssignedIdentity across/app');
  expect(t.writes()).toHaveLength(1);
});

test.concurrent('a kind whose CRD is installed later works with no restart', async () => {
  const { t, apply, ready } = await setUp('later', 'network', 'RouteTable', 'routes');
  expect(rig.provider.log()).not.toContain('RouteTable');
  await rig.cluster.apply(kindCrd(CATALOG.ofType('Microsoft.Network/routeTables')[0]!, CATALOG));
  await eventually(() => apply({ resourceGroupName: 'later', location }));
  await ready();
  expect(t.resources()).toHaveLength(1);
});

test.concurrent("kubectl explain shows Azure's words, and ours for a reference field", async () => {
  const explain = (path: string) => rig.cluster.kubectl(['explain', `flexibleservers.spec.forProvider.${path}`]);
  await eventually(async () =>
    expect(await explain('properties.storage.storageSizeGB')).toMatch(/DESCRIPTION:\s+.*[Ss]ize/),
  );
  expect(await explain('properties.network.delegatedSubnetResourceIdRef')).toContain('from Subnet objects');
});
