import { describe, expect, test } from '@jest/globals';
import { HERE, startAzure, VAULT } from './support/azure.js';

async function setUp() {
  const azure = await startAzure();
  const vault = await azure.settled(VAULT);
  const id = `${vault.id}/secrets/otter`;
  const secret = (value: string) =>
    azure
      .object(`${VAULT}/secrets`, {})
      .with({ placement: { parentId: vault.id }, secrets: { 'properties.value': value } });
  const first = secret('one');
  await first.settle();
  return { azure, vault, id, secret, first, value: () => azure.emulator.stored(id)?.properties.value };
}

describe('a secret', () => {
  test('is set, rotated and deleted', async () => {
    const { first, value } = await setUp();
    expect(value()).toBe('one');
    await first.with({ secrets: { 'properties.value': 'two' } }).settle();
    expect(value()).toBe('two');
    await first.delete();
    expect([value(), first.warnings]).toEqual([undefined, []]);
  });

  test('that the vault does not let the provider delete stays, and an event says so', async () => {
    const { azure, vault, first, value } = await setUp();
    azure.emulator.change(vault.id, ({ properties }) => (properties.publicNetworkAccess = 'Disabled'));
    await first.delete();
    expect(value()).toBe('one');
    expect(first.warnings).toEqual([expect.stringMatching(/^ExternalResourceRemains: .*stays.*Public network access/)]);
  });

  test('is still to be deleted after a passing fault of the vault', async () => {
    const { azure, first, value } = await setUp();
    azure.emulator.inject({ method: 'DELETE', reply: { status: 503 } });
    await first.delete();
    expect([value(), first.warnings]).toEqual([undefined, []]);
  });

  test('at a host that is no vault of the cloud gets no token', async () => {
    const { azure, id, first } = await setUp();
    const elsewhere = await startAzure();
    const secretUri = `${elsewhere.emulator.url}/keyvault/otter/secrets/otter`;
    azure.emulator.inject({
      method: 'GET',
      path: id,
      times: Infinity,
      reply: { status: 200, body: { id, properties: { secretUri } } },
    });
    await first.delete();
    expect(elsewhere.emulator.requests).toEqual([]);
    expect(first.warnings).toEqual([expect.stringContaining('tokens are sent nowhere else')]);
  });

  test.each(['Recover', 'Purge'] as const)(
    'that was deleted holds its name, until the spec says %s',
    async (softDeleted) => {
      const { azure, first, secret, value } = await setUp();
      await first.delete();
      const second = secret('two');
      expect(await second.error()).toContain('set spec.arm.softDeleted to Recover');
      await second.with({ arm: { softDeleted } }).settle();
      expect(value()).toBe('two');
      const calls = azure.sent('POST', 'DELETE').filter(({ path }) => path.includes('/deletedsecrets/'));
      expect(new Set(calls.map(({ method }) => method))).toEqual(
        new Set([softDeleted === 'Purge' ? 'DELETE' : 'POST']),
      );
    },
  );
});

test('deleting the object of a key, which Azure cannot delete, says so in an event', async () => {
  const { azure, vault } = await setUp();
  const key = await azure.settled(
    `${VAULT}/keys`,
    { properties: { kty: 'RSA' } },
    { placement: { parentId: vault.id } },
  );
  await key.delete();
  expect(key.warnings).toEqual([expect.stringMatching(/^ExternalResourceRemains: .*stays in force/)]);
});

test("one access policy is added, changed and removed, and the vault's others stay", async () => {
  const azure = await startAzure();
  const policy = (objectId: string, ...secrets: string[]) => ({
    tenantId: azure.emulator.credentials.tenantId,
    objectId,
    permissions: { secrets },
  });
  const [ours, theirs] = ['11111111-0000-4000-8000-000000000001', '11111111-0000-4000-8000-000000000002'];
  const parentId = azure.idOf(VAULT, 'shop');
  azure.emulator.put(parentId, { ...HERE, properties: { accessPolicies: [policy(theirs, 'get')] } });
  const policies = () => azure.emulator.get(parentId)?.properties.accessPolicies;
  const granting = (...secrets: string[]) => ({ properties: { accessPolicies: [policy(ours, ...secrets)] } });

  const object = await azure.settled(`${VAULT}/accessPolicies`, granting('get', 'set'), {
    placement: { parentId },
    externalName: ours,
  });
  await object.with({ body: granting('list') }).settle();
  expect(policies()).toEqual([policy(theirs, 'get'), policy(ours, 'list')]);
  await object.delete();
  expect(policies()).toEqual([policy(theirs, 'get')]);
});
