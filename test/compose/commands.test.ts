import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { parseManifests } from '../../src/manifests/parse.js';
import { readStack } from '../../src/tools/stack/read.js';
import { templateOf } from '../../src/tools/template/template.js';
import { ARMATURE, inRepository, node } from '../runtime/library/support.js';
import { plannerFor } from '../tools/plan/support.js';
import { deploy, startAzure } from '../tools/template/support.js';
import { folderWith } from './projects.js';
import { appOf, azureNameOf, composed, EVERYTHING } from './support.js';

const stackOf = async (app, namespace?) =>
  (await readStack([parseManifests('app.yaml', JSON.stringify(app))], { catalog: CATALOG, namespace })).stack;

test("validate checks an App's resources, made by the modules of the App's own project", async () => {
  const result = await node([ARMATURE, 'validate', inRepository('examples/app-with-modules/app.yaml')], folderWith({}));
  expect(result).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^\d\d objects checked: no problems\n$/),
    stderr: '',
  });
});

test("validate gives the line of an App's mistake, and of the entry whose module made a bad resource", async () => {
  const example = readFileSync(inRepository('examples/app/app.yaml'), 'utf8');
  const folder = folderWith({
    'a.yaml': example.replace('[orders,', '[order,'),
    'b.yaml': example,
    'package.json': { armature: { modules: ['./storage.js'] } },
    'storage.js': `import { builtIn } from 'crossplane-armature/compose';
      const create = (context) => { const made = builtIn.storage.create(context); made.patch({ skew: 1 }); return made; };
      export default { ...builtIn.storage, create };`,
  });
  const { status, stdout } = await node([ARMATURE, 'validate', 'a.yaml', 'b.yaml'], folder);
  expect(status).toBe(1);
  expect(stdout).toContain(
    'a.yaml:18:14: App shop: spec.resources.api.uses[0]: the App has no entry "order"\n  did you mean orders?',
  );
  expect(stdout).toContain(
    'b.yaml:22:5: StorageAccount shop.images.storage.account: spec.forProvider.skew: unknown field',
  );
});

test('a stack takes an App as it would be in the namespace that is given', async () => {
  const { members } = await stackOf(appOf({}), 'team');
  const [{ object }] = composed(appOf({}, {}, { namespace: 'team' }));
  expect(members.map(({ resource }) => [resource.metadata.namespace, azureNameOf(resource)])).toEqual([
    ['team', azureNameOf(object)],
  ]);
});

test('an App with a misspelt kind is refused, and not skipped', async () => {
  await expect(stackOf({ ...appOf({}), kind: 'app' })).rejects.toThrow('did you mean App?');
});

test('the template of an App of every type deploys', async () => {
  const rig = await startAzure();
  const app = appOf(EVERYTHING);
  const { template, scope } = await templateOf(await stackOf(app), rig.emulator.credentials.subscriptionId);
  const parameters = Object.fromEntries(
    Object.keys(template.parameters as object).map((name) => [name, { value: `Given-${name}` }]),
  );
  await deploy(rig, { template, scope, parameters });

  const ids = rig.emulator.ids();
  const names = composed(app).flatMap(({ object }) => azureNameOf(object) ?? []);
  expect(names.filter((name) => !ids.some((id) => id.endsWith(`/${name}`)))).toEqual([]);
  expect(JSON.stringify(rig.emulator.stored(ids.find((id) => id.includes('/ca-shop-api-'))!))).toMatch(
    /postgresql:\/\/app:Given-\w+@psql-shop-orders-/,
  );
});

test('plan would create all of an App of every type', async () => {
  const { emulator } = await startAzure();
  const app = appOf(EVERYTHING);
  const { objects } = await plannerFor(emulator)([app]);
  expect(objects).toHaveLength(composed(app).length);
  expect(objects.filter(({ action }) => action !== 'create')).toEqual([]);
});

test('a stack refuses a kustomization that changes objects, and warns of one that only lists files', async () => {
  const app = parseManifests('deploy/app.yaml', JSON.stringify(appOf({})));
  const read = (text) => readStack([app, parseManifests('deploy/kustomization.yaml', text)], { catalog: CATALOG });
  await expect(read('{resources: [app.yaml], namespace: prod}')).rejects.toThrow('kubectl kustomize deploy');
  expect((await read('resources: [app.yaml]')).warnings).toContain('kubectl kustomize deploy');
});
