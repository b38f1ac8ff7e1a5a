import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INDEX } from '../azure/catalog/files.js';
import type { Build, Target } from '../build/packaging/build.js';
import { findFiles, readFiles, under } from '../build/packaging/files.js';
import { ARMATURE, isArmature, openPackage } from '../build/packaging/npm-package.js';
import { buildProvider, type ProviderSource } from '../build/packaging/provider.js';
import { META_FILE } from '../build/packaging/sources.js';
import { tell } from '../json/printable.js';
import { crdNameOf } from '../kube/objects.js';
import { BASE_KINDS, typeOf } from '../provider/api.js';
import { chooseKinds } from '../provider/kinds/select.js';
import { openCatalog } from './flags.js';
import { openOverrides } from './overrides.js';

export interface ProviderFlags {
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly overrides?: string;
}

/** Where the image keeps a catalogue that stands in for the built-in one. */
const OWN_CATALOG = 'catalog';

const OWN_OVERRIDES = 'own-overrides.json';

export async function providerBuild(folder: string | undefined, flags: ProviderFlags, target: Target): Promise<Build> {
  const hasMeta = existsSync(join(folder ?? '.', META_FILE));
  if (!hasMeta && folder !== undefined) {
    throw new Error(`${folder} has no ${META_FILE}: add one, or name no folder to package Armature's own provider`);
  }
  if (!hasMeta) tell(`There is no ${META_FILE} here, so this is Armature's own provider`);
  const project = hasMeta ? openPackage(folder ?? '.') : ARMATURE;
  const build =
    (source: ProviderSource): Build =>
    (job) =>
      buildProvider(source, target, job);
  if (isArmature(project)) return build(await withOverrides({ project, ...(await azureSource(flags)) }, flags));
  if (flags.overrides !== undefined) throw new Error("--overrides is for Armature's own provider: leave it out");
  if (flags.kinds || flags.catalog !== undefined) {
    throw new Error(
      "--kinds and --catalog are for Armature's own provider: leave them out, as your program has its kinds",
    );
  }
  return build({ project, runArgs: [], crdsArgs: [] });
}

async function withOverrides(source: ProviderSource, { overrides }: ProviderFlags): Promise<ProviderSource> {
  if (overrides === undefined) return source;
  const own = JSON.stringify(Object.fromEntries(await openOverrides(overrides, true)));
  const files = new Map([...(source.files ?? []), [OWN_OVERRIDES, Buffer.from(own)]]);
  return { ...source, files, runArgs: [...source.runArgs, `--overrides=${OWN_OVERRIDES}`] };
}

async function azureSource({ kinds: globs, catalog: folder }: ProviderFlags): Promise<Omit<ProviderSource, 'project'>> {
  const catalog = openCatalog(folder);
  const chosen = ['--kinds', ...[...BASE_KINDS, ...chooseKinds(catalog, globs).map(typeOf)].map(crdNameOf)];
  if (folder === undefined) return { runArgs: ['run'], crdsArgs: chosen };

  const services = [...new Set(catalog.kinds.map(({ service }) => service))];
  const data = [INDEX, ...services.flatMap((each) => [`${each}/*.json`, `descriptions/${each}/*.json`])];
  const files = under(OWN_CATALOG, await readFiles(folder, await findFiles(folder, data)));
  const flag = `--catalog=${OWN_CATALOG}`;
  return { runArgs: ['run', flag], crdsArgs: [flag, ...chosen], files };
}
