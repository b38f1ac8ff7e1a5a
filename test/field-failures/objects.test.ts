import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { ObjectName, ResourceType } from '../../src/kube/objects.js';
import { ARM_RESOURCE, typeOf } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { condition, GROUP, IDENTITY, location, named, SERVER, useSandbox } from '../conformance/rig.js';
import { eventually } from '../support/eventually.js';

const OTHER_SUBSCRIPTION = '99999999-0000-4000-8000-000000000000';
const NETWORK = 'Microsoft.Network/virtualNetworks@2024-05-01';
const SUBNET = 'Microsoft.Network/virtualNetworks/subnets@2024-05-01';
const CLUSTER = 'Microsoft.ContainerService/managedClusters';
const [IDENTITIES, GATEWAYS, SERVERS] = [IDENTITY, 'Microsoft.Network/natGateways', SERVER].map((type) =>
  typeOf(CATALOG.ofType(type.split('@')[0]!)[0]!),
) as [ResourceType, ResourceType, ResourceType];

// Only the objects that ask for it are polled, so that those of a finished test cost the others nothing.
const rig = useSandbox(['--poll=1h', '--min-poll=200ms', '--trust-namespaced-configs'], {
  kinds: ['userassignedidentities.*', 'natgateways.*', 'flexibleservers.dbforpostgresql.*'],
  emulator: { subscriptions: [OTHER_SUBSCRIPTION] },
});
const polled = { annotations: { 'crossplane.io/poll-interval': '300ms' } };
const under = (name: string) => ({ forProvider: { resourceGroupName: undefined, parentIdRef: { name } } });
const create = (type: ResourceType, metadata: ObjectName, spec: object) =>
  rig.kube.create(type, { apiVersion: type.apiVersion, kind: type.kind, metadata, spec });
const web = { properties: { addressPrefix: '10.0.1.0/24' } };

test.concurrent('deleting a group, a server and a database needs no order, and one DELETE each', async () => {
  async function deleteInOrder(order: string, arm = {}) {
    const namespace = `order-${order}${'deleteContents' in arm ? '-whole' : ''}`;
    const t = await rig.tenant(namespace);
    rig.azure.remove(t.groupId);
    const metadata = named(namespace);
    await t.create('g', GROUP, { location }, { forProvider: { resourceGroupName: undefined }, metadata, arm });
    await t.create('s', SERVER, { location }, { ...under('g'), metadata, arm });
    await t.create('d', SERVER.replace('@', '/databases@'), {}, under('s'));
    await t.settled('d');
    await t.remove(...order.split(''));
    expect(rig.azure.get(t.groupId)).toBeUndefined();
    return t.requests('DELETE').length;
  }
  const [deletes] = await Promise.all([
    Promise.all(['gsd', 'gds', 'sgd', 'sdg', 'dgs', 'dsg'].map((order) => deleteInOrder(order))),
    // Here a parent goes from under its children.
    Promise.all(['gsd', 'sdg'].map((order) => deleteInOrder(order, { deleteContents: true }))),
  ]);
  expect(deletes).toEqual([3, 3, 3, 3, 3, 3]);
});

test.concurrent('a change that Azure ignores is named after three writes, and the next edit is sent', async () => {
  const t = await rig.tenant('ignored');
  const type = 'Microsoft.Example/widgets@2026-01-01';
  const resize = (size: number) => t.patch('app', { spec: { forProvider: { body: { properties: { size } } } } });
  await t.create('app', type, { location, properties: { size: 1 } });
  await t.settled('app');
  const stubborn = rig.azure.inject({ path: t.idOf(type, 'app'), ignore: ['properties.size'], times: Infinity });
  await resize(2);
  await eventually(() => expect(stubborn.hits).toBe(3));
  await eventually(async () =>
    expect(condition(await t.get('app'), 'Synced')).toMatchObject({
      status: 'False',
      message: expect.stringMatching(/properties\.size \(wanted 2, still 1\).*ignoreChanges$/),
    }),
  );
  expect(stubborn.hits).toBe(3);

  stubborn.clear();
  await resize(3);
  await t.settled('app');
  expect(rig.azure.get(t.idOf(type, 'app'))?.properties.size).toBe(3);
});

test.concurrent.each(['create', 'update'])(
  'a late failure of the %s stays on show through its retries, and clears when one works',
  async (verb) => {
    const t = await rig.tenant(`late-${verb}`);
    if (verb === 'update') {
      await t.create('hub', NETWORK, { location });
      await t.settled('hub');
    }
    const quota = { code: 'ResourceQuotaExceeded', message: 'No room.' };
    const failOperation = { code: 'Outer', message: 'See details.', details: [quota] };
    const fault = rig.azure.inject({ method: 'PUT', path: t.idOf(NETWORK, 'hub'), times: Infinity, failOperation });
    await t.apply('hub', NETWORK, { location, properties: { flowTimeoutInMinutes: 10 } });
    const { generation } = (await t.failing('hub', 'ResourceQuotaExceeded: No room.')).metadata;

    const seen: (ManagedResource | undefined)[] = [];
    await eventually(async () => {
      seen.push(await t.get('hub'));
      expect(fault.hits).toBeGreaterThan(2);
    });
    for (const object of seen) {
      expect(condition(object, 'Ready')?.status).toBe('False');
      expect(condition(object, 'Synced')).toMatchObject({
        status: 'False',
        observedGeneration: generation,
        message: expect.stringMatching(/ResourceQuotaExceeded: No room.*correlation ID/),
      });
    }
    fault.clear();
    expect(condition(await t.settled('hub'), 'Synced')?.message).toBeUndefined();
  },
);

