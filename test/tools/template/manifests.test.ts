import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { fromCrossplane } from '../../../src/serializers/index.js';
import { adviceOn } from '../../../src/tools/template/advice.js';
import { templateOf } from '../../../src/tools/template/template.js';
import { HERE } from '../../testing/emulator/rig.js';
import { aso } from '../../serializers/aso-objects.js';
import { API, deploy, stackOf, startAzure, templateFor, widget } from './support.js';

const MAIN = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url));
const GUID = '11111111-2222-3333-4444-555555555555';
const OBSERVED = { managementPolicies: ['Observe'] };

const from = (name: string, fieldPath?: string) => ({ resourceRef: { name }, fieldPath });
const taking = (source: object) => ({ valuesFrom: [{ path: 'properties.taken', ...source }] });
const core = (kind: string, name: string, rest: object) => ({ apiVersion: 'v1', kind, metadata: { name }, ...rest });

function run(objects: readonly object[], ...flags: string[]) {
  const input = objects.map((object) => JSON.stringify(object)).join('\n---\n');
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, 'template', '-', ...flags], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

test('the command prints the template, says how to deploy it and what it left out, and shows no secret', () => {
  const { status, stdout, stderr } = run([
    core('Secret', 'admin', { stringData: { password: 'hush' } }),
    core('Service', 'web', {}),
    widget('old', OBSERVED),
    widget('new', taking({ secretKeyRef: { name: 'admin', key: 'password' } })),
  ]);
  expect(stderr.split('\n')).toEqual([
    'Left out, as they belong to other APIs: the kinds "Service".',
    'Left out, as their policies do not allow Create: ArmResource default/old.',
    'Deploy at the scope /subscriptions/{subscription}/resourceGroups/shop (any subscription), with the parameters admin_password.',
    '',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    parameters: { admin_password: { type: 'secureString' } },
    resources: [{ name: 'new', properties: { taken: "[parameters('admin_password')]" } }],
  });
  expect(stdout).not.toMatch(/hush|aHVzaA/);
  expect(status).toBe(0);
});

async function adviceFor(objects: readonly object[], subscriptionId?: string) {
  const stack = await stackOf(objects);
  return adviceOn(stack, await templateOf(stack, subscriptionId));
}

test('a password that is written in a manifest is pointed out, and one from a Secret is not', async () => {
  const advice = await adviceFor([
    widget('a', { forProvider: { body: { properties: { password: 'hush' } } } }),
    widget('b', { valuesFrom: [{ path: 'properties.password', secretKeyRef: { name: 'admin', key: 'password' } }] }),
  ]);
  expect(advice).toContain('in its history: properties.password of ArmResource default/a. Take them from Secrets.');
  expect(advice).not.toContain('hush');
});

test('a child that names the subscription which its parent leaves open is pointed out', async () => {
  const parentId = `/subscriptions/${GUID}/resourceGroups/shop/providers/Microsoft.Example/widgets/a`;
  const objects = [widget('a'), widget('b', { forProvider: { type: 'Microsoft.Example/widgets/parts@1', parentId } })];
  expect(await adviceFor(objects)).toContain(`name a subscription (${GUID}) and others none`);
  expect(await adviceFor(objects, GUID)).not.toContain('name a subscription');
});

test('the command fails with no template', () => {
  expect(run([widget('a', { arm: { adpot: true } })], '--subscription', GUID)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(
      /^armature: the manifests have 1 problem:\n<stdin>:1:\d+: .*adpot.*\n {2}did you mean adopt\?\n$/,
    ),
  });
});

test('each source of a value arrives', async () => {
  const rig = await startAzure(5);
  rig.emulator.put(rig.id('Example/widgets/old'), { ...HERE, properties: { 'a.b': [{ port: 5432 }] } });
  const port = from('old', 'status.atProvider.properties[a.b][0].port');
  const sources = {
    port,
    id: { resourceSelector: { matchLabels: { tier: 'db' } } },
    name: from('old', 'status.atProvider.name'),
    spec: from('old', 'spec.forProvider.body.location'),
    setting: { configMapKeyRef: { name: 'settings', key: 'mode' } },
    absent: { resourceRef: { name: 'none', policy: { resolution: 'Optional' } } },
    omitted: port,
    url: {
      template: "pg://${password}@it's:${port}",
      values: { password: { secretKeyRef: { name: 'admin', key: 'password' }, encode: 'url' }, port },
    },
  };
  const result = await templateFor([
    widget('new', {
      valuesFrom: Object.entries(sources).map(([key, source]) => ({ path: `properties.${key}`, ...source })),
      initProvider: { body: { properties: { count: 2 } } },
      arm: { omit: ['properties.omitted'] },
      writeConnectionSecretToRef: null,
    }),
    widget('old', OBSERVED, { labels: { tier: 'db' } }),
    core('ConfigMap', 'settings', { data: { mode: '[fast]' } }),
  ]);
  await deploy(rig, { ...result, parameters: { admin_password: { value: 'a/b c' } } });

  expect(result.template.resources).toHaveLength(1);
  expect(rig.emulator.stored(rig.id('Example/widgets/new'))!.properties).toEqual({
    port: 5432,
    id: rig.id('Example/widgets/old'),
    name: 'old',
    spec: 'westeurope',
    setting: '[fast]',
    url: "pg://a%2Fb%20c@it's:5432",
    count: 2,
    provisioningState: 'Succeeded',
  });
});

