import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import type { JsonObject } from '../../src/json/value.js';
import { ACCOUNT, CLUSTER, HERE, NETWORK, refusal, SERVER, startAzure, VAULT, WIDGET } from './support/azure.js';

const having = (properties: JsonObject) => ({ ...HERE, properties });
const CONNECTION = 'Microsoft.Network/connections';

describe('a field that only a create sets', () => {
  test('is sent once, and is then neither compared nor sent', async () => {
    const azure = await startAzure();
    const vault = azure.object(VAULT, having({ createMode: 'default' }));
    expect((await vault.settle()).acceptedDifferences).toEqual([]);
    expect(azure.lastPut()).toHaveProperty('properties.createMode');

    await vault.edit().settle();
    expect(azure.lastPut()).not.toHaveProperty('properties.createMode');
  });
});

describe('a field that cannot change', () => {
  test.each([
    [WIDGET, 'location', 'northeurope', 'West Europe'],
    [SERVER, 'properties.administratorLogin', 'other', 'shop'],
  ])('on %s, %s is refused before any write, and undoing the edit settles', async (type, path, other, original) => {
    const azure = await startAzure();
    const object = await azure.settled(type, having({ administratorLogin: 'shop' }));
    const saves = object.saved.length;

    expect(await object.set(path, other).error()).toContain(`Azure cannot change ${path} (wanted "${other}"`);
    expect(object.saved).toHaveLength(saves);
    expect(await object.set(path, original).pass()).toMatchObject({ step: 'rest' });
    await object.set(path, other).delete();
    expect(azure.writes()).toEqual(['PUT', 'DELETE']);
  });

  test("a role assignment's principal is refused, and its role at another scope is the same role", async () => {
    const azure = await startAzure();
    const role = `/providers/Microsoft.Authorization/roleDefinitions/${randomUUID()}`;
    const body = { properties: { principalId: randomUUID(), roleDefinitionId: role } };
    const grant = await azure.settled('Microsoft.Authorization/roleAssignments', body, { externalName: undefined });
    expect(await grant.set('properties.roleDefinitionId', azure.group + role).pass()).toMatchObject({ step: 'rest' });
    expect(await grant.set('properties.principalId', randomUUID()).error()).toContain(
      'cannot change properties.principalId',
    );
  });

  test.each(['Merge', 'Replace'] as const)('%s keeps one that leaves the spec', async (updateMode) => {
    const azure = await startAzure();
    const server = await azure.settled(SERVER, having({ administratorLogin: 'shop' }), { arm: { updateMode } });
    await server.with({ body: HERE }).settle();
    expect(azure.lastPut()).toHaveProperty('properties.administratorLogin', 'shop');
  });

  test('may still take its first value', async () => {
    const azure = await startAzure();
    const server = await azure.settled(SERVER);
    await server.set('properties.administratorLogin', 'shop').settle();
    expect(azure.emulator.get(server.id)?.properties.administratorLogin).toBe('shop');
  });
});

describe('a type with a state of its own', () => {
  async function serverIn(state: string) {
    const azure = await startAzure();
    const server = await azure.settled(SERVER);
    const enter = (next: string) => azure.emulator.change(server.id, ({ properties }) => (properties.state = next));
    enter(state);
    return { azure, server, enter };
  }

  test('gets no write while it is in transition', async () => {
    const { azure, server, enter } = await serverIn('Restarting');
    const passes = await server.set('tags.env', 'dev').runFor(60);
    expect(new Set(passes.map(({ step }) => step))).toEqual(new Set(['wait']));
    enter('Ready');
    await server.settle();
    expect(azure.writes()).toEqual(['PUT', 'PATCH']);
  });

  test.each(['Stopped', 'SomethingNew'])('is at rest but not Ready while %s, and can be deleted', async (state) => {
    const { azure, server } = await serverIn(state);
    expect(await server.settle()).toMatchObject({ ready: false, upToDate: true });
    await server.delete();
    expect(azure.contents()).toEqual([]);
  });

  test('gets no DELETE while it is being dropped', async () => {
    const { server } = await serverIn('Dropping');
    expect(await server.with({ deleting: true }).pass()).toMatchObject({ step: 'wait' });
  });
});

describe('a conflict on a create', () => {
  test('says that a soft-deleted resource may hold the name, and backs off', async () => {
    const azure = await startAzure();
    azure.emulator.inject({ method: 'PUT', times: Infinity, ...refusal(409, 'ConflictError') });
    const vault = azure.object(VAULT);
    expect(await vault.error()).toMatch(/ConflictError.*soft-deleted.*set spec\.arm\.softDeleted to Recover/);
    await vault.runFor(600);
    expect(azure.writes().length).toBeLessThan(9);
  });

  test.each([
    [WIDGET, 'Conflict'],
    [VAULT, 'ResourceGroupBeingDeleted'],
  ])('does not for %s with %s', async (type, code) => {
    const azure = await startAzure();
    azure.emulator.inject({ method: 'PUT', ...refusal(409, code) });
    expect(await azure.object(type).error()).not.toContain('soft-deleted');
  });
});