test.concurrent('an autoscaler, a failover and a reapply from Git cause no write, and outlast an edit', async () => {
  const t = await rig.tenant('gitops');
  const [cluster, server] = [t.idOf(CLUSTER, 'aks'), t.idOf(SERVER, 'gitops')];
  const pool = (name: string, tags: object, spec = {}) =>
    t.manifest(
      name,
      `${CLUSTER}/agentPools@2024-09-01`,
      { properties: { vmSize: 'Standard_D2s_v5', tags } },
      { ...under('aks'), metadata: polled, ...spec },
    );
  const address = { apiVersion: ARM_RESOURCE.apiVersion, kind: 'ArmResource', name: 'address' };
  const inGit = (tags: object) => [
    t.manifest(
      'aks',
      `${CLUSTER}@2024-09-01`,
      { location, tags, properties: { agentPoolProfiles: [{ name: 'system' }] } },
      {
        metadata: polled,
        initProvider: { body: { properties: { agentPoolProfiles: [{ name: 'system', count: 2 }] } } },
      },
    ),
    pool('unset', tags),
    pool('initial', tags, { initProvider: { body: { properties: { count: 2 } } } }),
    t.manifest(
      'gitops',
      SERVER,
      { location, tags },
      { metadata: polled, initProvider: { body: { properties: { availabilityZone: '2' } } } },
    ),
    t.manifest('address', 'Microsoft.Network/publicIPAddresses@2024-05-01', { location }),
    {
      apiVersion: GATEWAYS.apiVersion,
      kind: GATEWAYS.kind,
      metadata: { namespace: 'gitops', name: 'nat', ...polled },
      spec: {
        forProvider: { resourceGroupName: 'gitops', location, properties: { publicIpAddresses: [{ idRef: address }] } },
      },
    },
  ];
  const objects = async () => [
    ...(await rig.kube.list<ManagedResource>(ARM_RESOURCE, { namespace: 'gitops' })),
    ...(await rig.kube.list<ManagedResource>(GATEWAYS, { namespace: 'gitops' })),
  ];
  async function apply(tags: object) {
    await rig.cluster.apply(...inGit(tags));
    for (const name of ['aks', 'unset', 'initial', 'gitops']) await t.settled(name);
    await eventually(async () => expect(condition((await objects()).at(-1), 'Ready')?.status).toBe('True'));
  }

  await apply({ env: 'dev' });
  const pools = ['system', 'unset', 'initial'].map((name) => `${cluster}/agentPools/${name}`);
  for (const id of pools) rig.azure.change(id, ({ properties }) => (properties.count = 7));
  rig.azure.change(server, ({ properties }) => (properties.availabilityZone = '3'));
  const writes = t.writes().length;
  await eventually(async () =>
    expect((await t.get('initial'))?.status).toHaveProperty('atProvider.properties.count', 7),
  );
  await apply({ env: 'dev' });
  await t.polls(15);
  expect(t.writes()).toHaveLength(writes);
  expect((await objects()).map(({ metadata }) => metadata.generation)).toEqual([1, 1, 1, 1, 1, 1]);

  await apply({ env: 'prod' });
  expect(pools.map((id) => rig.azure.get(id)?.properties.count)).toEqual([7, 7, 7]);
  expect(rig.azure.get(server)).toMatchObject({ tags: { env: 'prod' }, properties: { availabilityZone: '3' } });
  expect(rig.azure.get(pools[2]!)?.properties.tags).toEqual({ env: 'prod' });
  await t.kubectl('annotate', 'managed', '--all', 'crossplane.io/poll-interval-');
});

test.concurrent('a short name and a full ID observe the same resource, and a wrong ID sends nothing', async () => {
  const t = await rig.tenant('observers');
  const id = t.idOf(IDENTITY, 'otter');
  rig.azure.put(id, { location });
  async function observe(name: string, externalName: string, forProvider = {}) {
    const metadata = { namespace: 'observers', name, ...named(externalName) };
    await create(IDENTITIES, metadata, { forProvider, managementPolicies: ['Observe'] });
    return eventually(async () => {
      const stored = await rig.kube.get<ManagedResource>(IDENTITIES, metadata);
      return { synced: condition(stored, 'Synced')!.message ?? 'yes', atProvider: stored?.status?.atProvider };
    });
  }

  const wrongType = await observe('wrong-type', t.idOf(NETWORK, 'otter'));
  const elsewhere = await observe('elsewhere', id, { resourceGroupName: 'other' });
  expect(wrongType.synced).toContain(`expected {scope}/providers/${IDENTITY.split('@')[0]}/{name}`);
  expect(elsewhere.synced).toContain(`expected ${id.replace('/observers/', '/other/')}`);
  expect(rig.azure.requests.filter(({ path }) => path.endsWith('/otter'))).toEqual([]);

  const { principalId } = rig.azure.get(id)!.properties;
  const found = { synced: 'yes', atProvider: { location, properties: { principalId } } };
  expect(await observe('short', 'otter', { resourceGroupName: 'observers' })).toMatchObject(found);
  expect(await observe('full', id.replace('resourceGroups', 'resourcegroups'))).toMatchObject(found);
  expect(t.writes()).toEqual([]);
});

