import { describe, expect, test } from '@jest/globals';
import { location, useEstate } from './estate.js';

const estate = useEstate();
const guid = (digit: number) => `${String(digit).repeat(8)}-0000-4000-8000-000000000000`;
const READER = '/providers/Microsoft.Authorization/roleDefinitions/acdd72a7-3385-48ef-bd42-f606fba81ae7';
const refusal = (status: number, code: string, message = code) => ({ status, body: { error: { code, message } } });

function grant(scope: string, digit: number) {
  const properties = { principalId: guid(digit), roleDefinitionId: READER };
  estate.azure.put(`${scope}/providers/Microsoft.Authorization/roleAssignments/${guid(digit)}`, { properties });
}

test('a group brings its resources, their children and their extensions, each once and over all pages', async () => {
  const { id, put } = estate.group('shop');
  const account = put('Storage/storageAccounts/assets', { location, kind: 'StorageV2', sku: { name: 'Standard_LRS' } });
  for (const name of 'abcde') put(`${account}/blobServices/default/containers/box${name}`, {});
  put(`${account}/providers/Microsoft.Insights/diagnosticSettings/audit`, { properties: { logs: [] } });
  put(`${account}/providers/Microsoft.Authorization/locks/keep`, { properties: { level: 'CanNotDelete' } });
  grant(account, 1);
  const zone = put('Network/privateDnsZones/db.internal', { location: 'global' });
  put(`${zone}/virtualNetworkLinks/hub`, { location: 'global' });

  const before = estate.azure.requests.length;
  const { names } = await estate.importing([id, id.toUpperCase().replace('SHOP', 'shop'), `${zone}/`]);
  expect(names.filter((name) => !/^(Blob|File)Service/.test(name))).toEqual([
    'ResourceGroup shop',
    'PrivateDnsZone db-internal',
    'VirtualNetworkLink db-internal-hub',
    'StorageAccount assets',
    ...['a', 'b', 'c', 'd', 'e'].map((name) => `Container assets-box${name}`),
    'Lock assets-keep',
    'RoleAssignment assets-reader-11111111',
    'DiagnosticSetting assets-audit',
  ]);
  const urls = estate.azure.requests.slice(before).map(({ method, url }) => `${method} ${url.toLowerCase()}`);
  expect(urls.filter((url, at) => !url.startsWith('GET ') || urls.indexOf(url) !== at)).toEqual([]);
});

test('what a scope inherits is not its own', async () => {
  const { id, put } = estate.group('heir');
  const vault = put('KeyVault/vaults/heir');
  grant(id.replace(/\/resourceGroups.*/, ''), 2);
  grant(id, 3);
  grant(vault, 4);
  const grants = async (root: string) => (await estate.importing(root)).names.filter((name) => name.startsWith('Role'));
  expect(await grants(vault)).toEqual(['RoleAssignment heir-reader-44444444']);
  expect(await grants(id)).toEqual(['RoleAssignment heir-reader-33333333', 'RoleAssignment heir-reader-44444444']);
});

test('a type beyond the catalogue is read at its newest stable version, with the children that Azure announces', async () => {
  const { id, put } = estate.group('beyond');
  for (const version of ['2025-01-01', '2026-01-01-preview', '2024-01-01'])
    put('Example/widgets/w', { location }, version);
  put('Example/widgets/w/parts/p', { properties: { size: 3 } }, '2023-05-05');
  const { spec } = await estate.importing(id);
  expect(spec('ArmResource w').forProvider.type).toBe('Microsoft.Example/widgets@2025-01-01');
  expect(spec('ArmResource w-p').forProvider).toEqual({
    type: 'Microsoft.Example/widgets/parts@2023-05-05',
    parentIdRef: { apiVersion: 'arm.m.crossplane.io/v1beta1', kind: 'ArmResource', name: 'w' },
    body: { properties: { size: 3 } },
  });
});

test("a cloud that lacks a kind's version gets an ArmResource at one that it has", async () => {
  const id = estate.group('sovereign').put('Network/ipGroups/office', { location }, '2020-06-01');
  estate.azure.inject({ path: id, reply: refusal(400, 'NoRegisteredProviderFound') });
  const { spec } = await estate.importing(id, { kinds: ['*'] });
  expect(spec('ArmResource office').forProvider.type).toBe('Microsoft.Network/ipGroups@2020-06-01');
});

