import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseManifests } from '../../../../src/manifests/parse.js';
import type { CompositionOptions } from '../../../../src/tools/migrate/compositions/composition.js';
import { migrateFiles } from '../../../../src/tools/migrate/files.js';
import { describeShared } from '../../../support/recordings.js';
import { upjet, type Manifest } from '../upjet.js';

const location = 'westeurope';
const sibling = { matchControllerRef: true };

const migrate = (texts: string[], options: CompositionOptions) =>
  migrateFiles(
    texts.map((text) => parseManifests('in.yaml', text)),
    'yaml',
    { namespace: 'platform', ...options },
  );

const compositionOf = (input: object) =>
  JSON.stringify({
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'things' },
    spec: {
      compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Thing' },
      pipeline: [{ step: 'first', functionRef: { name: 'f' }, input }],
    },
  });

/** `fields` are those of the composite's spec, all of them required. */
async function rewrite(resources: object[], fields?: object) {
  const spec = { type: 'object', properties: fields, required: Object.keys(fields ?? {}) };
  const versions = [{ name: 'v1', schema: { openAPIV3Schema: { properties: { spec } } } }];
  const definition = {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositeResourceDefinition',
    spec: { group: 'example.org', names: { kind: 'Thing' }, versions },
  };
  const composition = compositionOf({ apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources });
  const { text, report, complete } = await migrate([composition, ...(fields ? [JSON.stringify(definition)] : [])], {
    stage: 'Finish',
  });
  const entries: Manifest[] = complete ? parse(text.split('\n---\n')[0]!).spec.pipeline[0].input.resources : [];
  return { entries, report, first: entries[0]! };
}

const patch = (field: string, to: string, more = {}) => ({
  fromFieldPath: `spec.${field}`,
  toFieldPath: `spec.forProvider.${to}`,
  ...more,
});
const account = (patches: object[], forProvider = {}) => ({
  name: 'files',
  base: upjet('storage/Account', {
    location,
    resourceGroupName: 'g',
    accountTier: 'Standard',
    accountReplicationType: 'LRS',
    ...forProvider,
  }),
  patches,
});

const TEMPLATE = `# Why it is so.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: { name: things }
spec:
  pipeline:
    - step: render # in Go
      functionRef: { name: function-go-templating }
      input:
        inline:
          template: |
            apiVersion: azure.m.upbound.io/v1beta1
            kind: ResourceGroup
            ---
            kind: Secret
            apiVersion: keyvault.azure.m.upbound.io/v1beta1
`;

test('the step is added after the others, and its stage is then changed, with the rest as it was written', async () => {
  const observing = await migrate([TEMPLATE], { keep: ['keyvault/Secret'], function: 'ours' });
  expect([observing.report, observing.text.slice(0, TEMPLATE.length)]).toEqual([
    '1 of 1 Composition written\n',
    TEMPLATE,
  ]);
  const managing = await migrate([observing.text], { stage: 'Manage' });
  expect(managing.text).toBe(observing.text.replace('stage: Observe', 'stage: Manage'));
  expect((await migrate([managing.text], {})).text).toBe(managing.text);
});

test.each<[CompositionOptions, string]>([
  [{}, 'not moved: keyvault/Secret cannot move: it lives in'],
  [{ stage: 'Finish', keep: ['keyvault/Secret'] }, 'stay at --stage manage'],
])('with %j a template is refused', async (options, message) => {
  expect(await migrate([TEMPLATE], options)).toEqual({
    text: '',
    complete: false,
    report: expect.stringContaining(message),
  });
});

test("a Composition of other providers' kinds is left as it is", async () => {
  const other = TEMPLATE.replaceAll('azure.m', 'aws.m');
  expect((await migrate([other], {})).text).toBe(other);
});

test('a patch gains the transform that its value needs', async () => {
  const { first } = await rewrite([
    account([
      patch('copies', 'accountReplicationType'),
      patch('public', 'publicNetworkAccessEnabled'),
      patch('tags', 'tags'),
    ]),
  ]);
  expect(first.patches).toEqual([
    patch('copies', 'sku.name', { transforms: [{ type: 'string', string: { type: 'Format', fmt: 'Standard_%v' } }] }),
    patch('public', 'properties.publicNetworkAccess', {
      transforms: [
        { type: 'convert', convert: { toType: 'string' } },
        { type: 'map', map: { true: 'Enabled', false: 'Disabled' } },
      ],
    }),
    patch('tags', 'tags'),
  ]);
  expect(first.base.spec.forProvider).toMatchObject({
    sku: { name: 'Standard_LRS' },
    properties: { publicNetworkAccess: 'Enabled' },
  });
});

test('two patches that make one field are combined', async () => {
  const { first } = await rewrite(
    [account([patch('tier', 'accountTier'), patch('copies', 'accountReplicationType')])],
    {
      tier: { type: 'string', enum: ['Standard', 'Premium'] },
      copies: { type: 'string' },
    },
  );
  const variables = [{ fromFieldPath: 'spec.tier' }, { fromFieldPath: 'spec.copies' }];
  expect(first.patches).toEqual([
    {
      type: 'CombineFromComposite',
      combine: { variables, strategy: 'string', string: { fmt: '%v_%v' } },
      toFieldPath: 'spec.forProvider.sku.name',
    },
  ]);
});

