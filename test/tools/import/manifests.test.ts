import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { cyclesAmong } from '../../../src/tools/import/write/cycles.js';
import { toManifests } from '../../../src/tools/import/write/manifests.js';
import { location, useEstate, type Manifest } from './estate.js';

const estate = useEstate();
const ARM_RESOURCE = { apiVersion: 'arm.m.crossplane.io/v1beta1', kind: 'ArmResource' };
const versionOf = (type: string) => CATALOG.ofType(`Microsoft.${type}`)[0]?.apiVersion;

describe('references', () => {
  function network(name: string) {
    const group = estate.group(name);
    const guard = group.put('Network/networkSecurityGroups/guard');
    const routeTable = { id: `${group.id}-other/providers/Microsoft.Network/routeTables/t` };
    const properties = { addressPrefix: '10.0.0.0/24', networkSecurityGroup: { id: guard.toLowerCase() }, routeTable };
    const addressSpace = { addressPrefixes: ['10.0.0.0/16'] };
    const hub = group.put('Network/virtualNetworks/Hub', {
      location,
      properties: { addressSpace, subnets: [{ name: 'Apps_1', properties }] },
    });
    return { ...group, hub, routeTable };
  }

  test('a child leaves its parent, and refers to it and to the others by reference fields', async () => {
    const { id, hub, routeTable } = network('typed');
    const { objects, spec } = await estate.importing(id);
    expect(Object.keys(spec('VirtualNetwork hub').forProvider.properties)).not.toContain('subnets');
    expect(objects.at(-1)).toMatchObject({
      kind: 'Subnet',
      metadata: { name: 'hub-apps-1', annotations: { 'crossplane.io/external-name': `${hub}/subnets/Apps_1` } },
      spec: {
        managementPolicies: ['Observe'],
        forProvider: {
          parentIdRef: { name: 'hub' },
          properties: { networkSecurityGroup: { idRef: { name: 'guard' } }, routeTable },
        },
      },
    });
  });

  test('without the kinds, they are valuesFrom', async () => {
    const { spec } = await estate.importing(network('generic').id, { kinds: ['armresources.*'] });
    expect(spec('ArmResource hub-apps-1').valuesFrom).toEqual([
      { path: 'properties.networkSecurityGroup.id', resourceRef: { ...ARM_RESOURCE, name: 'guard' } },
    ]);
  });

  test('identities and lists become references only whole, and tags never', async () => {
    const { id, put } = estate.group('lists');
    const [a, b] = ['a', 'b'].map((name) => put(`ManagedIdentity/userAssignedIdentities/${name}`)) as [string, string];
    const identity = { type: 'UserAssigned', userAssignedIdentities: { [a]: { clientId: 'x' }, [b]: {} } };
    put('Example/widgets/w', { location, identity, tags: { a }, properties: { whole: [a, b], part: [a, `${b}2`] } });
    const { forProvider, valuesFrom } = (await estate.importing(id)).spec('ArmResource w');
    expect(forProvider.body).toMatchObject({
      tags: { a },
      identity: { userAssignedIdentitiesRefs: [{ name: 'a' }, { name: 'b' }] },
    });
    expect(forProvider.body.properties).toEqual({ part: [a, `${b}2`] });
    expect(valuesFrom).toMatchObject([{ path: 'properties.whole[0]' }, { path: 'properties.whole[1]' }]);
  });

  test('an ID stays where a reference would wait for ever: on a cycle, or for what has failed', async () => {
    const { id, idOf, load } = estate.group('cycles');
    const of = (name: string) => idOf(`Example/rings/${name}`);
    const links = {
      a: { next: of('b'), out: of('c') },
      b: { next: of('a') },
      c: { own: of('c'), child: of('c/gems/g'), bad: of('d') },
    };
    for (const [name, properties] of Object.entries(links)) load(of(name), { location, properties });
    load(of('c/gems/g'), { name: 'c/g', properties: { carat: 1 } });
    load(of('d'), { location, properties: { provisioningState: 'Failed' } });
    const { spec } = await estate.importing(id);
    expect(spec('ArmResource a').valuesFrom).toMatchObject([{ path: 'properties.out' }]);
    expect(spec('ArmResource b').forProvider.body.properties).toEqual(links.b);
    expect(spec('ArmResource c').forProvider.body.properties).toEqual(links.c);
    expect(spec('ArmResource c-g').forProvider.parentIdRef.name).toBe('c');
  });

  test('two nodes are on a cycle exactly when each reaches the other', async () => {
    const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(graphs, async (edges) => {
        const reached = edges.map((_, start) => {
          const seen = new Set([start]);
          for (const node of seen) for (const next of edges[node]!) seen.add(next);
          return seen;
        });
        const cycles = cyclesAmong(edges.keys(), (node) => edges[node]!);
        const table = (holds: (a: number, b: number) => boolean) =>
          edges.map((_, a) => edges.map((_edges, b) => holds(a, b)));
        expect(table((a, b) => cycles.get(a) === cycles.get(b))).toEqual(
          table((a, b) => reached[a]!.has(b) && reached[b]!.has(a)),
        );
      }),
      { seed: 7 },
    );
    expect(new Set(cyclesAmong([0], (node) => [(node + 1) % 50_000]).values()).size).toBe(1);
  });
});

