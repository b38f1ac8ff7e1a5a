import { describe, expect, test } from '@jest/globals';
import { fromCrossplane, toTemplate } from '../../src/serializers/index.js';

const GROUP = '/subscriptions/s/resourceGroups/shop';
const PULL = '7f951dda-4ed3-4680-a7ca-43fe172d538d';
const ROLES = '/providers/Microsoft.Authorization/roleDefinitions';

const request = (type: string, parentId: string, properties: Record<string, string> = {}) =>
  fromCrossplane({
    name: 'object',
    subscriptionId: 's',
    forProvider: { type: `${type}@2024-01-01`, parentId, body: { properties } },
  });

describe('a role assignment', () => {
  const grant = (properties: Record<string, string>, scope = GROUP) =>
    request('Microsoft.Authorization/roleAssignments', scope, { principalId: 'p', ...properties });

  test('has one name, for good, however its scope and role are spelled', () => {
    const names = [
      grant({ roleDefinitionName: 'acrpull' }),
      grant({ roleDefinitionId: `${ROLES}/${PULL}` }, GROUP.toUpperCase()),
      grant({ roleDefinitionId: `/subscriptions/s${ROLES}/${PULL.toUpperCase()}`, principalId: 'P' }),
    ].map(({ id }) => id.split('/').at(-1));
    expect(new Set(names)).toEqual(new Set(['3ad76181-37e6-5520-9d13-1fd31da7f8b8']));
  });

  test('sends a named role as its ID, and refuses a name that it does not know or that has an ID beside it', () => {
    expect(grant({ roleDefinitionName: 'AcrPull' }).body).toEqual({
      properties: { principalId: 'p', roleDefinitionId: `${ROLES}/${PULL}` },
    });
    expect(() => grant({ roleDefinitionName: 'AcrPul' })).toThrow('check its spelling, or give roleDefinitionId');
    expect(() => grant({ roleDefinitionName: 'AcrPull', roleDefinitionId: PULL })).toThrow('not both');
  });
});

test('grants in Cosmos DB whose scopes end alike get different names', () => {
  const account = `${GROUP}/providers/Microsoft.DocumentDB/databaseAccounts/a`;
  const [first, second] = ['/dbs/a/colls/x', '/dbs/b/colls/x'].map((scope) =>
    request('Microsoft.DocumentDB/databaseAccounts/sqlRoleAssignments', account, {
      roleDefinitionId: PULL,
      principalId: 'p',
      scope,
    }),
  );
  expect(first?.id).not.toBe(second?.id);
});

test("the catalogue's fixed names serve an ArmResource too, as its own name and as its parent's", () => {
  const database = `${GROUP}/providers/Microsoft.Sql/servers/s/databases/d`;
  const assessments = 'Microsoft.Sql/servers/databases/vulnerabilityAssessments';
  expect(request(assessments, database).id).toBe(`${database}/vulnerabilityAssessments/default`);
  const account = `${GROUP}/providers/Microsoft.Storage/storageAccounts/a`;
  expect(request('Microsoft.Storage/storageAccounts/queueServices/queues', account).id).toBe(
    `${account}/queueServices/default/queues/object`,
  );
});

test("a zone's SOA record is named @", () => {
  const zone = `${GROUP}/providers/Microsoft.Network/dnsZones/example.org`;
  expect(request('Microsoft.Network/dnsZones/SOA', zone).id).toBe(`${zone}/SOA/@`);
});

test.each(['body.properties.password', 'properties.password'])('the secret at %s stays out of a template', (path) => {
  const forProvider = {
    type: 'Microsoft.Example/widgets@1',
    parentId: GROUP,
    body: { properties: { password: 'hush' } },
  };
  const { template, parameters } = toTemplate(
    fromCrossplane({ name: 'a', subscriptionId: 's', forProvider, secretPaths: [path] }),
  );
  expect(JSON.stringify(template)).not.toContain('hush');
  expect(parameters).toEqual({ a_password: { value: 'hush' } });
});

describe("an object's name", () => {
  const ACCOUNT = 'Microsoft.Storage/storageAccounts';
  const VAULT = 'Microsoft.KeyVault/vaults';
  const GENERATED = 'payments-team-5c1f0a9be3d2';
  const nameFor = (type: string, name: string, externalName?: string) =>
    fromCrossplane({
      name,
      externalName,
      subscriptionId: 's',
      forProvider: { type: `${type}@2024-01-01`, parentId: GROUP },
    })
      .id.split('/')
      .at(-1);

  // Users' resources have these names.
  test.each([
    [ACCOUNT, GENERATED, 'paymentsteam5c1fcmip8iey'],
    [VAULT, GENERATED, 'paymentsteam5c1fcmip8iey'],
    ['microsoft.containerregistry/REGISTRIES', GENERATED, 'paymentsteam5c1f0a9be3d2cmip8iey'],
    [ACCOUNT, '7-up.v2', 'upv2h7s0sc8s'],
    [VAULT, 'a-very-long-name-of-a-composite-5c1f0a9be3d2', 'averylongnameofaqkpkcvok'],
  ])('that a %s cannot have, %s, is made to fit, for good', (type, name, expected) => {
    expect(nameFor(type, name)).toBe(expected);
  });

  test('stays apart from one that differs only in what is cut off', () => {
    const names = ['a-b', 'ab', 'a--b', `${GENERATED}0`, `${GENERATED}1`].map((name) => nameFor(ACCOUNT, name));
    expect(new Set(names).size).toBe(names.length);
  });

  test.each([
    [ACCOUNT, 'a'.repeat(24)],
    [VAULT, 'shop-5c1f0a9be3d2'],
    ['Microsoft.Network/virtualNetworks', GENERATED],
  ])('that a %s can have, %s, is kept', (type, name) => {
    expect(nameFor(type, name)).toBe(name);
  });

  test('gives way to an external name, which is never changed', () => {
    expect(nameFor(ACCOUNT, GENERATED, 'not-valid')).toBe('not-valid');
  });
});
