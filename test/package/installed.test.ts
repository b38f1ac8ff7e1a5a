import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { readExamples } from '../../src/build/packaging/sources.js';
import { inRepository, node, objectsIn, unpack, useFolders, writeBase } from '../build/packaging/support.js';
import { lint } from './tools.js';

const folder = useFolders();
const home = folder();
const installed = join(home, 'node_modules/crossplane-armature');
let base: string;

// As npm would install it, without a registry: what `npm pack` takes, and only the dependencies and peers that it declares.
beforeAll(async () => {
  base = await writeBase(folder());
  const listing = execFileSync('npm', ['pack', '--dry-run', '--ignore-scripts', '--json'], { cwd: inRepository('') });
  for (const { path } of JSON.parse(String(listing))[0].files) cpSync(inRepository(path), join(installed, path));
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
    mkdirSync(dirname(join(home, 'node_modules', name)), { recursive: true });
    symlinkSync(inRepository(`node_modules/${name}`), join(home, 'node_modules', name));
  }
});

async function build(cwd: string, ...args: string[]) {
  const command = [join(installed, 'dist/cli/main.js'), 'package', `--base=${base}`, '--output=json', ...args];
  const { status, stdout, stderr } = await node(command, cwd);
  if (status !== 0) throw new Error(stderr);
  const file = join(cwd, JSON.parse(stdout).file);
  return { ...(await lint(file)), ...unpack(file, folder()) };
}

test.concurrent("an installed Armature packages its own provider, with all of the repository's examples", async () => {
  const { meta, objects, root } = await build(home, '--kinds', 'armresources.*');
  expect(meta.metadata.name).toBe('provider-armature');
  expect(objects).toHaveLength(5);
  expect(objectsIn(join(root, '.up/examples.yaml'))).toEqual(await readExamples(inRepository('')));
});

test.concurrent.each([
  ['queues', ['Queue'], false],
  ['grafana', ['ArmAction', 'ArmResource', 'Grafana', 'ResourceGroup'], true],
])('it packages the example provider %s', async (name, kinds, usesArm) => {
  const project = join(home, name);
  const filter = (path: string) => basename(path) !== 'node_modules';
  cpSync(inRepository(`examples/providers/${name}`), project, { recursive: true, filter });
  const { meta, objects, layers, root } = await build(project);

  expect(meta.metadata.name).toBe(`provider-${name}`);
  expect(layers).toEqual(['', '', 'base', 'upbound']);
  const packaged: string[] = objects.map(({ spec }) => spec.names.kind);
  expect(packaged.sort()).toEqual([...kinds, 'ClusterProviderConfig', 'ProviderConfig', 'ProviderConfigUsage'].sort());
  // The ARM client reads what Armature knows of each type from disk.
  const index = 'app/node_modules/crossplane-armature/generated/index.json';
  expect(readdirSync(root, { recursive: true }).includes(index)).toBe(usesArm);
  expect((await node(['app/main.mjs'], root, {})).stderr).toContain('no Kubernetes cluster is configured');
});
