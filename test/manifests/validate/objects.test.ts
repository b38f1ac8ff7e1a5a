import { describe, expect, test } from '@jest/globals';
import {
  account,
  API,
  armResource,
  bareAccount,
  check,
  config,
  grant,
  GROUP,
  manifest,
  named,
  problemsIn,
  server,
  subnet,
  widget,
} from './support.js';

const SECRET = 'secretKeyRef: {name: s, key: k}';
const from = (...entries: string[]) => ({ spec: `valuesFrom: [${entries.map((entry) => `{${entry}}`).join()}]` });
const NETWORK = `${GROUP}/providers/Microsoft.Network/virtualNetworks/n`;

test.each([
  ['a free-form body', widget('body: {anything: [1, {goes: true}]}')],
  ['null for a field that is not set', account('tags: null, properties: {accessTier: ~}')],
  [
    'a required field from initProvider',
    bareAccount('resourceGroupName: g, location: x, kind: k', { spec: 'initProvider: {sku: {name: s}}' }),
  ],
  [
    'a required field from valuesFrom',
    bareAccount('resourceGroupName: g, location: x, kind: k', from(`path: sku.name, ${SECRET}`)),
  ],
  [
    'a whole object from valuesFrom, and then a part of it',
    account('', from(`path: identity, ${SECRET}`, `path: identity.x, ${SECRET}`)),
  ],
  [
    'a required field from its reference field',
    account('properties: {networkAcls: {defaultAction: Deny, virtualNetworkRules: [{idRef: {name: s}}]}}'),
  ],
  [
    'no required fields where nothing is created',
    bareAccount('resourceGroupName: g', { spec: 'managementPolicies: [Observe]' }),
  ],
  ['a full ID in place of a placement', subnet('', named(`${NETWORK}/subnets/s`))],
  [
    'a full ID beside a parent that only the cluster knows',
    subnet('parentIdRef: {name: hub}', named(`${NETWORK}/subnets/s`)),
  ],
  [
    'a role by name, for a principal from elsewhere',
    grant('properties: {roleDefinitionName: acrpull}', from(`path: properties.principalId, ${SECRET}`)),
  ],
  ['an escaped placeholder', widget('', from('path: a, template: "$${HOME}"'))],
  ['a config with a Secret', config('credentials: {source: Secret, secretRef: {namespace: ops, name: s, key: k}}')],
  [
    'what kubectl get prints',
    `${widget('', { metadata: 'name: a, uid: u, generation: 2, resourceVersion: "7", managedFields: [{}]' })}status: {atProvider: {id: x}}`,
  ],
])('accepts %s', async (_name, text) => {
  expect(await check(text)).toEqual({ valid: true, checked: 1, skipped: 0, problems: [] });
});

