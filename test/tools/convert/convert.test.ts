import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { formatObjects } from '../../../src/json/yaml.js';
import { convertAll, isAso } from '../../../src/tools/convert/convert.js';
import { getAt, setAt } from '../../../src/json/access.js';
import { formatPath, type Path } from '../../../src/json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../../src/json/value.js';
import { parseManifests } from '../../../src/manifests/parse.js';
import { aso, ESTATE, IN_GROUP, to } from '../../serializers/aso-objects.js';
import { describeShared } from '../../support/recordings.js';
import { API, problemsIn } from '../../manifests/validate/support.js';
import { runs } from '../../support/sample.js';

const GROUP = '/subscriptions/s/resourceGroups/shop';
const HERE = { owner: { armId: GROUP }, location: 'westeurope' };
const NETWORK = 'network/v1api20240301/VirtualNetwork';
const ADOPT = { adopt: true };

const armResource = (name: string) => ({ apiVersion: API, kind: 'ArmResource', name });
const annotated = (name: string, value: string) => ({ annotations: { [`serviceoperator.azure.com/${name}`]: value } });
const core = (kind: string, name: string, rest = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace: 'shop' },
  ...rest,
});

/** Whatever is converted must also pass `validate`. */
async function convert(...objects: JsonObject[]) {
  const { manifests, findings } = convertAll(objects);
  const converted = manifests.map(({ object }) => object);
  expect(converted.length > 0 ? await problemsIn(formatObjects(converted, 'yaml')) : []).toEqual([]);
  const all = JSON.parse(JSON.stringify(converted));
  return {
    all,
    last: all.at(-1),
    said: findings.map(({ severity, path, cause }) => `${severity} ${formatPath(path)}: ${cause}`),
  };
}

describe('the kind', () => {
  test('is typed though numbers and booleans are quoted, and any other wrong type is named', async () => {
    const { apiVersion } = CATALOG.kinds.find(({ type }) => type === 'Microsoft.OperationalInsights/workspaces')!;
    const workspace = (spec) =>
      aso(`operationalinsights/v${apiVersion.replaceAll('-', '')}/Workspace`, 'logs', { ...HERE, ...spec });
    const { last } = await convert(workspace({ retentionInDays: '90', forceCmkForQuery: 'true' }));
    expect(last.spec.forProvider.properties).toEqual({ retentionInDays: 90, forceCmkForQuery: true });
    expect((await convert(workspace({ retentionInDays: '90d' }))).said).toEqual([
      'warning spec: properties.retentionInDays is a string, and Azure takes a number',
    ]);
  });

  test('is typed at the same API version, with reference fields', async () => {
    const { last, said } = await convert(ESTATE.group, ESTATE.server);
    expect(said).toEqual([]);
    expect(last).toEqual({
      apiVersion: `dbforpostgresql.${API}`,
      kind: 'FlexibleServer',
      metadata: { name: 'orders', namespace: 'shop', annotations: { 'crossplane.io/external-name': 'orders' } },
      spec: {
        forProvider: {
          resourceGroupNameRef: armResource('shop'),
          location: 'westeurope',
          sku: { name: 'Standard_B1ms', tier: 'Burstable' },
          properties: {
            version: '17',
            storage: { storageSizeGB: 32 },
            administratorLogin: 'shop',
            administratorLoginPasswordSecretRef: { name: 'admin', key: 'password' },
          },
        },
        arm: ADOPT,
      },
    });
  });

  test('is an ArmResource at another version, with valuesFrom', async () => {
    const { last } = await convert(ESTATE.group, {
      ...ESTATE.server,
      apiVersion: 'dbforpostgresql.azure.com/v1api20240801',
    });
    expect(last.spec).toMatchObject({
      forProvider: { type: 'Microsoft.DBforPostgreSQL/flexibleServers@2024-08-01' },
      valuesFrom: [{ path: 'properties.administratorLoginPassword', secretKeyRef: { name: 'admin', key: 'password' } }],
    });
  });

  test('is an ArmResource where the typed kind would refuse the body', async () => {
    const owner = { armId: `${GROUP}/providers/Microsoft.ApiManagement/service/a` };
    const { last } = await convert(
      aso('apimanagement/v20240501/NamedValue', 'a', { owner, displayName: 'a', value: 'plain' }),
    );
    expect(last.spec.forProvider.body).toEqual({ properties: { displayName: 'a', value: 'plain' } });
  });

  test('is the same for an object that is given in two versions', async () => {
    const identity = (version: string) => aso(`managedidentity/${version}/UserAssignedIdentity`, 'a', HERE);
    const { all } = await convert(identity('v1api20230131'), identity('v20241130'));
    expect(all).toMatchObject([{ kind: 'ArmResource' }, { kind: 'ArmResource' }]);
  });
});

