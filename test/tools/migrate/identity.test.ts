import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parseArmId } from '../../../src/identifiers/parse.js';
import { identify, terraformIdOf } from '../../../src/tools/migrate/identity.js';
import { describeShared } from '../../support/recordings.js';
import { upjet } from './upjet.js';

const GROUP = '/subscriptions/s/resourceGroups/g';
const VAULT = `${GROUP}/providers/Microsoft.KeyVault/vaults/v`;
const ACCOUNT = `${GROUP}/providers/Microsoft.Storage/storageAccounts/a`;
const ROLE = '/subscriptions/s/providers/Microsoft.Authorization/roleDefinitions/r';
const GRANT = `${VAULT}/providers/Microsoft.Authorization/roleAssignments/guid`;
const SETTING = `${VAULT}/providers/Microsoft.Insights/diagnosticSettings/audit`;
const CARD = `${GROUP}/providers/Microsoft.Network/networkInterfaces/n`;

const identityOf = (type: string, id: string, more = {}) =>
  identify({ ...upjet(type, {}), status: { atProvider: { id, ...more } } });

test.each([
  ['authorization/RoleAssignment', `${GRANT}|tenant`, 'resource', GRANT],
  ['authorization/RoleDefinition', `${ROLE}|/subscriptions/s`, 'resource', ROLE],
  ['insights/MonitorDiagnosticSetting', `${VAULT}|audit`, 'resource', SETTING],
  ['storage/BlobInventoryPolicy', ACCOUNT, 'resource', `${ACCOUNT}/inventoryPolicies/default`],
  ['keyvault/AccessPolicy', `${VAULT}/objectId/o/applicationId/a`, 'part', VAULT],
  ['network/NetworkInterfaceBackendAddressPoolAssociation', `${CARD}/ipConfigurations/c|${GROUP}`, 'part', CARD],
])("the ID of a %s is turned into ARM's", (type, given, is, id) => {
  expect(identityOf(type, given)).toMatchObject({ is, id });
});

test("a URL gives way to the ARM ID beside it, and anything else that is not ARM's is refused", () => {
  const url = 'https://a.file.core.windows.net/files';
  expect(
    identityOf('storage/Share', url, { resourceManagerId: `${ACCOUNT}/fileServices/default/fileshares/files` }),
  ).toEqual({
    is: 'resource',
    id: `${ACCOUNT}/fileServices/default/shares/files`,
  });
  expect(identityOf('storage/Share', url).is).toBe('unknown');
  expect(identityOf('network/Novelty', `${CARD}|${VAULT}`).is).toBe('unknown');
});

test.each([
  ['authorization/RoleDefinition', ROLE],
  ['insights/MonitorDiagnosticSetting', SETTING],
])("Terraform's ID of a %s is found again from ARM's", (type, id) => {
  expect(identityOf(type, terraformIdOf(upjet(type, {}), id)!)).toMatchObject({ id });
});

describeShared("upjet's kinds", 'upjet', (folder) => {
  function rows() {
    const [names = [], ...lines] = readFileSync(`${folder}/kinds.tsv`, 'utf8')
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => line.split('\t'));
    const all = lines.map((line) => Object.fromEntries(names.map((name, at) => [name, line[at] ?? ''])));
    return all.map((row): Record<string, string> => ({ ...row, name: `${row.group}/${row.kind}` }));
  }
  /** A sample ID of an ARM type, less its last `up` steps. */
  const sampleOf = (type: string, up = 0) => {
    const [namespace, ...steps] = type.split('/');
    return `${GROUP}/providers/${namespace}${steps
      .slice(0, steps.length - up)
      .map((step) => `/${step}/x`)
      .join('')}`;
  };

  test('each is a resource, a part or neither, as the list has it', () => {
    const expected = ({ class: own, part }: Record<string, string>) =>
      own === 'resource' || (own === 'part' && !part!.startsWith('POST')) ? own : 'staying';
    const others = rows().filter((row) => identityOf(row.name!, VAULT).is !== expected(row));
    // A request, a POST, or an ID that is another resource's.
    expect(others.map(({ name }) => name)).toEqual([
      'authorization/PimActiveRoleAssignment',
      'authorization/PimEligibleRoleAssignment',
      'authorization/RoleManagementPolicy',
      'containerregistry/TokenPassword',
      'insights/ApplicationInsightsAPIKey',
      'marketplaceordering/MarketplaceAgreement',
    ]);
  });

  test('each whose ID has a template leads to a resource of its type, or to its holder', () => {
    const templated = rows().filter(({ id, name }) => id !== '' && identityOf(name!, VAULT).is !== 'staying');
    const wrong = templated.filter(({ id: template = '', name, arm_type: type = '', class: own, note = '' }) => {
      const [, below] = /^\{\w+\}(.*)/.exec(template) ?? [];
      const up = own === 'part' || below?.startsWith('/providers') ? 0 : (below ?? '').split('/').length >> 1;
      const start = below?.startsWith('/providers') ? GROUP : sampleOf(type, up + Number(note.includes("parent's")));
      const given = (below === undefined ? template.replace('~', GROUP) : start + below).replace(/\{\w+\}/g, 'x');
      const identity = identityOf(name!, given);
      return !('id' in identity) || parseArmId(identity.id).type.toLowerCase() !== type.toLowerCase();
    });
    expect(templated.length).toBeGreaterThan(500);
    expect(wrong.map(({ name, id }) => `${name} ${id}`)).toEqual([]);
  });

  test("the common kinds whose external name is Terraform's ID are known", () => {
    const common = rows().filter((row) => row.common === 'yes' && row.class === 'resource');
    const known = common.filter(({ name }) => terraformIdOf(upjet(name!, {}), VAULT) !== undefined);
    expect(known).toEqual(common.filter((row) => row.external_name === 'id'));
  });
});