describe('fields', () => {
  test("what Azure reports is dropped, and what it misspells is put in the kind's spelling", async () => {
    const id = estate.group('spelling').load('Network/publicIPAddresses/ip', {
      id: 'x',
      etag: 'W/"1"',
      location,
      tags: { 'Armature-Owner': 'east/shop/ip', blank: '', createdBy: 'me' },
      properties: { resourceGuid: 'g', IdleTimeoutInMinutes: '4', dnsSettings: null, provisioningState: 'Succeeded' },
    });
    expect((await estate.importing(id)).spec('PublicIPAddress ip').forProvider).toEqual({
      location,
      tags: { blank: '', createdBy: 'me' },
      properties: { idleTimeoutInMinutes: 4 },
    });
  });

  test('without a schema, names tell reports from settings', async () => {
    const settings = { state: 'Enabled', address: { state: 'WA' }, updateChannel: 'rapid' };
    const reports = {
      createdAt: 't',
      lastModifiedBy: 'u',
      lastSyncTime: 't',
      healthStatus: 'Good',
      hostingState: 'Up',
    };
    const id = estate.group('reports').load('Example/widgets/w', { properties: { ...settings, ...reports } });
    expect((await estate.importing(id)).spec('ArmResource w').forProvider.body).toEqual({ properties: settings });
  });

  test('a value that the kind would refuse makes an ArmResource', async () => {
    const properties = { idleTimeoutInMinutes: 'never' };
    const id = estate.group('misfit').load('Network/publicIPAddresses/ip', { location, properties });
    expect((await estate.importing(id)).spec('ArmResource ip').forProvider.body.properties).toEqual(properties);
  });

  test("a member that the kind lacks is kept if it is another version's, and else is named as left out", async () => {
    const [{ load }, body] = [estate.group('novel'), { location, properties: { novel: true } }];
    const other = load('Network/natGateways/n', body, '2099-01-01');
    const own = load('Network/bastionHosts/b', body, versionOf('Network/bastionHosts'));
    const { spec, report } = await estate.importing([other, own]);
    expect(spec('ArmResource n').forProvider).toEqual({ type: 'Microsoft.Network/natGateways@2099-01-01', body });
    expect(spec('BastionHost b').forProvider).toEqual({ location });
    expect(report).toContain('BastionHost b: left out as unknown to the kind: properties.novel');
  });

  test('a list without names, which an update sends whole, is kept as it is or left out whole', async () => {
    const { load } = estate.group('whole');
    const rule = { allOf: [{ field: 'tags.team', equals: '' }] };
    const policy = load('Example/widgets/policy', { location, properties: { rule } });
    load('Compute/virtualMachines/m');
    const settings = { jobs: [{ createdBy: 'me', args: '' }] };
    const agent = load(
      'Compute/virtualMachines/m/extensions/agent',
      { location, properties: { settings } },
      versionOf('Compute/virtualMachines/extensions'),
    );
    const widget = load('Example/widgets/w', { location, properties: { servers: [{ host: 'a', token: '' }] } });
    const ipTags = [{ ipTagType: 'FirstPartyUsage', tag: 'SQL', novel: true }];
    const address = load(
      'Network/publicIPAddresses/ip',
      { location, properties: { ipTags } },
      versionOf('Network/publicIPAddresses'),
    );

    const { objects, spec, report } = await estate.importing([policy, agent, widget, address]);
    for (const whole of [rule, settings]) expect(JSON.stringify(objects)).toContain(JSON.stringify(whole));
    expect(spec('ArmResource w').forProvider.body).toEqual({ location });
    expect(spec('PublicIPAddress ip').forProvider).toEqual({ location });
    expect(report).toContain('left out as unknown to the kind: properties.ipTags\n');
  });
});

