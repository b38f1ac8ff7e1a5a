import { beforeEach, expect, test } from '@jest/globals';
import type { ProviderProcess } from '../../src/testing/sandbox/provider-process.js';
import { eventually } from '../support/eventually.js';
import { IDENTITY, location, SERVER, STORAGE, storageBody, useSandbox } from './rig.js';

// With so long a poll, whatever happens here happens because something woke the object.
const rig = useSandbox(['--poll=1h']);
let provider: ProviderProcess;
beforeEach(() => void (provider ??= rig.provider));

async function killAndRestart(whileDown?: () => Promise<unknown>) {
  await provider.stop('SIGKILL');
  await whileDown?.();
  provider = rig.startProvider();
}

test.each([
  ['before Azure has seen the request', 'unseen', STORAGE, { hang: 'before' }],
  ['after Azure has accepted it, unanswered', 'accepted', STORAGE, { hang: 'after' }],
  ['unanswered, where the resource is invisible meanwhile', 'invisible', SERVER, { hang: 'after' }],
] as const)(
  'kill -9 in a create, %s, leaves one resource and needs no manual step',
  async (_when, name, type, fault) => {
    const t = await rig.tenant(name);
    const id = t.idOf(type, name);
    const struck = rig.azure.inject({ method: 'PUT', path: id, ...fault });
    rig.azure.inject({ method: 'PUT', path: id, operationMs: 4000 });
    await t.apply(name, type, type === STORAGE ? storageBody : { location });
    await eventually(() => expect(struck.hits).toBe(1));
    expect((await t.get(name))?.metadata.annotations).toHaveProperty(['armature.crossplane.io/resource-id'], id);

    await killAndRestart();
    await t.settled(name);
    expect(t.resources()).toEqual([id]);
    await t.remove(name);
    expect(t.resources()).toEqual([]);
  },
);

test('kill -9 while an operation runs: the next process follows it, and deletes what it made if asked', async () => {
  const t = await rig.tenant('polling');
  rig.azure.inject({ method: 'PUT', path: t.idOf(SERVER, 'polled'), operationMs: 5000 });
  await t.apply('polled', SERVER, { location });
  await eventually(async () =>
    expect((await t.get('polled'))?.metadata.annotations).toHaveProperty(['crossplane.io/external-create-succeeded']),
  );

  await killAndRestart(() => t.kubectl('delete', 'armresource', 'polled', '--wait=false'));
  await t.remove('polled');
  expect(t.resources()).toEqual([]);
  expect([t.writes().length, t.requests('DELETE').length]).toEqual([1, 1]);
});

test('a restart writes nothing, to Azure or to the object', async () => {
  const t = await rig.tenant('restart');
  await t.apply('app', IDENTITY, { location });
  const { resourceVersion } = (await t.settled('app')).metadata;
  await killAndRestart();
  await t.polls(1);
  await provider.stop('SIGTERM');
  expect(provider.ending()).toBe('exit 0');
  expect((await t.get('app'))?.metadata.resourceVersion).toBe(resourceVersion);
  expect(t.writes()).toHaveLength(1);
  provider = rig.startProvider();
});

test('dependants that were applied first wake when their target is Ready, across a restart of the API server', async () => {
  const t = await rig.tenant('chain');
  const network = 'Microsoft.Network/virtualNetworks';
  const forProvider = { resourceGroupName: undefined, parentIdRef: { name: 'hub' } };
  await t.apply(
    'web',
    `${network}/subnets@2024-05-01`,
    { properties: { addressPrefix: '10.0.1.0/24' } },
    { forProvider },
  );
  await t.failing('web', 'ArmResource chain/hub does not exist');

  await rig.cluster.restartApiServer();
  await t.apply('hub', `${network}@2024-05-01`, {
    location,
    properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } },
  });
  expect((await t.settled('web')).status?.atProvider?.id).toBe(`${t.idOf(network, 'hub')}/subnets/web`);
});

test('of two replicas one works, both are ready, and the other takes over when the first stops', async () => {
  await provider.stop();
  const t = await rig.tenant('replicas');
  const elect = () => rig.startProvider('--leader-election', '--leader-election-namespace=crossplane-system');
  const first = elect();
  await first.logged('Started controller');
  const second = elect();
  await second.logged('Standing by');

  await t.apply('one', IDENTITY, { location });
  await t.settled('one');
  const read = async (replica: ProviderProcess, endpoint: string, path: string) =>
    fetch(((await replica.logged('Started')) as Record<string, string>)[endpoint] + path);
  await eventually(async () => expect((await read(second, 'health', '/readyz')).status).toBe(200));
  expect(await (await read(first, 'metrics', '/metrics')).text()).toMatch(
    /^crossplane_managed_resource_ready\{gvk="arm.m.crossplane.io\/v1beta1, Kind=ArmResource"\} [1-9]/m,
  );
  expect(second.log()).not.toContain('Started controller');

  await first.stop('SIGTERM');
  await t.apply('two', IDENTITY, { location });
  await t.settled('two');
  expect(t.writes()).toHaveLength(2);
  expect(await rig.cluster.kubectl(['get', 'leases', '--namespace=crossplane-system', '--output=name'])).toContain(
    'crossplane-leader-election-provider-armature',
  );
});