describe('what a descriptor says', () => {
  test('Merge leaves out read-only fields, and keeps those that the descriptor does not know', async () => {
    const azure = await startAzure();
    const account = await azure.settled(ACCOUNT, { ...HERE, sku: { name: 'Standard_LRS' } });
    azure.emulator.change(account.id, ({ properties }) => (properties.newer = { creationTime: 'kept' }));
    await account.edit().settle();
    const { sku, properties } = azure.lastPut();
    expect(sku).toEqual({ name: 'Standard_LRS' });
    expect(properties).toMatchObject({ accessTier: 'Hot', newer: { creationTime: 'kept' } });
    expect(properties).not.toHaveProperty('primaryEndpoints');
  });

  test('children go back without their read-only fields', async () => {
    const azure = await startAzure();
    const network = await azure.settled(NETWORK);
    azure.emulator.put(`${network.id}/subnets/theirs`, {
      properties: { purpose: 'read-only', defaultOutboundAccess: false },
    });
    await network.edit().settle();
    expect(azure.lastPut()).toHaveProperty('properties.subnets.0.properties.defaultOutboundAccess', false);
    expect(azure.lastPut()).not.toHaveProperty('properties.subnets.0.properties.purpose');
    expect(azure.lastPut()).not.toHaveProperty('properties.resourceGuid');
  });

  test('a list that it marks as children is no drift, and survives Replace', async () => {
    const azure = await startAzure();
    const filter = await azure.settled('Microsoft.Network/routeFilters', having({ rules: [] }), {
      arm: { updateMode: 'Replace' },
    });
    azure.emulator.put(filter.id, having({ rules: [{ name: 'theirs' }] }));
    expect(await filter.pass()).toMatchObject({ step: 'rest' });
    await filter.set('tags.env', 'dev').settle();
    expect(azure.lastPut()).toHaveProperty('properties.rules', [{ name: 'theirs' }]);
  });

  test("a cluster's update keeps a pool that was made on its own", async () => {
    const azure = await startAzure();
    const cluster = await azure.settled(CLUSTER, having({ agentPoolProfiles: [{ name: 'system', count: 1 }] }));
    azure.emulator.put(`${cluster.id}/agentPools/work`, { properties: { count: 7 } });
    await cluster.edit().settle();
    expect(azure.sent('PUT').map(({ status }) => status)).toEqual([201, 200]);
    expect(azure.emulator.get(`${cluster.id}/agentPools/work`)?.properties.count).toBe(7);
  });

  test('a type with no DELETE is left as it is, and still needs adopting', async () => {
    const azure = await startAzure();
    const placement = { parentId: (await azure.settled(VAULT)).id };
    const key = () => azure.object(`${VAULT}/keys`, having({ kty: 'RSA' })).with({ placement });
    const first = key();
    await first.settle();
    await first.delete();
    expect(azure.sent('DELETE')).toEqual([]);
    expect(await key().error()).toContain('already exists');
  });

  test('a type with a fixed name and no DELETE needs no adopting', async () => {
    const azure = await startAzure();
    const parentId = azure.idOf('Microsoft.Sql/servers', 'orders');
    const id = `${parentId}/connectionPolicies/default`;
    for (const each of [parentId, id]) azure.emulator.put(each, {});
    const policy = azure.object('Microsoft.Sql/servers/connectionPolicies', {
      properties: { connectionType: 'Proxy' },
    });
    await policy.with({ placement: { parentId }, externalName: undefined }).settle();
    await policy.delete();
    expect(azure.emulator.get(id)?.properties.connectionType).toBe('Proxy');
  });
});