describe('secrets', () => {
  test('neither what Azure reveals nor its blanks and masks reach a manifest or the report', async () => {
    const { id, load } = estate.group('secrets');
    load('Network/connections/vpn', { location, properties: { sharedKey: 'hunter2hunter2', routingWeight: 1 } });
    load('Example/widgets/w', {
      location,
      properties: {
        admin: { password: 'hunter2' },
        blanked: '',
        masked: '****',
        url: 'https://a.example/?sig=hunter2',
        env: [
          { name: 'DB_PASSWORD', value: 'hunter2' },
          { name: 'MODE', value: 'fast' },
        ],
        servers: [{ host: 'a', token: 'hunter2' }],
        args: ['-v', 'Password=hunter2'],
      },
    });
    const { objects, spec, report } = await estate.importing(id, { manage: true });
    expect(JSON.stringify([objects, report])).not.toContain('hunter2');
    // A list without names would be sent whole, and so without its secret.
    expect(spec('ArmResource w').forProvider.body.properties).toEqual({
      env: [{ name: 'DB_PASSWORD' }, { name: 'MODE' }],
    });
    expect(report).toContain('ArmResource vpn: left out as secret: properties.sharedKey');
    expect(report).toContain('properties.env[name=DB_PASSWORD].value');
  });

  test('one that Azure withholds from a list is named', async () => {
    const properties = { configuration: { secrets: [{ name: 'key', value: 'hunter2' }] } };
    const id = estate
      .group('withheld')
      .put('App/containerApps/web', { location, properties }, versionOf('App/containerApps'));
    const { spec, report } = await estate.importing(id);
    expect(spec('ContainerApp web').forProvider.properties.configuration.secrets).toEqual([{ name: 'key' }]);
    expect(report).toContain('left out as secret: properties.configuration.secrets[name=key].value');
  });
});

test('--manage holds back where the provider would write, fight or be refused', async () => {
  const { id, idOf, put, load } = estate.group('manage');
  put('Network/publicIPAddresses/plain');
  load('Network/publicIPAddresses/failed', { location, properties: { provisioningState: 'Failed' } });
  load('Network/publicIPAddresses/busy', { location, properties: { provisioningState: 'Updating' } });
  put('Compute/disks/os', { location, managedBy: idOf('Compute/virtualMachines/vm') });
  put('Network/routeTables/theirs', {
    location,
    tags: { 'armature-owner': 'east/a/b' },
    properties: { routes: [{ name: 'r' }] },
  });
  load('KeyVault/vaults/partial', { location, properties: { enableSoftDelete: true } });
  const { objects, report } = await estate.importing(id, { manage: true });
  expect(
    Object.fromEntries(objects.map(({ metadata, spec }) => [metadata.name, spec.managementPolicies?.join() ?? '*'])),
  ).toEqual({
    manage: '*',
    plain: '*',
    failed: 'Observe',
    busy: 'Observe',
    os: 'Observe',
    theirs: 'Observe',
    'theirs-r': 'Observe',
    partial: 'Observe,Update',
  });
  expect(report).toContain(
    'Route theirs-r: it only observes, because the tag armature-owner says that east/a/b manages it',
  );
});

test('any Azure names give valid, unique object names, whatever their order', async () => {
  const name = fc.oneof(
    fc.stringMatching(/^[aAb_.é@日-]{1,3}$/).filter((text) => !/^\.+$/.test(text)),
    fc.stringMatching(/^x{60,70}[ab]$/),
  );
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { selector: (text) => text.toLowerCase(), maxLength: 30 }), async (names) => {
      const found = names.map((each) => ({
        id: `/providers/A.B/c/${each}`,
        apiVersion: '1',
        descriptor: undefined,
        body: {},
      }));
      const named = (list: typeof found) =>
        toManifests(list, { catalog: CATALOG, kinds: [] }).objects.map(
          (object: Manifest) => object.metadata.name as string,
        );
      const given = named(found);
      expect(new Set(given).size).toBe(names.length);
      expect(given.filter((each) => !/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(each))).toEqual([]);
      expect(named(found.toReversed())).toEqual(given.toReversed());
    }),
    { seed: 7 },
  );
});

describe('what Azure moves by itself', () => {
  test('is for a create alone, where a setting or the type says that it moves', async () => {
    const { id, put } = estate.group('moving');
    const pool = { name: 'a', enableAutoScaling: true, maxCount: 9 };
    const fixed = { name: 'b', enableAutoScaling: false, count: 3 };
    const still = { autoUpgradeProfile: { upgradeChannel: 'stable' }, minTlsVersion: '1.2' };
    const storage = { autoGrow: 'Enabled', sizeGB: 64 };
    put('Example/widgets/w', {
      location,
      properties: { ...still, engineVersion: '1.32', storage, pools: [{ ...pool, count: 2 }, fixed] },
    });
    put(
      'Web/serverfarms/plan',
      { location, sku: { name: 'S1', capacity: 4 } },
      CATALOG.ofType('Microsoft.Web/serverfarms')[0]!.apiVersion,
    );
    const { spec } = await estate.importing(id);
    expect(spec('ArmResource w').forProvider.body.properties).toEqual({
      ...still,
      storage: { autoGrow: 'Enabled' },
      pools: [pool, fixed],
    });
    expect(spec('ArmResource w').initProvider).toEqual({
      body: { properties: { engineVersion: '1.32', storage: { sizeGB: 64 }, pools: [{ name: 'a', count: 2 }] } },
    });
    expect(spec('ServerFarm plan').initProvider.sku).toEqual({ capacity: 4 });
    expect(spec('ServerFarm plan').forProvider.sku).not.toHaveProperty('capacity');
  });
});