describe('references', () => {
  test('follow an object that had to be renamed, in whatever order the objects come', async () => {
    const objects = [ESTATE.group, ESTATE.network, ESTATE.firewall, ESTATE.subnet];
    const { all, last, said } = await convert(...objects);
    expect(said).toEqual([expect.stringContaining('so the object is named "apps-subnet"')]);
    expect(last).toMatchObject({
      metadata: { name: 'apps-subnet', annotations: { 'crossplane.io/external-name': 'Apps_Subnet' } },
      spec: {
        forProvider: { parentIdRef: armResource('hub') },
        valuesFrom: [{ path: 'properties.networkSecurityGroup.id', resourceRef: armResource('apps') }],
      },
    });
    expect((await convert(...objects.toReversed())).all).toEqual(all.toReversed());
  });

  test('to an absent object wait for it, and never take a namesake', async () => {
    const { last, said } = await convert(aso(NETWORK, 'shop', IN_GROUP));
    expect(last).toMatchObject({
      metadata: { name: 'shop-virtualnetwork' },
      spec: { forProvider: { resourceGroupNameRef: { name: 'shop' } } },
    });
    expect(said).toContainEqual(expect.stringMatching(/^warning spec.owner: .* is not among the converted objects/));
  });

  test('find an object that is already ours', async () => {
    const group = { apiVersion: `resources.${API}`, kind: 'ResourceGroup' };
    const ours = { ...core('', 'shop'), ...group, spec: { forProvider: { location: 'westeurope' } } };
    const { last, said } = await convert(ours, ESTATE.server);
    expect([last.spec.forProvider.resourceGroupNameRef, said]).toEqual([{ ...group, name: 'shop' }, []]);
  });

  test('pass over one of ours that has the name but another type', async () => {
    const spec = { forProvider: { type: 'Microsoft.Example/widgets@2026-01-01' } };
    const { last } = await convert({ ...core('', 'shop'), apiVersion: API, kind: 'ArmResource', spec }, ESTATE.server);
    expect(last.spec.forProvider.resourceGroupNameRef).toEqual(armResource('shop-resourcegroup'));
  });

  test('to an object that stays with ASO use the ID that it recorded', async () => {
    const id = `${GROUP}/providers/Microsoft.Media/mediaServices/edge`;
    const { last } = await convert(
      { ...aso('media/v1api20230101/MediaService', 'edge'), status: { id } },
      aso('insights/v1api20180301/MetricAlert', 'a', {
        ...HERE,
        scopesReferences: [to('media', 'MediaService', 'edge')],
      }),
    );
    expect(last.spec.forProvider.body.properties).toEqual({ scopes: [id] });
  });

  test('in a list keep their places among IDs', async () => {
    const hub = to('network', 'VirtualNetwork', 'hub');
    const alert = aso('insights/v1api20180301/MetricAlert', 'a', {
      ...HERE,
      scopesReferences: [hub, { armId: GROUP }, hub],
    });
    expect((await convert(aso(NETWORK, 'hub', HERE), alert)).last.spec).toMatchObject({
      forProvider: { body: { properties: { scopes: ['', GROUP] } } },
      valuesFrom: [{ path: 'properties.scopes[0]' }, { path: 'properties.scopes[2]' }],
    });
  });

  test('inside a list find their element by its name', async () => {
    const sslCertificates = [{ name: 'shop', data: { name: 'tls', key: 'pfx' } }];
    const { last } = await convert(aso('network/v1api20220701/ApplicationGateway', 'a', { ...HERE, sslCertificates }));
    expect(last.spec.valuesFrom).toMatchObject([{ path: 'properties.sslCertificates[name=shop].properties.data' }]);
  });

  test('to a ConfigMap that ASO fills go to its source, and to any other stay', async () => {
    expect((await convert(ESTATE.identity, ESTATE.grant)).last.spec.valuesFrom).toEqual([
      {
        path: 'properties.principalId',
        resourceRef: armResource('api'),
        fieldPath: 'status.atProvider.properties.principalId',
      },
    ]);
    expect((await convert(ESTATE.grant)).last.spec.valuesFrom).toEqual([
      { path: 'properties.principalId', configMapKeyRef: { name: 'api', key: 'principal' } },
    ]);
  });

  test('to a whole Secret need its keys', async () => {
    const extension = aso('compute/v1api20220301/VirtualMachinesExtension', 'a', {
      owner: { name: 'vm' },
      protectedSettings: { name: 'setup' },
    });
    expect(
      (await convert(core('Secret', 'setup', { stringData: { 'run.sh': 'x' } }), extension)).last.spec.valuesFrom,
    ).toEqual([{ path: 'properties.protectedSettings[run.sh]', secretKeyRef: { name: 'setup', key: 'run.sh' } }]);
    expect((await convert(extension)).said).toContainEqual(expect.stringMatching(/^error spec.protectedSettings/));
  });
});