describe('a field that its descriptor calls secret', () => {
  test('stays out of status whatever its name, and an ordinary field shows whatever its name', async () => {
    const azure = await startAzure();
    const observe = async (type: string, properties: JsonObject) => {
      const object = azure.object(type).with({ readOnly: true });
      azure.emulator.put(object.id, { properties });
      return (await object.settle()).atProvider?.properties;
    };
    const hooks = { logicAppReceivers: [{ name: 'a', callbackUrl: 'https://hush' }], newerToken: 'hush' };
    expect(JSON.stringify(await observe('Microsoft.Insights/actionGroups', hooks))).not.toContain('hush');

    const parentId = azure.idOf('Microsoft.Web/staticSites', 'shop');
    azure.emulator.put(parentId, HERE);
    azure.emulator.put(`${parentId}/customDomains/otter`, { properties: { validationToken: 'for-dns' } });
    const domain = azure
      .object('Microsoft.Web/staticSites/customDomains', {})
      .with({ placement: { parentId }, readOnly: true });
    expect((await domain.settle()).atProvider).toHaveProperty('properties.validationToken', 'for-dns');
  });

  test.each([
    ['a refusal', refusal(400, 'Weak', 'marker-key is too weak')],
    ['a late failure', { failOperation: { code: 'Weak', message: 'marker-key is too weak' } }],
  ])('that an update carries over is not quoted by %s', async (_what, fault) => {
    const azure = await startAzure();
    const link = await azure.settled(CONNECTION, having({ connectionType: 'ExpressRoute' }));
    azure.emulator.change(link.id, ({ properties }) => (properties.sharedKey = 'marker-key'));
    azure.emulator.inject({ method: 'PUT', ...fault });
    expect(await link.edit().error()).toContain('Weak');
    expect(azure.lastPut()).toHaveProperty('properties.sharedKey', 'marker-key');
    expect(JSON.stringify([link.saved, link.passes])).not.toContain('marker');
  });

  test('that is written in the spec is not quoted when Azure ignores a change to it', async () => {
    const azure = await startAzure();
    const link = await azure.settled(CONNECTION, having({ connectionType: 'ExpressRoute', sharedKey: 'marker-first' }));
    azure.emulator.inject({ ignore: ['properties.sharedKey'], times: Infinity });
    expect(await link.set('properties.sharedKey', 'marker-second').error()).toContain(
      'did not change properties.sharedKey.',
    );
    expect(JSON.stringify([link.saved, link.passes])).not.toContain('marker');
  });
});

describe('a list element whose secret Azure withholds', () => {
  const VALUE = 'properties.configuration.secrets[name=db].value';

  async function adoptedApp(secret: JsonObject) {
    const azure = await startAzure();
    const environmentId = azure.idOf('Microsoft.App/managedEnvironments', 'shop');
    const app = azure.object('Microsoft.App/containerApps', having({ environmentId })).with({ arm: { adopt: true } });
    azure.emulator.put(environmentId, HERE);
    azure.emulator.put(app.id, having({ environmentId, configuration: { secrets: [secret] } }));
    await app.settle();
    return { azure, app: app.set('properties.configuration.maxInactiveRevisions', 5) };
  }

  test('is sent with the secret that a second read gives', async () => {
    const { azure, app } = await adoptedApp({ name: 'db', value: 'marker-theirs' });
    await app.settle();
    expect(azure.sent('PATCH').at(-1)?.body).toHaveProperty('properties.configuration.secrets', [
      { name: 'db', value: 'marker-theirs' },
    ]);
    expect(JSON.stringify([app.saved, app.passes])).not.toContain('marker');
  });

  test('is not sent until the spec supplies the secret, if that read is refused', async () => {
    const { azure, app } = await adoptedApp({ name: 'db', value: 'theirs' });
    azure.emulator.inject({ method: 'POST', times: Infinity, ...refusal(403, 'AuthorizationFailed') });
    expect(await app.error()).toContain(`the update would lose ${VALUE}`);
    expect(azure.writes()).toEqual([]);
    await app.with({ secrets: { [VALUE]: 'ours' } }).settle();
    expect(azure.sent('PATCH').at(-1)?.body).toHaveProperty('properties.configuration.secrets', [
      { name: 'db', value: 'ours' },
    ]);
  });

  test('is carried over where it points to a vault instead', async () => {
    const secret = { name: 'db', keyVaultUrl: 'https://shop.vault.azure.net/secrets/db', identity: 'system' };
    const { azure, app } = await adoptedApp(secret);
    await app.settle();
    expect(azure.sent('PATCH').at(-1)?.body).toHaveProperty('properties.configuration.secrets', [secret]);
  });

  test('is not sent where Azure shows a mask', async () => {
    const azure = await startAzure();
    const gateway = await azure.settled('Microsoft.Network/vpnServerConfigurations');
    azure.emulator.put(
      gateway.id,
      having({ radiusServers: [{ radiusServerAddress: 'a', radiusServerSecret: '****' }] }),
    );
    expect(await gateway.edit().error()).toContain('properties.radiusServers[0].radiusServerSecret');
  });
});

test("a new size for a vault's key, which Azure would accept and ignore, is named and not sent", async () => {
  const azure = await startAzure();
  const vault = await azure.settled(VAULT);
  const body = { properties: { kty: 'RSA', keySize: 2048 } };
  const key = await azure.settled(`${VAULT}/keys`, body, { placement: { parentId: vault.id } });
  expect(await key.set('properties.keySize', 4096).error()).toContain('Azure cannot change properties.keySize');
  expect(azure.writes()).toEqual(['PUT', 'PUT']);
});
