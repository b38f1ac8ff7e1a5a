import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { cacheFolder, publish } from './cache.js';
import { messageOf, run } from './run.js';
import { isExecutable, onPath, type Search } from './search.js';

/** Programs that are installed together, at exact versions. */
export interface Toolset {
  readonly title: string;
  /** conda-forge package → version. */
  readonly packages: Readonly<Record<string, string>>;
  readonly programs: readonly string[];
}

/** The folder that holds a toolset's programs, or the reason that there is none. */
type Installation = { readonly bin: string } | { readonly obstacle: string };

const INSTALLERS = ['micromamba', 'mamba', 'conda'];

/** Returns the toolset from the cache, installing it from conda-forge if it is not there yet. */
export async function provide(toolset: Toolset, search: Search): Promise<Installation> {
  const entry = join(cacheFolder(search.env), Object.entries(toolset.packages).flat().join('-'));
  const isWhole = (): boolean => missingFrom(entry, toolset).length === 0;
  if (isWhole()) return { bin: binOf(entry) };

  const installer = INSTALLERS.map((name) => onPath(name, search.env)).find((path) => path !== undefined);
  if (installer === undefined) return { obstacle: 'none of them is on PATH' };

  search.progress?.(`Installing ${toolset.title} from conda-forge with ${basename(installer)} (first run only)`);
  try {
    await publish(entry, isWhole, (folder) => install(installer, toolset, folder, search));
    return { bin: binOf(entry) };
  } catch (error) {
    search.signal?.throwIfAborted();
    return { obstacle: messageOf(error) };
  }
}

async function install(installer: string, toolset: Toolset, folder: string, { env, signal }: Search): Promise<void> {
  const specs = Object.entries(toolset.packages).map(([name, version]) => `${name}==${version}`);
  // The installer's shared download cache does not survive two writers, or one that is killed.
  const downloads = join(folder, 'downloads');
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const args = ['create', '--yes', '--quiet', '--prefix', join(folder, 'env'), ...channel, ...specs];
  await run(installer, args, { env: { ...env, CONDA_PKGS_DIRS: downloads }, signal });
  await rm(downloads, { recursive: true, force: true });
  const missing = missingFrom(folder, toolset);
  if (missing.length > 0) throw new Error(`${basename(installer)} did not install ${missing.join(', ')}`);
}

function missingFrom(folder: string, toolset: Toolset): string[] {
  return toolset.programs.filter((name) => !isExecutable(join(binOf(folder), name)));
}

function binOf(folder: string): string {
  return join(folder, 'env', 'bin');
}
