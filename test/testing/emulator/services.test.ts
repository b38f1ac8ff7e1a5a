import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { FOREVER, HERE, startRig, verdict } from './rig.js';

const having = (properties: object) => ({ ...HERE, properties });

test.each([
  ['Cache/redis', 'listKeys', 'primaryKey', {}],
  ['CognitiveServices/accounts', 'listKeys', 'key1', {}],
  ['ContainerRegistry/registries', 'listCredentials', 'password', { adminUserEnabled: true }],
  ['AppConfiguration/configurationStores', 'listKeys', 'Primary', {}],
  ['DocumentDB/databaseAccounts', 'listConnectionStrings', 'primaryMasterKey', {}],
  ['OperationalInsights/workspaces', 'sharedKeys', 'primarySharedKey', {}],
  ['Search/searchServices', 'listAdminKeys', 'primaryKey', {}],
])('the keys of %s show only through %s, and outlast an update', async (type, action, name, properties) => {
  const { emulator, send, id } = await startRig();
  const resource = id(`${type}/orders`);
  await send('PUT', resource, having(properties));
  const key = (emulator.stored(resource)!['keys'] as Record<string, string>)[name]!;

  await send('PUT', resource, { ...having(properties), tags: { env: 'dev' } });

  expect(JSON.stringify((await send('GET', resource)).body)).not.toContain(key);
  expect(JSON.stringify((await send('POST', `${resource}/${action}`)).body)).toContain(key);
});

test.each([
  ['ContainerRegistry/registries', 'listCredentials', {}, 'UnAuthorizedForCredentialOperations'],
  ['CognitiveServices/accounts', 'listKeys', { disableLocalAuth: true }, 'BadRequest'],
  ['ContainerService/managedClusters', 'listClusterAdminCredential', { disableLocalAccounts: true }, 'BadRequest'],
])('%s refuses %s while its keys are off', async (type, action, properties, code) => {
  const { emulator, send, id } = await startRig();
  emulator.put(id(`${type}/orders`), having(properties));
  expect(verdict(await send('POST', id(`${type}/orders/${action}`)))).toBe(`400 ${code}`);
});

test("a namespace's keys are those of its rules", async () => {
  const { emulator, send, id } = await startRig();
  const namespace = id('ServiceBus/namespaces/orders');
  for (const path of ['', '/queues/q', '/queues/q/authorizationRules/send']) emulator.put(namespace + path, HERE);
  const keys = async (rule: string) => (await send('POST', `${namespace}/${rule}/listKeys`)).body;

  expect((await send('POST', `${namespace}/listKeys`)).status).toBe(404);
  expect((await keys('AuthorizationRules/RootManageSharedAccessKey'))['primaryConnectionString']).toMatch(
    /^Endpoint=sb:\/\/orders\.servicebus\.windows\.net\/;SharedAccessKeyName=RootManageSharedAccessKey;SharedAccessKey=[^;]+$/,
  );
  expect((await keys('queues/q/authorizationRules/send'))['primaryConnectionString']).toMatch(/;EntityPath=q$/);
});

describe('a Kubernetes cluster', () => {
  const CLUSTER = 'ContainerService/managedClusters/shop';
  const pools = (...names: string[]) => ({ agentPoolProfiles: names.map((name) => ({ name, count: 1 })) });

  test('has a kubelet identity, a kubeconfig in base64, and an issuer once that is enabled', async () => {
    const { emulator, send, id } = await startRig();
    await send('PUT', id(CLUSTER), having(pools('system')));
    const before = emulator.get(id(CLUSTER))!.properties;
    expect(before['oidcIssuerProfile']).toEqual({ enabled: false });
    expect(before).toHaveProperty('identityProfile.kubeletidentity.objectId');

    await send('PUT', id(CLUSTER), having({ oidcIssuerProfile: { enabled: true } }));
    expect(emulator.get(id(CLUSTER))?.properties).toMatchObject({
      identityProfile: before['identityProfile'],
      oidcIssuerProfile: { issuerURL: expect.stringMatching(/^https:\/\/westeurope\.oic\./) },
    });
    const { body } = await send('POST', id(`${CLUSTER}/listClusterUserCredential`));
    const [{ value }] = body['kubeconfigs'] as [{ value: string }];
    expect(parse(atob(value)).clusters[0].cluster.server).toContain(before['fqdn']);
  });

  test('lists every pool, but adds and removes none after its create', async () => {
    const { emulator, send, id } = await startRig();
    expect(verdict(await send('PUT', id(CLUSTER), HERE))).toBe('400 InvalidParameter');
    await send('PUT', id(CLUSTER), having(pools('system')));
    await send('PUT', id(`${CLUSTER}/agentPools/work`), { properties: { count: 1 } });

    expect(verdict(await send('PUT', id(CLUSTER), having(pools('system'))))).toBe('400 BadRequest');
    expect(verdict(await send('PUT', id(CLUSTER), having(pools('system', 'work', 'more'))))).toBe('400 BadRequest');
    expect(verdict(await send('PUT', id(CLUSTER), HERE))).toBe('200');
    expect(emulator.get(id(CLUSTER))?.properties).toMatchObject(pools('system', 'work'));
    expect(emulator.get(id(`${CLUSTER}/agentPools/system`))?.properties).toMatchObject({ count: 1 });
  });
});

