import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import type { ProviderSource } from '../packaging/provider.js';
import { catalogOption, openCatalog } from './catalog.js';
import { untilSignalled } from './signals.js';

interface Flags {
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly base?: string;
  readonly arch: string[];
  readonly out?: string;
  readonly push?: string;
  readonly output: 'text' | 'json';
}

/** Where the image keeps a catalogue that stands in for the built-in one. */
const OWN_CATALOG = 'catalog';

export function addPackage(program: Command): void {
  program
    .command('package')
    .description('build a Crossplane provider package, with no Docker')
    .argument('[folder]', "a provider's project; else this folder if it has package/crossplane.yaml, else Armature")
    .option('--kinds <glob...>', "these kinds, as <plural>.<group>, in place of the default ones; '*' for all")
    .addOption(catalogOption())
    .option('--base <image>', 'the image of Node to build on: a reference, or a folder with an OCI layout')
    .addOption(new Option('--arch <name...>', 'the architectures').choices(['amd64', 'arm64']).default(['amd64']))
    .option('--out <file>', 'where the package goes (default: <name>.xpkg)')
    .option('--push <reference>', 'also upload it, with skopeo')
    .addOption(new Option('-o, --output <format>', 'the format').choices(['text', 'json']).default('text'))
    .action(buildPackage);
}

async function buildPackage(folder: string | undefined, flags: Flags): Promise<void> {
  const [{ runJob }, { buildProvider }, { publish }, { checkPush }] = await Promise.all([
    import('../packaging/job.js'),
    import('../packaging/provider.js'),
    import('../packaging/publish.js'),
    import('../packaging/registry.js'),
  ]);
  const source = await chooseSource(folder, flags);
  const target = { base: flags.base, architectures: [...new Set(flags.arch)].sort() };

  const result = await runJob({ progress: console.error, signal: untilSignalled() }, async (job) => {
    if (flags.push !== undefined) await checkPush(flags.push, job);
    const { name, crds, images } = await buildProvider(source, target, job);
    const file = flags.out ?? `${name}.xpkg`;
    const digest = await publish(images, { file, reference: flags.push }, job);
    return { name, file, digest, crds, pushed: flags.push };
  });

  const { name, file, digest, crds, pushed } = result;
  const lines = [`Wrote ${file}: ${name}, ${crds} CRDs, ${digest}`, ...(pushed ? [`Pushed ${pushed}`] : [])];
  console.log(flags.output === 'json' ? JSON.stringify(result) : lines.join('\n'));
}

async function chooseSource(folder: string | undefined, flags: Flags): Promise<ProviderSource> {
  const [{ ARMATURE, isArmature, openPackage }, { META_FILE }] = await Promise.all([
    import('../packaging/npm-package.js'),
    import('../packaging/sources.js'),
  ]);
  const hasMeta = existsSync(join(folder ?? '.', META_FILE));
  if (!hasMeta && folder !== undefined) {
    throw new Error(`${folder} has no ${META_FILE}: add one, or name no folder to package Armature's own provider`);
  }
  if (!hasMeta) console.error(`There is no ${META_FILE} here, so this is Armature's own provider`);
  const project = hasMeta ? openPackage(folder ?? '.') : ARMATURE;
  if (isArmature(project)) return { project, ...(await azureSource(flags)) };
  if (flags.kinds || flags.catalog !== undefined) {
    throw new Error(
      "--kinds and --catalog are for Armature's own provider: leave them out, as your program has its kinds",
    );
  }
  return { project, runArgs: [], crdsArgs: [] };
}

async function azureSource({ kinds: globs, catalog: folder }: Flags): Promise<Omit<ProviderSource, 'project'>> {
  const [{ findFiles, readFiles, under }, { ARM_RESOURCE, crdNameOf, typeOf }, { defaultKinds }, { selectKinds }] =
    await Promise.all([
      import('../packaging/files.js'),
      import('../provider/api.js'),
      import('../provider/kinds/default-kinds.js'),
      import('../provider/kinds/select.js'),
    ]);
  const catalog = openCatalog(folder);
  const byDefault = folder === undefined ? defaultKinds(catalog) : catalog.kinds;
  const kinds = globs ? selectKinds(catalog.kinds, globs) : byDefault;
  const chosen = ['--kinds', ...[ARM_RESOURCE, ...kinds.map(typeOf)].map(crdNameOf)];
  if (folder === undefined) return { runArgs: ['run'], crdsArgs: chosen };

  const services = [...new Set(catalog.kinds.map(({ service }) => service))];
  const data = ['index.json', ...services.flatMap((each) => [`${each}/*.json`, `descriptions/${each}/*.json`])];
  const files = under(OWN_CATALOG, await readFiles(folder, await findFiles(folder, data)));
  const flag = `--catalog=${OWN_CATALOG}`;
  return { runArgs: ['run', flag], crdsArgs: [flag, ...chosen], files };
}
