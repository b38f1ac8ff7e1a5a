import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { credentials } from '@grpc/grpc-js';
import { beforeAll, expect, test } from '@jest/globals';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { compose } from '../../../src/compose/engine/compose.js';
import { builtIn } from '../../../src/compose/index.js';
import { loadModules } from '../../../src/compose/load.js';
import { dependencyOn, inOwnRepository } from '../../../src/build/packaging/configuration.js';
import { crdNameOf } from '../../../src/kube/objects.js';
import { typeOf } from '../../../src/provider/api.js';
import { byName, call, desiredIn, observing, startFunction } from '../../compose/function-support.js';
import { appOf } from '../../compose/support.js';
import { inRepository, node, objectsIn, unpack, useFolders, writeBase, type Tree } from './support.js';

const folder = useFolders();
let base: string;
beforeAll(async () => void (base = await writeBase(folder())));

// On this PATH there is no skopeo, so nothing here can reach a registry.
const armature = (cwd: string, ...args: string[]) =>
  node([inRepository('dist/cli/main.js'), 'package', ...args], cwd, { PATH: cwd });

async function build(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = await armature(cwd, '-o', 'json', ...args);
  if (status !== 0) throw new Error(stderr);
  const result = JSON.parse(stdout);
  return { result, stderr, ...unpack(join(cwd, result.file), folder()) };
}

/** An organisation's package, in TypeScript, which adds a type and replaces one. */
const project = (changes: Tree = {}) =>
  folder({
    'package.json': '{"armature": {"modules": ["@acme/modules"]}}',
    'node_modules/@acme/modules/package.json': '{"name": "@acme/modules", "version": "1.0.0", "main": "index.ts"}',
    'node_modules/@acme/modules/LICENSE': 'The terms of Acme.',
    'node_modules/@acme/modules/index.ts': `import { builtIn, defineModule } from 'crossplane-armature/compose';
      const owner: string = 'acme';
      export default [
        defineModule({ ...builtIn.storage, create: (context) =>
          builtIn.storage.create({ ...context, placement: { ...context.placement, tags: { owner } } }) }),
        defineModule({ type: 'acme.routes', description: '', create: ({ add, name, placement }) =>
          add('network/RouteTable', 'table', { name, forProvider: placement }) }),
      ];`,
    '.npmrc': 'a token',
    ...changes,
  });

test.concurrent("the function holds a project's modules, and composes with them once the project is gone", async () => {
  const [cwd, copy] = [project(), project()];
  const app = appOf({ files: { type: 'storage' }, routes: { type: 'acme.routes' } });
  const expected = byName(compose(app, await loadModules(cwd)).resources.map(({ object }) => object));
  const [{ result, stderr, images, root }, again] = await Promise.all([
    build(cwd, '--type=function', '--base', base),
    build(folder(), '--type=function', '--base', base, copy),
  ]);
  rmSync(cwd, { recursive: true });

  expect(result).toMatchObject({ file: 'function-armature.xpkg', digest: again.digest });
  expect(result.types).toEqual(['acme.routes', ...Object.values(builtIn).map(({ type }) => type)].sort());
  expect(stderr).toContain('Modules: the built-in ones, then @acme/modules');
  expect(objectsIn(join(root, 'package.yaml'))).toMatchObject([{ kind: 'Function' }]);
  expect(images[0].config.config.Entrypoint.at(-1)).toBe('/app/main.mjs');
  expect(readdirSync(join(root, 'app')).filter((name) => /^(\.npmrc|descriptions|node_modules)$/.test(name))).toEqual(
    [],
  );
  expect(readFileSync(join(root, 'app/LICENSES-modules.txt'), 'utf8')).toContain('The terms of Acme.');

  const server = await startFunction(['app/main.mjs', '--insecure'], root);
  const group = { apiVersion: 'azure.m.upbound.io/v1beta1', kind: 'ResourceGroup', spec: { forProvider: {} } };
  const migrating = {
    ...observing(app),
    input: { apiVersion: 'migrate.arm.crossplane.io/v1alpha1', kind: 'FromUpjet', stage: 'Manage' },
    desired: { resources: { group: { resource: group } } },
  };
  const [response, migrated] = await Promise.all(
    [observing(app), migrating].map((request) => call(server.port, credentials.createInsecure(), request)),
  ).finally(() => server.stop());
  expect(byName(Object.values(desiredIn(response!)))).toEqual(expected);
  expect(Object.keys(desiredIn(migrated!))).toEqual(['group-armature']);
  expect(expected['shop.files.storage.account'].spec.forProvider.tags).toEqual({ owner: 'acme' });
});

