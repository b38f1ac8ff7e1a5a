import { expect, test } from '@jest/globals';
import { DeploymentsClient } from '@azure/arm-resourcesdeployments';
import { credentialFor, FOREVER, HERE, startRig, verdict, type Rig } from './rig.js';

const V = '2024-01-01';
const DEPLOYMENTS = 'Microsoft.Resources/deployments';
const NETWORKS = 'Microsoft.Network/virtualNetworks';
const QUOTA = { code: 'QuotaExceeded', message: 'No room.' };

const template = (resources: object[], rest = {}) => ({
  $schema: 'any',
  contentVersion: '1.0.0.0',
  resources,
  ...rest,
});
const declare = (type: string, name: string, rest = {}) => ({ type, apiVersion: V, name, ...rest });
const widget = (name: string, rest = {}) => declare('Microsoft.Example/widgets', name, rest);
const order = (content: object, parameters = {}) => ({
  properties: { mode: 'Incremental' as const, template: content, parameters },
});
const at = (scope: string, name = 'd') => `${scope}/providers/${DEPLOYMENTS}/${name}`;

async function deploy({ send, group, emulator }: Rig, content: object, parameters = {}) {
  expect(verdict(await send('PUT', at(group), order(content, parameters)))).toMatch(/^20[01]$/);
  return emulator.get(at(group))!.properties;
}

test('@azure/arm-resourcesdeployments deploys, lists operations, and deletes the history alone', async () => {
  const { emulator, group, id } = await startRig({ operationMs: 10, retryAfterSeconds: 0 });
  const options = { endpoint: emulator.url, tlsOptions: { ca: emulator.ca } };
  const client = new DeploymentsClient(credentialFor(emulator), emulator.credentials.subscriptionId, options);
  const server = "resourceId('Microsoft.Sql/servers', 'orders')";
  const content = template(
    [
      declare('Microsoft.Sql/servers/databases', 'orders/main', { ...HERE, dependsOn: [`[${server}]`] }),
      declare('Microsoft.Sql/servers', 'orders', {
        location: '[resourceGroup().location]',
        properties: { administratorLoginPassword: "[parameters('password')]" },
      }),
    ],
    {
      parameters: { password: { type: 'secureString' } },
      outputs: { host: { type: 'string', value: `[reference(${server}).fullyQualifiedDomainName]` } },
    },
  );
  const quickly = { updateIntervalInMs: 10 };

  const done = await client.deployments.createOrUpdate(
    'shop',
    'd',
    order(content, { password: { value: '[s3cret]' } }),
    quickly,
  );

  expect(done.properties).toMatchObject({
    provisioningState: 'Succeeded',
    outputs: { host: { value: 'orders.database.windows.net' } },
  });
  expect(emulator.stored(id('Sql/servers/orders'))?.properties.administratorLoginPassword).toBe('[s3cret]');
  expect(JSON.stringify(emulator.stored(at(group)))).not.toContain('s3cret');
  const states = [];
  for await (const each of client.deploymentOperations.list('shop', 'd'))
    states.push(each.properties?.provisioningState);
  expect(states).toEqual(['Succeeded', 'Succeeded']);
  expect(emulator.deployments()).toEqual([at(group)]);

  await client.deployments.delete('shop', 'd', quickly);
  expect(emulator.deployments()).toEqual([]);
  expect(emulator.ids()).toEqual([group, id('Sql/servers/orders'), id('Sql/servers/orders/databases/main')]);
});

