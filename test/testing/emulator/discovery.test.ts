import { expect, test } from '@jest/globals';
import { ResourceManagementClient } from '@azure/arm-resources';
import { credentialFor, HERE, startRig, type Rig } from './rig.js';

function clientOf({ emulator }: Rig) {
  const options = { endpoint: emulator.url, tlsOptions: { ca: emulator.ca } };
  return new ResourceManagementClient(credentialFor(emulator), emulator.credentials.subscriptionId, options);
}

test('@azure/arm-resources learns each type that is held, with its API versions', async () => {
  const rig = await startRig();
  const { emulator, send, id } = rig;
  const { providers } = clientOf(rig);
  emulator.put(id('Network/virtualNetworks/a'), { ...HERE, properties: { subnets: [{ name: 's' }] } }, '2020-01-01');
  await send('PUT', `${id('Network/virtualNetworks/b')}?api-version=2025-01-01`, HERE);
  emulator.put(`${id('Network/virtualNetworks/a')}/providers/A.B/notes/n`, {});
  const apiVersions = ['2025-01-01', '2020-01-01'];

  const { resourceTypes } = await providers.get('microsoft.network');
  expect(resourceTypes!.filter(({ resourceType }) => resourceType!.startsWith('virtualNetworks'))).toMatchObject([
    {
      resourceType: 'virtualNetworks',
      apiVersions,
      locations: expect.arrayContaining(['West Europe', 'East US']),
      capabilities: 'SupportsTags, SupportsLocation',
    },
    { resourceType: 'virtualNetworks/subnets', apiVersions, capabilities: 'None' },
  ]);
  expect((await providers.getAtTenantScope('A.B')).resourceTypes).toMatchObject([
    { capabilities: 'SupportsExtension' },
  ]);
  const namespaces = (await Array.fromAsync(providers.list())).map(({ namespace }) => namespace);
  expect(namespaces).toEqual(['A.B', 'Microsoft.Network', 'Microsoft.Resources']);
});

test('@azure/arm-resources lists 10,000 resources, each once', async () => {
  const rig = await startRig();
  for (let at = 0; at < 10_000; at++) rig.emulator.put(rig.id(`Example/widgets/w${at}`), HERE);

  const listed = await Array.fromAsync(clientOf(rig).resources.list());

  expect([listed.length, new Set(listed.map(({ id }) => id)).size]).toEqual([10_000, 10_000]);
});

test('the list across types has tracked children, and no others that have a location', async () => {
  const { send, emulator, group, id } = await startRig();
  for (const path of ['', '/databases/main', '/notes/n', '/providers/A.B/notes/n']) {
    emulator.put(id(`Sql/servers/orders${path}`), HERE);
  }

  expect((await send('GET', `${group}/resources`)).body.value.map(({ name }) => name)).toEqual([
    'orders',
    'orders/main',
  ]);
});

test('a page can be asked for twice', async () => {
  const { send, emulator, id } = await startRig({ pageSize: 1 });
  for (const name of ['a', 'b', 'c']) emulator.put(id(`Example/widgets/${name}`), HERE);
  const next = async (url: string) => String((await send('GET', url)).body.nextLink);
  const third = await next(await next(id('Example/widgets')));

  for (const _attempt of [1, 2]) expect((await send('GET', third)).body.value).toMatchObject([{ name: 'b' }]);
});

test('a loaded body is served verbatim until the resource changes', async () => {
  const { send, emulator, id } = await startRig();
  const network = id('Network/virtualNetworks/net');
  const subnet = { id: 'odd', name: 's', properties: { note: null } };
  const recorded = { id: network.toUpperCase(), etag: 'e', location: 'West Europe', properties: { subnets: [subnet] } };
  emulator.load(network, recorded);
  emulator.load(`${network}/subnets/s`, subnet);

  expect((await send('GET', network)).body).toEqual(recorded);
  expect((await send('GET', `${network}/subnets`)).body.value).toEqual([subnet]);

  expect((await send('PUT', network, HERE, { 'if-match': 'e' })).status).toBe(200);
  expect(emulator.get(network)).toMatchObject({ id: network, ...HERE });
});