test('a Secret that fills a field which is no string is passed as its JSON text', async () => {
  const forProvider = {
    ...HERE,
    parentId: `/subscriptions/${GUID}/resourceGroups/shop/providers/Microsoft.Compute/virtualMachines/vm`,
    properties: { protectedSettingsSecretRef: { name: 'setup', key: 'all' } },
  };
  const extension = { apiVersion: `compute.${API}`, kind: 'VirtualMachineExtension', metadata: { name: 'x' } };
  const { template } = await templateFor([{ ...extension, spec: { forProvider } }]);
  expect(template.resources).toMatchObject([{ properties: { protectedSettings: "[json(parameters('setup_all'))]" } }]);
});

test('a value is read only in a template that lists its resource, or that starts once it exists', async () => {
  const { template } = await templateFor([
    widget('made'),
    widget('implied', {
      ...OBSERVED,
      forProvider: { type: 'Microsoft.Example/widgets/parts@1', parentIdRef: { name: 'made' } },
    }),
    widget('near', taking(from('made', 'status.atProvider.properties.x'))),
    widget('far', taking(from('implied', 'status.atProvider.properties.x'))),
  ]);
  const afterMade = ["[resourceId('Microsoft.Example/widgets', 'made')]"];
  expect(template.resources).toMatchObject([
    { name: 'made' },
    { name: 'near', dependsOn: afterMade },
    { dependsOn: afterMade, properties: { template: { resources: [{ name: 'far' }] } } },
  ]);
});

test('above the subscriptions, the one that is left open becomes a parameter', async () => {
  const rig = await startAzure();
  const result = await templateFor([
    widget('low'),
    widget('high', { forProvider: { parentId: '/' }, ...taking(from('low')) }),
  ]);
  await deploy(rig, { ...result, parameters: { subscriptionId: { value: rig.emulator.credentials.subscriptionId } } });

  const low = rig.id('Example/widgets/low');
  expect(rig.emulator.ids()).toContain(low);
  expect(rig.emulator.stored('/providers/Microsoft.Example/widgets/high')!.properties.taken).toBe(low);
});

test("a role assignment has the provider's name where all that it is derived from is known", async () => {
  const forProvider = {
    type: 'Microsoft.Authorization/roleAssignments@2022-04-01',
    resourceGroupName: 'shop',
    body: { properties: { roleDefinitionName: 'Reader', principalId: GUID } },
  };
  const { id } = fromCrossplane({ name: 'grant', forProvider, subscriptionId: GUID });
  const objects = [widget('grant', { forProvider })];
  expect(await templateFor(objects, GUID)).toMatchObject({
    renamed: [],
    template: { resources: [{ name: id.slice(-36) }] },
  });
  expect((await templateFor(objects)).renamed).toHaveLength(1);
});

test.each<[RegExp, object[]]>([
  [
    /^file.yaml:1: ArmResource default\/a: .*valuesFrom\[0]: .*default\/b does not exist/,
    [widget('a', taking(from('b')))],
  ],
  [
    /first: ArmResource default\/a, ArmResource default\/b;/,
    [widget('a', taking(from('b'))), widget('b', taking(from('a')))],
  ],
  [
    /shared-with/,
    [widget('a', taking({ resourceRef: { name: 'b', namespace: 'x' } })), widget('b', {}, { namespace: 'x' })],
  ],
  [/ConfigMap default\/c does not exist/, [widget('a', taking({ configMapKeyRef: { name: 'c', key: 'k' } }))]],
  [/^file.yaml:3: ArmResource default\/a is also at file.yaml:1/, [widget('a'), widget('a')]],
  [
    /^\/subscriptions\/\{subscription}\/.*\/a is given twice/,
    [widget('a'), widget('b', {}, { annotations: { 'crossplane.io/external-name': 'A' } })],
  ],
  [
    /only under properties, and not in tags/,
    [widget('a', taking({ ...from('b', 'status.atProvider.location'), path: 'tags.where' })), widget('b')],
  ],
  [/cannot search a list/, [widget('a', taking(from('b', 'status.atProvider.list[name=x]'))), widget('b')]],
  [
    /at most 24576 characters in an expression/,
    [widget('a', taking({ template: `${'x'.repeat(24_576)}\${b}`, values: { b: from('b') } })), widget('b')],
  ],
  [/nothing says where the resource is/, [aso('network/v1api20240301/VirtualNetwork', 'hub')]],
  [/spec.tags: this must be an object/, [aso('resources/v1api20200601/ResourceGroup', 'shop', { tags: ['a'] })]],
  [/nothing to deploy/, [widget('a', OBSERVED)]],
  [/no manifest was found/, []],
])('refuses with %s', async (message, objects) => {
  await expect(templateFor(objects)).rejects.toThrow(message);
});

test('an external name can be taken from an object that leaves it to the default', async () => {
  const name = from('a', 'metadata.annotations[crossplane.io/external-name]');
  const { template } = await templateFor([widget('a'), widget('b', taking(name))]);
  expect(template.resources).toMatchObject([{ name: 'a' }, { properties: { taken: 'a' } }]);
});