test('evaluates values and keys, and leaves escaped ones alone', async () => {
  const rig = await startRig();
  const cases: [unknown, unknown][] = [
    ['[[a]', '[a]'],
    ['[[a', '[[a'],
    [
      { '[[k]': 1, "[concat('a', 1)]": 2, gone: null },
      { '[k]': 1, a1: 2 },
    ],
    ["[format('{{{0}}} it''s {1}', variables('V').list[1], true())]", "{b} it's True"],
    ["[uriComponent('a b!')]", 'a%20b%21'],
    ["[base64(toLower('AB'))]", 'YWI='],
    ["[string(union(createObject('a', 1), json('{\"b\":2}')))]", '{"a":1,"b":2}'],
    ["[if(empty(createArray()), parameters('p'), variables('missing'))]", '[d]'],
    ["[guid('a')]", expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-5/)],
    ["[subscriptionResourceId('A.B/c', 'd')]", `${rig.subscription}/providers/A.B/c/d`],
    ["[extensionResourceId(resourceGroup().id, 'A.B/c', 'd')]", `${rig.group}/providers/A.B/c/d`],
    ["[resourceId('s', 'g', 'A.B/c/e', 'd', 'f')]", '/subscriptions/s/resourceGroups/g/providers/A.B/c/d/e/f'],
    ["[tenantResourceId('A.B/c', 'd')]", '/providers/A.B/c/d'],
    ["[reference('files', '2024-01-01', 'Full').location]", 'westeurope'],
    ["[listKeys('files', '2024-01-01').keys[0].keyName]", 'key1'],
  ];
  const properties = Object.fromEntries(cases.map(([input], index) => [index, input]));

  await deploy(
    rig,
    template([widget('w', { properties }), declare('Microsoft.Storage/storageAccounts', 'files', HERE)], {
      variables: { v: { list: ['a', 'b'] } },
      parameters: { p: { type: 'string', defaultValue: '[[d]' } },
    }),
  );

  const made = rig.emulator.get(rig.id('Example/widgets/w'))?.properties;
  expect(cases.map((_case, index) => made?.[index])).toEqual(cases.map(([, output]) => output));
});

test('takes comments, bare keys and line breaks in strings, as the Azure CLI sends them', async () => {
  const { send, group, emulator, id } = await startRig();
  const text = JSON.stringify(order(template([widget('w', { properties: { note: 'a: // b\n/* c */' } })])));

  await send('PUT', at(group), text.replace('"template":', '// one\ntemplate: /* two */').replace('\\n', '\n'));

  expect(emulator.get(id('Example/widgets/w'))!.properties.note).toBe('a: // b\n/* c */');
});

test('refuses a template that is not valid, and records nothing', async () => {
  const { send, group, emulator } = await startRig();
  const invalid = [
    template([widget('w', { tags: { a: '[not an expression]' } })]),
    template([widget('w', { tags: { a: '[nothing()]' } })]),
    template([widget('a/b')]),
    template([widget('w'), widget('W')]),
    template([widget('w', { dependsOn: ['absent'] })]),
    template([widget('a', { dependsOn: ['b'] }), widget('b', { dependsOn: ['a'] })]),
    template([widget('w', { copy: { name: 'each', count: 2 } })]),
    template([widget('w', { resourceGroup: 'other' })]),
    template([widget("[reference('w').name]")]),
    template([widget('a'), widget('b', { tags: { a: "[reference('a').name]" } })]),
    template([widget('w', { etag: '*' })]),
    template([], { parameters: { p: { type: 'string' } } }),
    template([], { variables: { v: "[variables('v')]" } }),
  ];
  for (const each of invalid) expect(verdict(await send('PUT', at(group), order(each)))).toBe('400 InvalidTemplate');

  const badName = order(template([declare('Microsoft.Storage/storageAccounts', 'NO', HERE)]));
  expect(verdict(await send('PUT', at(group), badName))).toBe('400 InvalidTemplateDeployment');
  const fromVault = order(template([], { parameters: { p: { type: 'string', defaultValue: '' } } }), {
    p: { reference: {} },
  });
  expect(verdict(await send('PUT', at(group), fromVault))).toBe('400 InvalidTemplate');
  const long = at(group, 'x'.repeat(65));
  expect(verdict(await send('PUT', long, order(template([]))))).toBe('400 DeploymentNameLengthLimitExceeded');
  expect(emulator.deployments()).toEqual([]);
});

test('buries the error of a resource, and skips what depends on it', async () => {
  const rig = await startRig();
  rig.emulator.inject({ path: rig.id('Example/widgets/a'), failOperation: QUOTA });

  const result = await deploy(rig, template([widget('a'), widget('b', { dependsOn: ['a'] }), widget('c')]));

  expect(result).toMatchObject({
    provisioningState: 'Failed',
    error: { code: 'DeploymentFailed', details: [{ code: 'ResourceDeploymentFailure', details: [QUOTA] }] },
  });
  expect(rig.emulator.deployedRequests.map(({ path }) => path.at(-1))).toEqual(['a', 'c']);
});