test.concurrent('the configuration calls function-armature, and activates what the built-in types make', async () => {
  const { result, images, root } = await build(folder(), '--type=configuration');
  const [meta, xrd, composition, policy] = objectsIn(join(root, 'package.yaml'));
  expect(result).toMatchObject({ file: 'configuration-armature.xpkg', function: 'function-armature' });
  expect(images[0].layers).toHaveLength(1);
  expect(meta.spec).not.toHaveProperty('dependsOn');
  // Crossplane 2.0.3 is the first to let a Configuration hold an activation policy.
  expect([policy.kind, meta.spec.crossplane.version]).toEqual(['ManagedResourceActivationPolicy', '>=v2.0.3-0']);
  expect(xrd.spec.defaultCompositionRef.name).toBe(composition.metadata.name);
  expect(composition.spec.pipeline).toEqual([{ step: 'compose', functionRef: { name: 'function-armature' } }]);

  const entries = Object.fromEntries(Object.values(builtIn).map(({ type }) => [type.replaceAll('.', '-'), { type }]));
  const api = { type: 'host.containerapp', insights: true, uses: Object.keys(entries) };
  const { resources } = compose(appOf({ ...entries, api }), await loadModules(root));
  const made = CATALOG.kinds
    .map(typeOf)
    .filter((type) =>
      resources.some(({ object }) => object.apiVersion === type.apiVersion && object.kind === type.kind),
    );
  expect(made.length).toBeGreaterThan(25);
  expect(policy.spec.activate).toEqual(expect.arrayContaining(made.map(crdNameOf)));
  expect(policy.spec.activate).not.toContain('routetables.network.arm.m.crossplane.io');
});

test.concurrent("it can install the others, and activates what a project's modules make", async () => {
  const digest = `sha256:${'0'.repeat(64)}`;
  const references = [
    '--function=r.example:5000/acme/fn_v2.armature:v1.2.3-rc.1',
    `--provider=r.example/azure:x@${digest}`,
  ];
  const { root, stderr } = await build(project(), '--type=configuration', ...references);
  expect(stderr).toContain('Crossplane does not upgrade a function that it has installed. Add --push');
  const [meta, , composition, policy] = objectsIn(join(root, 'package.yaml'));
  expect(meta.spec.dependsOn).toMatchObject([
    { kind: 'Provider', package: 'r.example/azure', version: digest },
    { kind: 'Function', package: 'r.example:5000/acme/fn_v2.armature', version: 'v1.2.3-rc.1' },
  ]);
  expect(composition.spec.pipeline[0].functionRef.name).toBe('acme-fnv2-armature');
  expect(policy.spec.activate).toContain('routetables.network.arm.m.crossplane.io');
});

test("a provider's version is the oldest that will do, so that it can be upgraded by itself", () => {
  expect(dependencyOn('Provider', 'r.example/azure:v1.2.3').version).toBe('>=v1.2.3');
});

test("a function is not copied to where Crossplane's name for it would lose the version", async () => {
  const job = { folder: folder(), progress() {}, signal: AbortSignal.abort() };
  const destination = `127.0.0.1:1/${'team/'.repeat(10)}configuration:v1.0.0`;
  const copying = inOwnRepository(dependencyOn('Function', '127.0.0.1:1/function:v1.0.0'), destination, job);
  await expect(copying).rejects.toThrow('push to a shorter path');
});

test.each(['r.example/fn', 'r.example/fn:latest', 'acme/fn:v1.0.0', ''])('%j cannot be a dependency', (reference) => {
  expect(() => dependencyOn('Function', reference)).toThrow('a version or a digest');
});

const INDEX = 'node_modules/@acme/modules/index.ts';
const LOADS_LATE = {
  [INDEX]: `import { builtIn } from 'crossplane-armature/compose';
    require(['.', 'late.cjs'].join('/') + ''.trim());
    export default builtIn.storage;`,
  'late.cjs': '',
};

test.concurrent.each<[string, Tree, string[], RegExp]>([
  ['a package that is not installed', { [INDEX]: undefined }, [], /"@acme\/modules" \(run npm install/],
  ['a package with no module', { [INDEX]: 'export {}' }, [], /modules of @acme\/modules: it has no module/],
  ['a module that needs a file of the project', LOADS_LATE, [], /cannot list its types:\n.*late.cjs/],
  ['a folder that is not there', {}, ['modlues'], /there is no modlues/],
  ['a folder that lists no modules', { 'package.json': '{}' }, ['.'], /no package.json in or above . has armature/],
  ['a flag for another type', {}, ['--kinds', '*'], /--kinds is not for a function: .* --type provider/],
])('%s makes no function', async (_name, changes, args, message) => {
  const cwd = project(changes);
  const before = readdirSync(cwd);
  const outcome = await armature(cwd, '--type=function', '--base', base, ...args);
  expect(outcome).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd)).toEqual(before);
});