test.concurrent.each(['subscription', 'parent'])(
  'another %s is refused with both IDs, can be undone, and is spared by a deletion',
  async (what) => {
    const t = await rig.tenant(`new-${what}`);
    const own = await t.ownConfig();
    const ours = t.idOf(IDENTITY, 'app');
    const { subscriptionId } = rig.azure.credentials;
    const elsewhere = what === 'parent' ? `${t.groupId}-2` : t.groupId.replace(subscriptionId, OTHER_SUBSCRIPTION);
    const theirs = ours.replace(t.groupId, elsewhere);
    const move = (away: boolean) =>
      what === 'parent'
        ? t.patch('app', { spec: { forProvider: { resourceGroupName: null, parentId: away ? elsewhere : t.groupId } } })
        : t.ownConfig(undefined, { subscriptionID: away ? OTHER_SUBSCRIPTION : subscriptionId });
    rig.azure.put(elsewhere, { location });
    await t.create('app', IDENTITY, { location }, own);
    await t.settled('app');

    await move(true);
    await t.failing('app', `manages ${ours}, but its external name, placement and provider config now give ${theirs}`);
    await move(false);
    await t.settled('app');

    rig.azure.put(theirs, { location });
    await move(true);
    await t.failing('app', theirs);
    await t.remove('app');
    expect([t.resources(), t.writes().length]).toEqual([[], 1]);
    expect(rig.azure.requests.filter(({ path }) => path === theirs)).toEqual([]);
  },
);

test.concurrent.each(['kept', 'deleted'])(
  'a server that is 404 after its create gets one PUT, with the stored password, if its object is %s',
  async (fate) => {
    const t = await rig.tenant(`unseen-${fate}`);
    const id = t.idOf(SERVER, fate);
    const metadata = { namespace: `unseen-${fate}`, name: fate };
    const get = () => rig.kube.get<ManagedResource>(SERVERS, metadata);
    const properties = { administratorLoginPasswordSecretRef: { name: 'admin', key: 'password', generate: true } };
    const forProvider = { resourceGroupName: metadata.namespace, location, properties };
    const notFound = { status: 404, body: { error: { code: 'ResourceNotFound', message: 'Not found.' } } };
    const hidden = rig.azure.inject({ method: 'GET', path: id, times: Infinity, reply: notFound });
    await create(SERVERS, metadata, { forProvider });
    await eventually(() => expect(rig.azure.get(id)?.properties.state).toBe('Ready'));
    if (fate === 'deleted') await rig.kube.delete(SERVERS, metadata);
    const reads = hidden.hits;
    await eventually(() => expect(hidden.hits).toBeGreaterThan(reads + 1));
    expect((await get())?.metadata.finalizers).toHaveLength(1);

    hidden.clear();
    await eventually(async () =>
      expect(condition(await get(), 'Ready')?.status).toBe(fate === 'kept' ? 'True' : undefined),
    );
    expect(t.resources()).toEqual(fate === 'kept' ? [id] : []);
    expect(t.writes().map(({ body }) => body)).toEqual([
      { location, properties: { administratorLoginPassword: (await t.secret('admin'))?.password } },
    ]);
  },
);

test.concurrent("a subnet's first PUT has its security group, and a denial names the policy", async () => {
  const t = await rig.tenant('governed');
  rig.azure.addPolicy({
    name: 'subnets-need-a-guard',
    scope: t.groupId,
    type: SUBNET.split('@')[0],
    denies: ({ properties }) => properties.networkSecurityGroup === undefined,
  });
  const valuesFrom = [{ path: 'properties.networkSecurityGroup.id', resourceRef: { name: 'guard' } }];
  await t.create('hub', NETWORK, { location });
  await t.create('web', SUBNET, web, { ...under('hub'), valuesFrom });
  await t.create('bare', SUBNET, { properties: { addressPrefix: '10.0.2.0/24' } }, under('hub'));
  await t.failing('bare', 'subnets-need-a-guard');
  await t.failing('web', 'governed/guard does not exist');

  await t.create('guard', 'Microsoft.Network/networkSecurityGroups@2024-05-01', { location });
  await t.settled('web');
  const puts = t.writes().filter(({ path }) => path.endsWith('/web'));
  expect(puts.map(({ status }) => status)).toEqual([201]);
  await t.remove('bare');
});