test('siblings collide unless one depends on the other', async () => {
  const rig = await startRig();
  const network = (second: string[]) =>
    template([
      declare(NETWORKS, 'net', {
        ...HERE,
        resources: [declare('subnets', 'a', { dependsOn: ['net'] }), declare('subnets', 'b', { dependsOn: second })],
      }),
    ]);

  expect((await deploy(rig, network(['net']))).error).toMatchObject({
    details: [{ code: 'AnotherOperationInProgress' }],
  });
  expect((await deploy(rig, network(['net/a']))).provisioningState).toBe('Succeeded');
});

test('nests deployments from the tenant down, in the inner and the outer scope', async () => {
  const { send, emulator, subscription } = await startRig();
  const variables = (who: string) => ({ variables: { who } });
  const nested = (scope: string) =>
    declare(DEPLOYMENTS, scope, {
      resourceGroup: 'new',
      dependsOn: ['new'],
      properties: {
        mode: 'Incremental',
        expressionEvaluationOptions: { scope },
        template: template(
          [
            widget(scope, { tags: { who: "[variables('who')]", text: '[[a]' } }),
            declare('A.B/notes', scope, {
              scope: `Microsoft.Example/widgets/${scope}`,
              dependsOn: [`Microsoft.Example/widgets/${scope}`],
            }),
          ],
          variables('child'),
        ),
      },
    });
  const inSubscription = declare(DEPLOYMENTS, 'sub', {
    ...HERE,
    subscriptionId: emulator.credentials.subscriptionId,
    properties: {
      mode: 'Incremental',
      expressionEvaluationOptions: { scope: 'inner' },
      template: template(
        [declare('Microsoft.Resources/resourceGroups', 'new', HERE), nested('inner'), nested('outer')],
        variables('parent'),
      ),
    },
  });
  const management = '/providers/Microsoft.Management/managementGroups/all';
  emulator.put(management, {});

  for (const scope of ['', management]) {
    await send('PUT', at(scope), { ...HERE, ...order(template([inSubscription])) });
    expect(emulator.get(at(scope))?.properties).toMatchObject({ provisioningState: 'Succeeded' });
  }

  const widgets = `${subscription}/resourceGroups/new/providers/Microsoft.Example/widgets`;
  expect(emulator.get(`${widgets}/inner`)?.tags).toEqual({ who: 'child', text: '[a]' });
  expect(emulator.get(`${widgets}/outer`)?.tags).toEqual({ who: 'parent', text: '[a]' });
  expect(emulator.get(`${widgets}/inner/providers/A.B/notes/inner`)).toBeDefined();
  expect((await send('GET', `${subscription}/resources`)).body.value).toEqual([]);
});

test('above a group, needs a location and keeps it', async () => {
  const { send, subscription } = await startRig();
  const put = async (location?: string) =>
    verdict(await send('PUT', at(subscription), { location, ...order(template([])) }));

  expect([await put(), await put('West Europe'), await put('westeurope'), await put('eastus')]).toEqual([
    '400 InvalidDeployment',
    '201',
    '200',
    '409 InvalidDeploymentLocation',
  ]);
});

test('a running deployment holds its name until it is canceled, and history has a quota', async () => {
  const { send, finish, group, emulator, id } = await startRig({ deploymentQuota: 1 });
  const content = order(template([widget('a'), widget('b', { dependsOn: ['a'] })]));
  emulator.inject({ path: id('Example/widgets/a'), operationMs: FOREVER });

  const first = await send('PUT', at(group), content);
  expect(first.body.properties.provisioningState).toBe('Accepted');
  expect((await finish(first)).body.status).toBe('Running');
  expect(verdict(await send('PUT', at(group), content))).toBe('409 DeploymentActive');
  expect(verdict(await send('DELETE', at(group)))).toBe('409 DeploymentActive');

  expect(verdict(await send('POST', `${at(group)}/cancel`))).toBe('204');
  expect((await finish(first)).body.status).toBe('Canceled');
  expect(verdict(await send('PUT', at(group, 'other'), content))).toBe('409 DeploymentQuotaExceeded');
  emulator.expireOperations();
  expect((await finish(first)).status).toBe(404);
});