describe('one slip is one problem, with its next step', () => {
  test.each([
    [
      'a misspelt field',
      bareAccount('resourceGroupName: g, locaiton: x, kind: k, sku: {name: s}'),
      'locaiton: unknown field; did you mean location?',
    ],
    [
      "a field in Terraform's spelling",
      account('properties: {minimum_tls_version: x}'),
      'did you mean minimumTlsVersion?',
    ],
    [
      'a field that belongs under properties',
      account('accessTier: Hot'),
      'wrong level; move it under spec.forProvider.properties',
    ],
    ['a field that is indented too far', account('managementPolicies: [Observe]'), /move it under spec$/],
    [
      'a reference field in initProvider',
      account('', { spec: 'initProvider: {parentIdRef: {name: g}}' }),
      /move it under spec.forProvider$/,
    ],
    ["a field outside an ArmResource's body", widget('location: x'), 'move it under spec.forProvider.body'],
    ['a name in the body', account('name: x'), 'crossplane.io/external-name'],
    ['a read-only field', account('properties: {provisioningState: Succeeded}'), 'read-only; remove it'],
    [
      'an unquoted number',
      server('properties: {version: 17}'),
      'version: expected a string, found a number; put it in quotes',
    ],
    [
      'a word that kubectl takes for a boolean',
      account('tags: {live: yes}'),
      'tags.live: expected a string, found a boolean',
    ],
    ['a quoted boolean', account('properties: {isHnsEnabled: "true"}'), 'without quotes'],
    [
      'a name in place of a reference',
      subnet('parentIdRef: hub'),
      'expected an object, found a string; give it members: name',
    ],
    ['a misspelt value', account('properties: {accessTier: hot}'), '"hot" is not an allowed value; did you mean Hot?'],
    ['a misspelt policy', widget('', { spec: 'managementPolicies: [Observe, Craete]' }), 'did you mean Create?'],
    ['a misspelt kind', account().replace('StorageAccount', 'StorageAcount'), /^kind: .*did you mean StorageAccount\?/],
    ['a kind in the wrong group', account().replace('storage.', 'network.'), `, storage.${API}?`],
    ['a version that is not served', account().replace('v1beta1', 'v1'), `did you mean storage.${API}?`],
    ['a group without its m', account().replace('.m.', '.'), `did you mean storage.${API}?`],
    ['a misspelt group', account().replace('.arm.', '.amr.'), `did you mean storage.${API}?`],
    ['a misspelt apiVersion key', account().replace('apiVersion', 'apiversion'), 'did you mean apiVersion?'],
    [
      'a required field deep in a list',
      account('properties: {networkAcls: {defaultAction: Deny, ipRules: [{value: a}, {action: Allow}]}}'),
      'ipRules[1].value: a create needs',
    ],
    ['an unsupported set of policies', widget('', { spec: 'managementPolicies: [Create]' }), 'not supported'],
    ['no placement', subnet(), 'set parentId, parentIdRef or parentIdSelector'],
    ['a parent of the wrong type', subnet(`parentId: ${GROUP}`), /^spec.forProvider.parentId: .* cannot be the parent/],
    [
      'a child placed in a group',
      armResource('type: A.B/c/d@1, resourceGroupNameRef: {name: g}'),
      'cannot be the parent',
    ],
    ['a malformed group name', widget('resourceGroupName: a b'), 'is not a resource group name'],
    ['a type without its version', armResource('type: A.B/c'), 'expected {ARM type}@{API version}'],
    ['a malformed external name', account('', named('a/b')), /^metadata.annotations.*contains "\/"/],
    ['the ID of another type', subnet('', named(NETWORK)), 'is the ID of a Microsoft.Network/virtualNetworks'],
    [
      'an ID that contradicts the placement',
      subnet(`parentId: ${NETWORK}2`, named(`${NETWORK}/subnets/s`)),
      'contradicts',
    ],
    ['a kind without its apiVersion', subnet('parentIdRef: {name: hub, kind: VirtualNetwork}'), 'come together'],
    [
      'a reference to a misspelt kind',
      subnet(`parentIdRef: {name: hub, apiVersion: network.${API}, kind: VirtualNetwrok}`),
      'parentIdRef.kind: ',
    ],
    [
      'a value from a resource of no kind',
      account('', from('path: tags.a, resourceRef: {name: r}')),
      'add its apiVersion and kind',
    ],
    ['a malformed path', widget('', from(`path: a..b, ${SECRET}`)), 'malformed at character 2'],
    ['a malformed path in an option', widget('', { spec: 'arm: {omit: ["a["]}' }), 'spec.arm.omit[0]: '],
    [
      'an action that does more than read',
      widget('', { spec: 'arm: {connectionDetails: [{name: a, path: b, action: restart}]}' }),
      'must begin with "list"',
    ],
    ['a path through a string', widget('body: {a: b}', from(`path: a.b, ${SECRET}`)), 'is not an object'],
    [
      'a placeholder with no value',
      widget('', from(`path: a, template: "\${hots}", values: {host: {${SECRET}}}`)),
      'did you mean host?',
    ],
    ['a misspelt role', grant('properties: {principalId: p, roleDefinitionName: AcrPul}'), 'did you mean "AcrPull"?'],
    [
      'a role given twice',
      grant('properties: {principalId: p, roleDefinitionName: AcrPull, roleDefinitionId: x}'),
      'not both',
    ],
    ['no role', grant('properties: {principalId: p}'), 'derived from properties.roleDefinitionId'],
    ['a config without its Secret', config('credentials: {source: Secret}'), 'secretRef: the source Secret needs'],
    [
      'a config without its subscription',
      config('credentials: {source: SystemAssignedManagedIdentity}'),
      /^spec.subscriptionID: /,
    ],
    [
      'a config for an unknown cloud',
      config('environment: mars, credentials: {source: Filesystem, fs: {path: /p}}'),
      /^spec.environment: /,
    ],
  ])('%s', async (_name, text, expected) => {
    const problems = await problemsIn(text);
    expect(problems).toHaveLength(1);
    expect(problems[0]).toMatch(expected);
  });
});