describe("Azure's own", () => {
  test('children that came with their parent are left out, unless they were changed or are named', async () => {
    const { id, put, load } = estate.group('built-in');
    const server = put('DBforPostgreSQL/flexibleServers/orders');
    for (const name of ['postgres', 'orders']) put(`${server}/databases/${name}`, {});
    load(`${server}/configurations/a`, { name: 'a', properties: { value: '1', source: 'system-default' } });
    load(`${server}/configurations/b`, { name: 'b', properties: { value: '1', source: 'user-override' } });
    const { names, report } = await estate.importing(id);
    expect(names.slice(2)).toEqual(['Configuration orders-b', 'Database orders-orders']);
    expect(report).toMatch(/4 resources imported, \d+ of Azure's own left out/);
    expect((await estate.importing([id, `${server}/databases/postgres`])).names).toContain('Database orders-postgres');
  });

  test('a group that Azure runs is left out of its subscription with all in it, and only observed when named', async () => {
    const managedBy = estate.group('cluster').idOf('ContainerService/managedClusters/aks');
    const { id, put } = estate.group('MC_nodes', { managedBy });
    grant(put('Network/publicIPAddresses/egress'), 5);

    const swept = await estate.importing(id.replace(/\/resourceGroups.*/, ''));
    expect(swept.names).toContain('ResourceGroup cluster');
    expect(JSON.stringify(swept.objects)).not.toContain('MC_nodes');
    expect(swept.report).toContain(`${id}: left out, because Azure runs it for another resource`);
    const { objects } = await estate.importing(id, { manage: true });
    expect(objects.map(({ spec }) => spec.managementPolicies)).toEqual([['Observe'], ['Observe'], ['Observe']]);
  });
});

describe('what cannot be read', () => {
  test('is reported, and the rest is imported', async () => {
    const { id, put, idOf } = estate.group('partial');
    const [hidden, shaky] = [put('Network/publicIPAddresses/hidden'), put('Network/publicIPAddresses/shaky')];
    const vault = put('KeyVault/vaults/partial');
    estate.azure.inject({ path: hidden, reply: refusal(403, 'AuthorizationFailed', 'no\u001b[2J') });
    estate.azure.inject({
      path: shaky,
      reply: { ...refusal(503, 'ServiceUnavailable'), headers: { 'retry-after': '0' } },
    });
    estate.azure.inject({ path: `${vault}/secrets`, reply: refusal(400, 'VaultIsStopped') });
    estate.azure.inject({ path: `${vault}/keys`, reply: refusal(400, 'FeatureNotSupportedForAccount') });

    const { names, report } = await estate.importing([id, idOf('Network/natGateways/absent')]);
    expect(names).toEqual(['ResourceGroup partial', 'Vault partial', 'PublicIPAddress shaky']);
    expect(report.split('\n')).toEqual([
      expect.stringContaining(`${vault}/secrets: not read: VaultIsStopped`),
      expect.stringContaining('import again'),
      expect.stringContaining('natGateways/absent: not read: it does not exist'),
      expect.stringContaining('check the ID'),
      expect.stringContaining(`${hidden}: not read: AuthorizationFailed: no\\u001b[2J`),
      expect.stringContaining('grant the Reader role'),
      '3 resources imported, 3 reads failed',
      '',
    ]);
  });

  test('a list is not trusted: what it omits is read, and what it keeps after deletion is no failure', async () => {
    const { id, put } = estate.group('lagging');
    const gone = put('Network/publicIPAddresses/gone');
    put(`${put('Network/routeTables/t')}/routes/r`, { properties: { nextHopType: 'None' } });
    estate.azure.lagLists(60_000);
    estate.azure.remove(gone);
    estate.azure.lagLists(0);
    estate.azure.inject({ path: /\/routes$/, omit: ['properties'] });
    const { spec, report } = await estate.importing(id);
    expect(spec('Route t-r').forProvider.properties).toMatchObject({ nextHopType: 'None' });
    expect(report).toBe('3 resources imported\n');
  });

  test('a type that has no diagnostic settings is not asked for them over and over', async () => {
    const { id, put } = estate.group('fruitless');
    for (let at = 0; at < 60; at++) put(`Example/pegs/p${at}`);
    const path = /pegs.*diagnosticSettings$/;
    const refused = estate.azure.inject({ path, times: 60, reply: refusal(400, 'ResourceTypeNotSupported') });
    expect((await estate.importing(id)).report).toBe('61 resources imported\n');
    expect(refused.hits).toBeLessThanOrEqual(16);
  });
});

test('a subscription brings its own policy definitions', async () => {
  const subscription = `/subscriptions/${estate.azure.credentials.subscriptionId}`;
  const id = `${subscription}/providers/Microsoft.Authorization/policyDefinitions/no-public-ips`;
  estate.azure.put(id, { properties: { policyType: 'Custom', mode: 'All' } });
  const { names } = await estate.importing(subscription);
  expect(names.filter((name) => name.endsWith(' no-public-ips'))).toHaveLength(1);
});