test('a live object keeps its recorded ID and its user’s metadata, and sheds the rest', async () => {
  const id = `${GROUP}/providers/Microsoft.Network/virtualNetworks/hub`;
  const { last, said } = await convert({
    ...aso(NETWORK, 'hub', IN_GROUP, {
      uid: 'u',
      finalizers: ['serviceoperator.azure.com/finalizer'],
      ownerReferences: [
        { apiVersion: 'resources.azure.com/v1api20200601storage', kind: 'ResourceGroup', name: 'shop' },
      ],
      labels: { team: 'a', 'serviceoperator.azure.com/owner-name': 'shop' },
      annotations: {
        note: 'b',
        'kubectl.kubernetes.io/last-applied-configuration': '{}',
        ...annotated('resource-id', id).annotations,
      },
    }),
    status: { id: id.toLowerCase() },
  });
  expect(said).toEqual([]);
  expect(last.metadata).toEqual({
    name: 'hub',
    namespace: 'shop',
    labels: { team: 'a' },
    annotations: { note: 'b', 'crossplane.io/external-name': id },
  });
  expect(last.spec.forProvider).toEqual({
    type: 'Microsoft.Network/virtualNetworks@2024-03-01',
    body: { location: 'westeurope' },
  });
});

test.each([
  ['manage', undefined, 0],
  ['skip', ['Observe'], 0],
  ['detach-on-delete', ['Observe', 'Create', 'Update', 'LateInitialize'], 0],
  ['detatch', ['Observe'], 1],
])('the policy %s, on the object or its namespace, becomes %j', async (policy, expected, warnings) => {
  const metadata = annotated('reconcile-policy', policy);
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', ...metadata } };
  for (const objects of [[aso(NETWORK, 'a', HERE, metadata)], [namespace, aso(NETWORK, 'a', HERE)]]) {
    const { last, said } = await convert(...objects);
    expect([last.spec.managementPolicies, said.length]).toEqual([expected, warnings]);
  }
});

