import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { parseManifests } from '../../../src/manifests/parse.js';
import { validate } from '../../../src/manifests/validate/validate.js';
import { exampleOf } from '../../../src/tools/kinds/example.js';
import { searchKinds } from '../../../src/tools/kinds/search.js';
import { KINDS_UNDER_TEST } from '../../support/kinds.js';
import { describeShared } from '../../support/recordings.js';
import { sample } from '../../support/sample.js';

const armature = (args: string[], input = '') =>
  spawnSync(process.execPath, ['dist/cli/main.js', ...args], { encoding: 'utf8', input });

test.each([
  ['StorageAccount', 'StorageAccount.storage'],
  ['storageaccounts.storage.arm.m.crossplane.io', 'StorageAccount.storage'],
  ['database.SQL', 'Database.sql'],
  ['microsoft.authorization/LOCKS@2020-05-01', 'Lock.authorization'],
  ['data factory pipelines', 'Pipeline.datafactory'],
  ['azurerm_kubernetes_cluster_node_pool', 'AgentPool.containerservice'],
  ['azurerm_linux_web_app', 'Site.web'],
  ['MSSQLServer', 'Server.sql'],
  ['Account.storage.azure.m.upbound.io', 'StorageAccount.storage'],
  ['NamespacesTopicsSubscription.servicebus.azure.com', 'Subscription.servicebus'],
  ['VirtualNetworksSubnet', 'Subnet.network'],
])('%s finds %s first', (query, name) => {
  const [best] = searchKinds(CATALOG, query).kinds;
  expect(`${best?.kind}.${best?.service}`).toBe(name);
});

test.each(['zebra crossing', '***', '日本語'])('%s finds nothing', (query) => {
  expect(searchKinds(CATALOG, query).kinds).toEqual([]);
});

test('the command lists kinds, prints an example that validates, and says what to do about a miss', () => {
  expect(armature(['kinds', 'budget']).stdout).toMatch(/^ {2}Budget\.consumption +Microsoft\.Consumption\/budgets@/);
  expect(JSON.parse(armature(['kinds', '-o', 'json']).stdout).items).toHaveLength(CATALOG.kinds.length);

  const { stdout, stderr } = armature(['kinds', 'azurerm_management_lock', '--example']);
  expect(stderr).toContain('Lock.authorization, the best match');
  expect(parse(stdout)).toMatchObject({
    kind: 'Lock',
    spec: { forProvider: { properties: { level: expect.any(String) } } },
  });
  expect(armature(['validate', '-'], stdout).status).toBe(0);

  expect(armature(['kinds', 'zebra'])).toMatchObject({ status: 1, stderr: expect.stringContaining('ArmResource') });
  expect(armature(['kinds', '--example'])).toMatchObject({ status: 1, stderr: expect.stringContaining('which kind') });
});

test.each([...Map.groupBy(KINDS_UNDER_TEST, ({ service }) => service[0])])(
  'the example of every kind in a service that begins with %s validates',
  async (_, kinds) => {
    const files = kinds.map((kind) =>
      parseManifests(`${kind.service}/${kind.kind}`, JSON.stringify(exampleOf(CATALOG.descriptor(kind), CATALOG))),
    );
    const { checked, problems } = await validate(files, CATALOG);
    expect(problems.map(({ file, path, cause }) => `${file} ${path}: ${cause}`)).toEqual([]);
    expect(checked).toBe(kinds.length);
  },
);

// `ARMATURE_SHOW_AGREEMENT=1` prints the figures.
describeShared("provider-upjet-azure's resources", 'upjet/kinds.tsv', (path, present) => {
  const rows = (present ? readFileSync(path, 'utf8').split('\n') : [])
    .map((line) => line.split('\t'))
    .filter((cells) => cells[3] === 'resource')
    .map(([group, kind, terraform, , type, , , , , common]) => ({ group, kind, terraform, type: type!, common }));
  const typed = rows.filter(({ type }) => CATALOG.ofType(type).length > 0);
  const show = (text: string) => process.env.ARMATURE_SHOW_AGREEMENT && process.stderr.write(`${text}\n`);

  test('95% have a kind, and all the common ones', () => {
    show(`${typed.length} of ${rows.length} have a kind`);
    expect(rows.filter((row) => row.common && !typed.includes(row))).toEqual([]);
    expect(typed.length / rows.length).toBeGreaterThanOrEqual(0.95);
  });

  test.each<[string, (row: (typeof rows)[number]) => string]>([
    ['Terraform', ({ terraform }) => terraform!],
    ['upjet', ({ kind, group }) => `${kind}.${group}.azure.m.upbound.io`],
  ])('their names in %s find them', (tool, nameOf) => {
    const ranks = sample(typed).map((row) =>
      searchKinds(CATALOG, nameOf(row)).kinds.findIndex(({ type }) => type.toLowerCase() === row.type.toLowerCase()),
    );
    const [first, listed] = [ranks.filter((rank) => rank === 0).length, ranks.filter((rank) => rank >= 0).length];
    show(`${tool}: of ${ranks.length}, ${first} come first and ${listed} are listed`);
    expect(first / ranks.length).toBeGreaterThan(0.85);
    expect(listed / ranks.length).toBeGreaterThan(0.95);
  });
});
