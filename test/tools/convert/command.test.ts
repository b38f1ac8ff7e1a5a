import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { parseAllDocuments, stringify } from 'yaml';
import { aso, ESTATE, IN_GROUP } from '../../serializers/aso-objects.js';

const MAIN = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url));
const SECRET = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'admin' }, stringData: { password: 'no' } };

function convert(documents: unknown[], ...args: string[]) {
  const input = documents.map((document) => stringify(document, { version: '1.1' })).join('---\n');
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, 'convert', '-', ...args], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

test('prints manifests, says each warning once on standard error, and succeeds', () => {
  const networks = ['a', 'b'].map((name) => aso('network/v1api20240301/VirtualNetwork', name, IN_GROUP));
  const { status, stdout, stderr } = convert([...networks, SECRET]);
  expect(parseAllDocuments(stdout).map((document) => document.toJS())).toMatchObject([
    { kind: 'ArmResource' },
    { kind: 'ArmResource' },
    SECRET,
  ]);
  expect(stderr.split('\n')).toEqual([
    expect.stringMatching(/^<stdin>:7:3: VirtualNetwork shop\/a: spec.owner: warning: /),
    '  convert them together, or give its armId. The same goes for VirtualNetwork shop/b',
    '2 of 2 ASO objects converted, 1 of other APIs passed through: 2 warnings',
    '',
  ]);
  expect(status).toBe(0);
});

test('fails if an object is left out or a file is unread, and still prints the rest', () => {
  const left = convert([aso('media/v1api20230101/MediaService', 'edge'), ESTATE.group], '-o', 'json');
  expect(left).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('MediaService shop/edge: kind: not converted'),
  });
  expect(JSON.parse(left.stdout)).toMatchObject({ kind: 'List', items: [{ kind: 'ArmResource' }] });
  expect(convert([ESTATE.group], 'absent.yaml')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Shop_RG'),
  });
  expect(convert([])).toMatchObject({ status: 1, stderr: expect.stringContaining('no manifest was found') });
});

test("points to migrate for upjet's objects", () => {
  const group = { apiVersion: 'azure.upbound.io/v1beta1', kind: 'ResourceGroup', metadata: { name: 'shop' } };
  const { status, stdout, stderr } = convert([group, ESTATE.group]);
  expect(stderr).toMatch(/ResourceGroup shop: .*\n.*armature migrate\n1 of 1 ASO object converted: no warnings\n$/);
  expect([status, stdout.includes('upbound')]).toEqual([1, false]);
});

test('--namespace gives the same names as a namespace in the manifest', () => {
  expect(convert([{ ...ESTATE.grant, metadata: { name: 'api-reads' } }], '-n', 'shop').stdout).toBe(
    convert([ESTATE.grant]).stdout,
  );
});

test('--namespace refuses what no cluster would take', () => {
  expect(convert([], '--namespace', 'My Shop')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('lower-case letters'),
  });
});