test('a credential becomes a ProviderConfig of its name', async () => {
  const own = await convert(aso(NETWORK, 'a', HERE, annotated('credential-from', 'team')));
  expect(own.last.spec.providerConfigRef).toEqual({ kind: 'ProviderConfig', name: 'team' });
  expect(own.said).toEqual([expect.stringContaining('credential "team"')]);
  const shared = await convert(core('Secret', 'aso-credential'), aso(NETWORK, 'a', HERE));
  expect(shared.last.spec.providerConfigRef.name).toBe('aso-credential');
});

test('Key Vault’s own create modes become softDeleted', async () => {
  const { last } = await convert(
    aso('keyvault/v1api20230701/Vault', 'a', { ...HERE, properties: { createMode: 'purgeThenCreate' } }),
  );
  expect([last.spec.arm, last.spec.forProvider.body.properties]).toEqual([{ ...ADOPT, softDeleted: 'Purge' }, {}]);
});

test('exports become one connection Secret, and the rest is reported', async () => {
  const operatorSpec = {
    secrets: { primaryKey: { name: 'redis', key: 'key' }, sslPort: { name: 'other', key: 'port' } },
    secretExpressions: [
      { name: 'redis', key: 'host', value: 'self.status.hostName' },
      { name: 'redis', key: 'spare', value: 'secret.secondaryKey' },
      { name: 'redis', key: 'url', value: '"rediss://" + self.status.hostName' },
    ],
    configMaps: { hostName: { name: 'settings', key: 'host' } },
  };
  const { last, said } = await convert(aso('cache/v1api20230801/Redis', 'a', { ...HERE, operatorSpec }));
  expect(last.spec.writeConnectionSecretToRef).toEqual({ name: 'redis' });
  expect(last.spec.arm.connectionDetails).toEqual([
    { name: 'key', action: 'listKeys', path: 'primaryKey' },
    { name: 'host', path: 'properties.hostName' },
    { name: 'spare', action: 'listKeys', path: 'secondaryKey' },
  ]);
  expect(said).toEqual(
    ['ConfigMap "settings"', 'key "port"', 'key "url"'].map((text) => expect.stringContaining(text)),
  );
});

test.each<[string, JsonObject]>([
  [
    'will also hold credentials',
    aso('cache/v1api20230801/Redis', 'a', { ...HERE, operatorSpec: { secrets: { port: { name: 'a', key: 'b' } } } }),
  ],
  ['it was put at properties.gone', aso(NETWORK, 'a', { ...HERE, gone: true })],
  ['this annotation has no counterpart', aso(NETWORK, 'a', HERE, annotated('novel', 'x'))],
  ['this setting has no counterpart', aso(NETWORK, 'a', { ...HERE, operatorSpec: { novel: true } })],
  [
    'will not own the new object',
    aso(NETWORK, 'a', HERE, { ownerReferences: [{ apiVersion: 'example.org/v1', kind: 'App', name: 'a' }] }),
  ],
  ['taken to be "default"', { ...ESTATE.grant, metadata: { name: 'a' } }],
])('warns: %s', async (text, object) => {
  const { all, said } = await convert(object);
  expect(all).toHaveLength(1);
  expect(said).toContainEqual(expect.stringMatching(new RegExp(`^warning .*${text}`)));
});

test.each<[string, JsonObject]>([
  ['kind', aso('media/v1api20230101/MediaService', 'a', HERE)],
  ['apiVersion', aso('dbforpostgresql/v1/User', 'a')],
  ['spec', { ...aso(NETWORK, 'a'), spec: 'x' }],
  ['metadata.name', { ...aso(NETWORK, 'a', HERE), metadata: null }],
  ['spec.azureName', aso(NETWORK, 'a', { ...HERE, azureName: 7 })],
  ['spec.azureName', aso(NETWORK, 'a', { ...IN_GROUP, azureName: 'a/b' })],
  ['spec.azureNameFromConfig', aso(NETWORK, 'a', { ...HERE, azureNameFromConfig: { name: 'a', key: 'b' } })],
  ['metadata.deletionTimestamp', aso(NETWORK, 'a', HERE, { deletionTimestamp: '2026-01-01T00:00:00Z' })],
  [
    'status.id',
    {
      ...aso(NETWORK, 'a', { ...HERE, azureName: 'copy' }),
      status: { id: `${GROUP}/providers/Microsoft.Network/virtualNetworks/a` },
    },
  ],
])('an object with a bad %s is left out, and the others go on', async (path, object) => {
  const other = { apiVersion: 'karpenter.azure.com/v1beta1', kind: 'AKSNodeClass', metadata: { name: 'a' } };
  const { all, said } = await convert(other, object, ESTATE.group);
  expect(all).toEqual([other, expect.objectContaining({ kind: 'ArmResource' })]);
  expect(said).toEqual([expect.stringContaining(`error ${path}: `)]);
});

