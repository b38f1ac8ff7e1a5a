import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { writeJsonSchemas } from '../../src/manifests/json-schemas.js';
import { kindCrd } from '../../src/provider/crds.js';
import { inRepository, temporaryFolder } from '../runtime/library/support.js';

const crds = CATALOG.ofType('Microsoft.Resources/resourceGroups').map((kind) => kindCrd(kind, CATALOG));

test('a schema is valid draft 7, is where kubeconform looks, and refuses a misspelt field or another kind', async () => {
  const folder = temporaryFolder();
  await writeJsonSchemas(crds, folder);
  const schema = readFileSync(join(folder, 'resources.arm.m.crossplane.io/resourcegroup_v1beta1.json'), 'utf8');
  const fits = new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(schema) as object);
  const group = parse(readFileSync(inRepository('examples/group.yaml'), 'utf8'));
  const variants = [
    {},
    { spec: { forProvider: { locaton: 'westeurope' } } },
    { kind: 'Vault' },
    { metadata: { nam: 'a' } },
  ];
  expect(variants.map((variant) => fits({ ...group, ...variant }))).toEqual([true, false, false, false]);
});

test('a folder that cannot be written is named', async () => {
  await expect(writeJsonSchemas(crds, inRepository('README.md'))).rejects.toThrow(
    /cannot write to .*README.md: .*another folder/,
  );
});