test('every faulty field of a config is reported, each at its own path', async () => {
  const pathsIn = async (spec: string) => (await problemsIn(config(spec))).map((each) => each.split(':')[0]).sort();
  expect(await pathsIn('environment: mars, tenantID: t, credentials: {source: OIDCTokenFile}')).toEqual([
    'spec.clientID',
    'spec.environment',
    'spec.subscriptionID',
  ]);
  expect(
    await pathsIn('subscriptionID: s, msiEndpoint: x, credentials: {source: SystemAssignedManagedIdentity}'),
  ).toEqual(['spec.msiEndpoint']);
  expect(await pathsIn('credentials: {source: None}')).toEqual(['spec.credentials.source']);
});

test.each([
  [
    'where ARM has it',
    server('properties: {administratorLoginPassword: hunter2}'),
    'properties.administratorLoginPasswordSecretRef',
  ],
  [
    'at the wrong level',
    server('administratorLoginPassword: hunter2'),
    'properties.administratorLoginPasswordSecretRef',
  ],
  [
    'in initProvider',
    server('', { spec: 'initProvider: {properties: {administratorLoginPassword: hunter2}}' }),
    'forProvider.properties.administratorLoginPasswordSecretRef',
  ],
  ['in place of its reference', server('properties: {administratorLoginPasswordSecretRef: hunter2}'), 'name, key'],
  [
    'under a misspelt name',
    server('properties: {administratorLoginPasword: hunter2}'),
    'administratorLoginPasswordSecretRef',
  ],
  ['that looks like an alias', 'password: *hunter2', 'quotes'],
  ['that looks like a block', 'password: |hunter2', 'not valid YAML'],
  ['with an open quote', 'password: "hunter2', 'missing'],
])('never shows a secret %s', async (_name, text, advice) => {
  const report = JSON.stringify(await check(text));
  expect(report).toContain(advice);
  expect(report).not.toContain('hunter2');
});

test('reports every problem of an object, in the order of the file, each with its place', async () => {
  const text = `apiVersion: storage.${API}
kind: StorageAccount
metadata: {name: assets, namespace: shop}
spec:
  forProvider:
    resourceGroupName: shop
    kind: StorageV2
    sku:
      name: 1
    tag: {}
`;
  const object = 'StorageAccount shop/assets';
  expect((await check(text)).problems).toMatchObject([
    { file: 'file.yaml', line: 5, column: 3, object, path: 'spec.forProvider.location' },
    { file: 'file.yaml', line: 9, column: 7, object, path: 'spec.forProvider.sku.name' },
    { file: 'file.yaml', line: 10, column: 5, object, path: 'spec.forProvider.tag' },
  ]);
});

test('skips and counts the objects of other APIs, even those of similar providers', async () => {
  const others = [
    'v1',
    'aws.m.crossplane.io/v1',
    'helm.m.crossplane.io/v1',
    'azure.m.upbound.io/v1',
    'compose.arm.crossplane.io/v1beta1',
  ];
  const text = others.map((apiVersion) => manifest(apiVersion, 'ProviderConfig', '')).join('---\n');
  expect(await check(text)).toEqual({ valid: true, checked: 0, skipped: 5, problems: [] });
});

test.each([
  ['ConfigMap', 'data: {port: 5432}', 'data.port: expected a string, found a number'],
  ['Secret', 'stringData: {tls: yes}', 'stringData.tls: expected a string, found a boolean'],
  ['Secret', 'data: [a]', 'data: expected an object, found a list'],
])('a %s with %s is refused', async (kind, data, problem) => {
  expect(await problemsIn(`{apiVersion: v1, kind: ${kind}, ${data}}`)).toEqual([expect.stringContaining(problem)]);
});

test("takes JavaScript's own names as plain keys", async () => {
  expect(await problemsIn(account('tags: {__proto__: a, constructor: b}, constructor: c, __proto__: {d: e}'))).toEqual([
    expect.stringContaining('spec.forProvider.constructor: unknown field'),
    expect.stringContaining('spec.forProvider.__proto__: unknown field'),
  ]);
});