test('no damage to one object stops the run: it is converted, or reported', async () => {
  const objects = Object.values(ESTATE);
  const pathsIn = (value: Json | undefined): Path[] =>
    (isList(value) ? [...value.entries()] : entries(isObject(value) ? value : {})).flatMap(([step, item]) => [
      [step],
      ...pathsIn(item).map((path) => [step, ...path]),
    ]);
  const places = objects.flatMap((object, index) => pathsIn(object).map((path) => ({ index, path })));
  const extra = fc.constantFrom<Path>([], ['properties'], ['reference'], ['$propertyBag']);
  const property = fc.property(
    fc.constantFrom(...places),
    extra,
    fc.jsonValue({ maxDepth: 2 }),
    ({ index, path }, more, value) => {
      const object = objects[index]!;
      const damaged = setAt(object, isObject(getAt(object, path)) ? [...path, ...more] : path, value as Json);
      const { manifests, findings } = convertAll(objects.with(index, damaged));
      expect(manifests.length + findings.filter(({ severity }) => severity === 'error').length).toBe(objects.length);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: runs(100) });
});

test('text that YAML would take for something else stays text', () => {
  const texts = [
    'no',
    'y',
    '1e3',
    '0o10',
    '0X1F',
    '08',
    '1_0',
    '~',
    '2024-01-01',
    '1:20',
    '<<',
    '=',
    'a\n---\nb',
    ' a',
  ];
  const object = core('ConfigMap', 'a', { data: Object.fromEntries(texts.map((text) => [text, text])) });
  expect(parseManifests('a', formatObjects([object], 'yaml')).manifests.map((each) => each.object)).toEqual([object]);
});

test.each(['yaml', 'json'] as const)('what kubectl or a terminal would act on is escaped in %s', (format) => {
  const texts = ['itâ\u0080\u0099s', 'a\u0085b', 'a \u2028 b', '\u009b2J', 'a\u202eb\nc', '\u{e0067}', '\ta\nb'];
  const object = core('ConfigMap', 'a', { data: Object.fromEntries(texts.map((text) => [text, text])) });
  const written = formatObjects([object], format);
  expect(written).toMatch(/^[\n -~â]*$/);
  expect(parseManifests('a', written).manifests.map((each) => each.object)).toEqual([object]);
});

describeShared("ASO's samples", 'aso-samples', (folder) => {
  test('at least 95% of those whose type is in the catalogue convert and pass validate', async () => {
    const samples = readdirSync(folder)
      .filter((file) => file.endsWith('.yaml'))
      .flatMap((file) => parseManifests(file, readFileSync(join(folder, file), 'utf8')).manifests)
      .map(({ object }) => object);
    const services = new Set(CATALOG.kinds.map(({ service }) => `${service}.azure.com`));
    const known = samples.filter(({ apiVersion }) => services.has((apiVersion as string).replace(/\/.*/, '')));
    const { all, said } = await convert(...known);

    if (process.env.ARMATURE_REPORT)
      process.stderr.write(`${all.length} of ${known.length} samples convert, of ${samples.length} in all\n`);
    expect(samples.every(isAso)).toBe(true);
    expect(all.length / known.length).toBeGreaterThanOrEqual(0.95);
    expect(said.filter((text) => text.includes('has no such field'))).toEqual([]);
  });
});
