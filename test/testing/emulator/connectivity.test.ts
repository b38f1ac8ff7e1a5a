import { expect, test } from '@jest/globals';
import { existing, having, HERE, startRig, verdict } from './rig.js';

test('a peering is Initiated, Connected while its other side exists, and then Disconnected', async () => {
  const { emulator, send, id } = await startRig();
  const network = (name: string) => id(`Network/virtualNetworks/${name}`);
  const peering = (name: string) => `${network(name)}/virtualNetworkPeerings/other`;
  const state = () => emulator.get(peering('hub'))?.properties.peeringState;
  for (const name of ['hub', 'spoke']) emulator.put(network(name), HERE);

  await send(
    'PUT',
    peering('hub'),
    having({ remoteVirtualNetwork: { id: network('spoke') }, peeringState: 'Connected' }),
  );
  expect(state()).toBe('Initiated');
  await send('PUT', peering('spoke'), having({ remoteVirtualNetwork: { id: network('hub') } }));
  expect(state()).toBe('Connected');
  await send('DELETE', peering('spoke'));
  expect(state()).toBe('Disconnected');
});

test("a private endpoint's manual connection is Pending, whatever a write says", async () => {
  const connections = [{ name: 'a', properties: { privateLinkServiceConnectionState: { status: 'Approved' } } }];
  const body = having({ privateLinkServiceConnections: connections, manualPrivateLinkServiceConnections: connections });
  const { write, read } = await existing('Network/privateEndpoints/blobs', body);
  await write('PUT', body);
  const status = '0.properties.privateLinkServiceConnectionState.status';
  expect(await read()).toHaveProperty(`properties.privateLinkServiceConnections.${status}`, 'Approved');
  expect(await read()).toHaveProperty(`properties.manualPrivateLinkServiceConnections.${status}`, 'Pending');
});

test('a subnet lists the interfaces in it, which take their addresses from its range', async () => {
  const { emulator, id, target, read } = await existing(
    'Network/virtualNetworks/net/subnets/a',
    having({ addressPrefix: '10.1.2.0/24' }),
  );
  const card = id('Network/networkInterfaces/one');
  emulator.put(card, having({ ipConfigurations: [{ name: 'main', properties: { subnet: { id: target } } }] }));
  expect((await read()).properties.ipConfigurations).toEqual([{ id: `${card}/ipConfigurations/main` }]);
  expect(emulator.get(card)).toHaveProperty('properties.ipConfigurations.0.properties.privateIPAddress', '10.1.2.4');
});

test('the hosts of a storage account in a DNS zone cannot be told from its name', async () => {
  const { read } = await existing('Storage/storageAccounts/books', having({ dnsEndpointType: 'AzureDnsZone' }));
  expect(await read()).toHaveProperty('properties.primaryEndpoints.blob', 'https://books.z48.blob.storage.azure.net/');
});

test.each([
  ['Cache/redisEnterprise/carts/databases/default', 'listKeys', 'primaryKey'],
  ['ApiManagement/service/shop/subscriptions/a', 'listSecrets', 'primaryKey'],
  ['EventGrid/topics/orders', 'listKeys', 'key1'],
])('%s shows its keys only to %s', async (path, action, name) => {
  const { send, target, read } = await existing(path);
  const key = (await send('POST', `${target}/${action}`)).body[name];
  expect(key).toHaveLength(44);
  expect(JSON.stringify(await read())).not.toContain(key);
});

test("a balancer lists its pools' interfaces, and an old API version refuses them back", async () => {
  const { emulator, send, id, target } = await existing('Network/loadBalancers/web/backendAddressPools/machines');
  const configuration = { name: 'main', properties: { loadBalancerBackendAddressPools: [{ id: target }] } };
  emulator.put(id('Network/networkInterfaces/one'), having({ ipConfigurations: [configuration] }));
  const balancer = id('Network/loadBalancers/web');
  const sendBack = async (version: string) =>
    verdict(await send('PUT', `${balancer}?api-version=${version}`, emulator.get(balancer)));
  expect(await sendBack('2020-05-01')).toBe('400 DuplicateIpConfigurationReferenceOnBackendAddressPool');
  expect(await sendBack('2024-01-01')).toBe('200');
});
