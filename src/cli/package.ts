import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { INDEX } from '../azure/catalog/files.js';
import type { Built, Target } from '../build/packaging/build.js';
import type { Job } from '../build/packaging/job.js';
import type { ProviderSource } from '../build/packaging/provider.js';
import { printable, tell } from '../json/printable.js';
import { catalogOption, openCatalog } from './catalog.js';
import { outputOption } from './flags.js';
import { openOverrides } from './overrides.js';
import { configurationBuild, functionBuild } from './package-apps.js';
import { untilSignalled } from './signals.js';

type Type = 'provider' | 'function' | 'configuration';

interface Flags {
  readonly type: Type;
  readonly function?: string;
  readonly provider?: string;
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly overrides?: string;
  readonly base?: string;
  readonly arch: string[];
  readonly out?: string;
  readonly push?: string;
  readonly output: 'text' | 'json';
}

/** The flags that only some types of package take. */
const ONLY_FOR: Readonly<Record<string, readonly Type[]>> = {
  kinds: ['provider'],
  catalog: ['provider'],
  overrides: ['provider'],
  base: ['provider', 'function'],
  arch: ['provider', 'function'],
  function: ['configuration'],
  provider: ['configuration'],
};

/** Where the image keeps a catalogue that stands in for the built-in one. */
const OWN_CATALOG = 'catalog';
const OWN_OVERRIDES = 'own-overrides.json';

export function addPackage(program: Command): void {
  program
    .command('package')
    .description('build a Crossplane package, with no Docker')
    .argument('[folder]', "a provider's project, or one that lists modules; else this folder if it is, else Armature")
    .addOption(
      new Option('--type <type>', 'the provider, or one of the two packages that serve Apps')
        .choices(['provider', 'function', 'configuration'])
        .default('provider'),
    )
    .option('--kinds <glob...>', "these kinds, as <plural>.<group>, in place of the default ones; '*' for all")
    .addOption(catalogOption())
    .option('--base <image>', 'the image of Node to build on: a reference, or a folder with an OCI layout')
    .addOption(new Option('--arch <name...>', 'the architectures').choices(['amd64', 'arm64']).default(['amd64']))
    .option('--function <reference>', 'for a configuration: the function package that it installs')
    .option('--provider <reference>', 'for a configuration: the provider package that it installs')
    .option('--out <file>', 'where the package goes (default: <name>.xpkg)')
    .option('--push <reference>', 'also upload it, with skopeo')
    .addOption(outputOption('text', 'json'))
    .action(buildPackage);
}

async function buildPackage(folder: string | undefined, flags: Flags, command: Command): Promise<void> {
  for (const [flag, types] of Object.entries(ONLY_FOR)) {
    if (command.getOptionValueSource(flag) === 'cli' && !types.includes(flags.type)) {
      throw new Error(`--${flag} is not for a ${flags.type}: leave it out, or give --type ${types.join(' or ')}`);
    }
  }
  const [{ runJob }, { publish }, { checkPush }] = await Promise.all([
    import('../build/packaging/job.js'),
    import('../build/packaging/oci/publish.js'),
    import('../build/packaging/oci/registry.js'),
  ]);
  const build = await chooseBuild(folder, flags);
  const { push: pushed } = flags;

  await runJob({ progress: tell, signal: untilSignalled() }, async (job) => {
    if (pushed !== undefined) await checkPush(pushed, job);
    const { name, images, summary, facts } = await build(job);
    const file = flags.out ?? `${name}.xpkg`;
    const digest = await publish(images, { file, reference: pushed }, job);
    const lines = [`Wrote ${file}: ${name}, ${summary}, ${digest}`, ...(pushed ? [`Pushed ${pushed}`] : [])];
    process.stdout.write(
      printable(flags.output === 'json' ? [JSON.stringify({ name, file, digest, ...facts, pushed })] : lines),
    );
  });
}

async function chooseBuild(folder: string | undefined, flags: Flags): Promise<(job: Job) => Promise<Built>> {
  const target: Target = { base: flags.base, architectures: [...new Set(flags.arch)].sort() };
  if (flags.type === 'function') return functionBuild(folder, target);
  if (flags.type === 'configuration') return configurationBuild(folder, flags);
  const [{ buildProvider }, source] = await Promise.all([
    import('../build/packaging/provider.js'),
    chooseSource(folder, flags),
  ]);
  return (job) => buildProvider(source, target, job);
}

async function chooseSource(folder: string | undefined, flags: Flags): Promise<ProviderSource> {
  const [{ ARMATURE, isArmature, openPackage }, { META_FILE }] = await Promise.all([
    import('../build/packaging/npm-package.js'),
    import('../build/packaging/sources.js'),
  ]);
  const hasMeta = existsSync(join(folder ?? '.', META_FILE));
  if (!hasMeta && folder !== undefined) {
    throw new Error(`${folder} has no ${META_FILE}: add one, or name no folder to package Armature's own provider`);
  }
  if (!hasMeta) tell(`There is no ${META_FILE} here, so this is Armature's own provider`);
  const project = hasMeta ? openPackage(folder ?? '.') : ARMATURE;
  if (isArmature(project)) return withOverrides({ project, ...(await azureSource(flags)) }, flags);
  if (flags.overrides !== undefined) throw new Error("--overrides is for Armature's own provider: leave it out");
  if (flags.kinds || flags.catalog !== undefined) {
    throw new Error(
      "--kinds and --catalog are for Armature's own provider: leave them out, as your program has its kinds",
    );
  }
  return { project, runArgs: [], crdsArgs: [] };
}

async function withOverrides(source: ProviderSource, { overrides }: Flags): Promise<ProviderSource> {
  if (overrides === undefined) return source;
  const own = JSON.stringify(Object.fromEntries(await openOverrides(overrides, true)));
  const files = new Map([...(source.files ?? []), [OWN_OVERRIDES, Buffer.from(own)]]);
  return { ...source, files, runArgs: [...source.runArgs, `--overrides=${OWN_OVERRIDES}`] };
}

async function azureSource({ kinds: globs, catalog: folder }: Flags): Promise<Omit<ProviderSource, 'project'>> {
  const [{ findFiles, readFiles, under }, { ARM_RESOURCE, crdNameOf, typeOf }, { defaultKinds }, { selectKinds }] =
    await Promise.all([
      import('../build/packaging/files.js'),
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
  const data = [INDEX, ...services.flatMap((each) => [`${each}/*.json`, `descriptions/${each}/*.json`])];
  const files = under(OWN_CATALOG, await readFiles(folder, await findFiles(folder, data)));
  const flag = `--catalog=${OWN_CATALOG}`;
  return { runArgs: ['run', flag], crdsArgs: [flag, ...chosen], files };
}