test("a value that is taken apart needs the definition's choices, and a factor is folded in", async () => {
  const gigabytes = { transforms: [{ type: 'math', math: { type: 'Multiply', multiply: 1024 } }] };
  const base = upjet('dbforpostgresql/FlexibleServer', { location, resourceGroupName: 'g' });
  const resources = [{ name: 'db', base, patches: [patch('sku', 'skuName'), patch('size', 'storageMb', gigabytes)] }];
  expect((await rewrite(resources)).report).toMatch(
    /resources\[0\]\.patches\[0\]: not moved: how this is translated depends on its value/,
  );

  const { first } = await rewrite(resources, {
    sku: { type: 'string', enum: ['B_Standard_B1ms', 'GP_Standard_D2s_v3'] },
    size: { type: 'integer' },
  });
  const mapped = (small: string, large: string) => ({
    transforms: [{ type: 'map', map: { B_Standard_B1ms: small, GP_Standard_D2s_v3: large } }],
  });
  expect(first.patches).toEqual([
    patch('sku', 'sku.name', mapped('Standard_B1ms', 'Standard_D2s_v3')),
    patch('sku', 'sku.tier', mapped('Burstable', 'GeneralPurpose')),
    patch('size', 'properties.storage.storageSizeGB'),
  ]);
});

test("an association's patches go to its holder, and a block's to the object that it becomes", async () => {
  const { entries } = await rewrite([
    {
      name: 'apps',
      base: upjet('network/Subnet', { virtualNetworkNameSelector: sibling }),
      patches: [patch('range', 'addressPrefixes[0]')],
    },
    {
      name: 'link',
      base: upjet('network/SubnetRouteTableAssociation', { subnetIdSelector: sibling }),
      patches: [patch('routes', 'routeTableId')],
    },
    account([patch('versions', 'blobProperties.versioningEnabled')], { blobProperties: {} }),
  ]);
  expect(entries.map(({ name, patches = [] }) => [name, ...patches.map(({ toFieldPath }) => toFieldPath)])).toEqual([
    ['apps-armature', 'spec.forProvider.properties.addressPrefixes[0]', 'spec.forProvider.properties.routeTable.id'],
    ['files-armature'],
    ['files-armature-blobservice', 'spec.forProvider.properties.isVersioningEnabled'],
  ]);
  expect(entries[2]!.base.spec.forProvider.parentIdSelector).toEqual({
    ...sibling,
    matchLabels: entries[1]!.base.metadata.labels,
  });
});

test("what reads upjet's object reads ours", async () => {
  const reading = (fromFieldPath: string) => ({ type: 'ToCompositeFieldPath', fromFieldPath, toFieldPath: 'status.x' });
  const paths = [
    'status.atProvider.primaryBlobEndpoint',
    'metadata.annotations[crossplane.io/external-name]',
    'spec.forProvider.resourceGroupName',
  ];
  const { first } = await rewrite([account(paths.map(reading))]);
  expect(first.patches).toEqual([
    reading('status.atProvider.properties.primaryEndpoints.blob'),
    reading('status.atProvider.name'),
    { ...reading('status.atProvider.id'), transforms: [expect.objectContaining({ type: 'string' })] },
  ]);
  expect((await rewrite([account([reading('status.atProvider.novelty')])])).report).toContain(
    'status.atProvider.novelty cannot be read from our kind',
  );
});

test.each<[string, object[], string]>([
  ['a field with no map', [account([patch('a', 'novelty')])], 'no translation of this field is known'],
  [
    'both kinds of policy',
    [account(['deletionPolicy', 'managementPolicies'].map((field) => ({ fromFieldPath: `spec.${field}` })))],
    'become one field',
  ],
  [
    'policies that would overrule Orphan',
    [
      {
        name: 'group',
        base: upjet('azure/ResourceGroup', { location }, {}, { deletionPolicy: 'Orphan' }),
        patches: [{ fromFieldPath: 'spec.managementPolicies' }],
      },
    ],
    'become one field',
  ],
  [
    'a switch that no transform can carry',
    [
      {
        name: 'db',
        base: upjet('dbforpostgresql/FlexibleServer', { administratorPasswordSecretRef: { name: 'a', key: 'b' } }),
        patches: [patch('a', 'autoGeneratePassword')],
      },
    ],
    'no transform turns its value into',
  ],
  [
    'a patch set that is missing',
    [account([{ type: 'PatchSet', patchSetName: 'none' }])],
    'there is no such patch set',
  ],
  [
    "a Usage of upjet's object",
    [
      {
        name: 'usage',
        base: { kind: 'Usage', spec: { of: { apiVersion: 'azure.upbound.io/v1beta1', kind: 'ResourceGroup' } } },
      },
    ],
    "this names one of upjet's objects",
  ],
])('%s is refused', async (_name, resources, message) => {
  expect((await rewrite(resources)).report).toContain(message);
});

describeShared("Upbound's Compositions", 'upjet', (folder) => {
  const read = (name: string) => readFileSync(`${folder}/compositions/${name}/composition.yaml`, 'utf8');

  test.each(['network', 'aks'])('%s is rewritten, and then names no kind of upjet', async (name) => {
    const { text, complete } = await migrate([read(name)], { stage: 'Finish' });
    expect([complete, /azure\.upbound\.io/.test(text)]).toEqual([true, false]);
  });

  test.each(['Observe', 'Finish'] as const)('postgresql-single-server is refused by name at %s', async (stage) => {
    const { text, report } = await migrate([read('postgresql-single-server')], { stage });
    expect([text, report.match(/\S+(?= cannot move: Azure has retired)/g)]).toEqual([
      '',
      ['dbforpostgresql/Server', 'dbforpostgresql/VirtualNetworkRule'],
    ]);
  });
});