describe('a container app', () => {
  const [ENVIRONMENT, APP] = ['App/managedEnvironments/shop', 'App/containerApps/web'];

  test('needs an environment that is provisioned', async () => {
    const { send, id } = await startRig({ operationMs: FOREVER });
    const app = having({ environmentId: id(ENVIRONMENT) });
    expect(verdict(await send('PUT', id(APP), app))).toBe('404 ManagedEnvironmentNotFound');
    await send('PUT', id(ENVIRONMENT), having({}));
    expect(verdict(await send('PUT', id(APP), app))).toBe('400 ManagedEnvironmentNotProvisioned');
  });

  test("gets a host in its environment's domain, and refuses its own GET for want of the secrets", async () => {
    const { emulator, send, id } = await startRig();
    emulator.put(id(ENVIRONMENT), HERE);
    const configuration = { ingress: { external: true }, secrets: [{ name: 'db', value: 'hush' }] };
    await send('PUT', id(APP), having({ environmentId: id(ENVIRONMENT), configuration }));

    const { body } = await send('GET', id(APP));
    const domain = String(emulator.get(id(ENVIRONMENT))?.properties['defaultDomain']);
    expect(body.properties).toHaveProperty('configuration.ingress.fqdn', `web.${domain}`);
    expect(body.properties).toHaveProperty('configuration.secrets', [{ name: 'db' }]);
    expect(verdict(await send('PUT', id(APP), body))).toBe('400 ContainerAppSecretInvalid');
    expect((await send('POST', id(`${APP}/listSecrets`))).body.value).toEqual(configuration.secrets);
  });
});

test("a vault's secret has a URI, never shows its value, and cannot be deleted", async () => {
  const { emulator, send, id } = await startRig();
  emulator.put(id('KeyVault/vaults/shop'), HERE);
  const secret = id('KeyVault/vaults/shop/secrets/db');

  const { body } = await send('PUT', secret, { properties: { value: 'hush' } });

  expect(body.properties['secretUri']).toBe(`${emulator.url}/keyvault/shop/secrets/db`);
  expect(body.properties).not.toHaveProperty('value');
  expect(verdict(await send('PUT', secret, body))).toBe('400 BadRequest');
  expect(verdict(await send('DELETE', secret))).toBe('405 MethodNotAllowed');
});

test('a private DNS zone is global, and cannot be deleted before its links', async () => {
  const { emulator, send, id } = await startRig();
  const [zone, network] = [id('Network/privateDnsZones/shop.internal'), id('Network/virtualNetworks/net')];
  emulator.put(network, HERE);
  expect(verdict(await send('PUT', zone, HERE))).toBe('400 LocationNotAvailableForResourceType');
  await send('PUT', zone, { location: 'global' });
  await send('PUT', `${zone}/virtualNetworkLinks/net`, {
    location: 'global',
    properties: { virtualNetwork: { id: network } },
  });

  expect(verdict(await send('DELETE', zone))).toBe('409 CannotDeleteResource');
  await send('DELETE', `${zone}/virtualNetworkLinks/net`);
  expect(verdict(await send('DELETE', zone))).toBe('202');
});

test('a NAT gateway needs its public addresses to exist', async () => {
  const { emulator, send, id } = await startRig();
  const address = id('Network/publicIPAddresses/out');
  const put = () => send('PUT', id('Network/natGateways/out'), having({ publicIpAddresses: [{ id: address }] }));
  expect(verdict(await put())).toBe('400 InvalidResourceReference');
  emulator.put(address, HERE);
  expect(verdict(await put())).toBe('201');
});

test('an identity trusts an issuer and subject only once', async () => {
  const { emulator, send, id } = await startRig();
  const identity = id('ManagedIdentity/userAssignedIdentities/app');
  emulator.put(identity, HERE);
  const trust = async (name: string, subject: string) =>
    verdict(
      await send('PUT', `${identity}/federatedIdentityCredentials/${name}`, {
        properties: { issuer: 'https://i', subject },
      }),
    );
  expect([await trust('a', 'x'), await trust('b', 'x'), await trust('b', 'y')]).toEqual(['201', '409 Conflict', '201']);
});
