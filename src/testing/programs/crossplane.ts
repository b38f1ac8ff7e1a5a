import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder, publish } from './cache.js';
import { noChoiceLeft } from './choices.js';
import { provide, type Toolset } from './conda.js';
import { messageOf, run } from './run.js';
import { isExecutable, onPath, type Search } from './search.js';

/** What it takes to run Crossplane and its packages with no Docker. */
export interface CrossplanePrograms {
  readonly crossplane: string;
  /** The folder of Crossplane's own CRDs. */
  readonly crds: string;
  /** Serves the registry, and unpacks its images. */
  readonly crane: string;
  /** Gives each pod its own files and network. */
  readonly bwrap: string;
  /** For `armature package --push`. */
  readonly skopeo: string;
}

/** As interop/crossplane/go.mod pins it. */
export const CROSSPLANE_VERSION = '2.3.4';

const CORE_MODULE = fileURLToPath(new URL('../../../interop/crossplane', import.meta.url));
/** Without it, Crossplane could not tell whether it is a version that a package accepts. */
const VERSION_FLAG = `-X github.com/crossplane/crossplane-runtime/v2/pkg/version.version=v${CROSSPLANE_VERSION}`;

const GO: Toolset = { title: 'Go 1.26.3', packages: { 'go-nocgo': '1.26.3' }, programs: ['go'] };
const BUBBLEWRAP: Toolset = { title: 'bubblewrap 0.11.1', packages: { bubblewrap: '0.11.1' }, programs: ['bwrap'] };
const SKOPEO: Toolset = { title: 'skopeo 1.22.0', packages: { skopeo: '1.22.0' }, programs: ['skopeo'] };

/** Whatever cannot be fetched is checked first, since the build takes minutes. */
export async function findCrossplane(search: Search): Promise<CrossplanePrograms> {
  if (process.platform !== 'linux') throw new Error('Crossplane runs here only on Linux. Use a virtual machine.');
  const crds = findCrds(search.env);
  const bwrap = await findProgram('bwrap', BUBBLEWRAP, search);
  await checkNamespaces(bwrap, search);
  const skopeo = await findProgram('skopeo', SKOPEO, search);
  const title = `Crossplane ${CROSSPLANE_VERSION}`;
  const tools = { title, module: CORE_MODULE, programs: ['crossplane', 'crane'] };
  const bin = await buildGoTools(tools, search, VERSION_FLAG);
  return { crossplane: join(bin, 'crossplane'), crane: join(bin, 'crane'), crds, bwrap, skopeo };
}

/** The programs that a go.mod names as its tools. */
interface GoTools {
  readonly title: string;
  readonly module: string;
  readonly programs: readonly string[];
}

/** Returns the cache's folder for these tools, building them if they are not there yet. */
export async function buildGoTools(
  { title, module, programs }: GoTools,
  search: Search,
  ldflags = '',
): Promise<string> {
  const pins = createHash('sha256').update(readFileSync(join(module, 'go.mod')));
  const entry = join(cacheFolder(search.env), `${programs.join('-')}-${pins.digest('hex').slice(0, 12)}`);
  const isWhole = (): boolean => programs.every((name) => isExecutable(join(entry, name)));
  if (isWhole()) return entry;

  const go = await findProgram('go', GO, search);
  search.progress?.(`Building ${title} with Go, which takes minutes (first run only)`);
  await publish(entry, isWhole, async (folder) => {
    await run(go, ['build', '-C', module, `-ldflags=-s -w ${ldflags}`, '-o', folder, 'tool'], search);
  });
  return entry;
}

function findCrds(env: NodeJS.ProcessEnv): string {
  const folder = env.ARMATURE_CROSSPLANE_CRDS;
  if (folder && existsSync(join(folder, 'pkg.crossplane.io_providers.yaml'))) return resolve(folder);
  throw new Error(
    `Crossplane's own CRDs are needed, and ARMATURE_CROSSPLANE_CRDS ${folder ? 'names no folder of them' : 'is not set'}. Get them so:\n` +
      `  git clone --depth 1 --branch v${CROSSPLANE_VERSION} https://github.com/crossplane/crossplane\n` +
      '  export ARMATURE_CROSSPLANE_CRDS=$PWD/crossplane/cluster/crds',
  );
}

async function findProgram(name: string, toolset: Toolset, search: Search): Promise<string> {
  const found = onPath(name, search.env);
  if (found) return found;
  const installation = await provide(toolset, search);
  if ('bin' in installation) return join(installation.bin, name);
  throw noChoiceLeft(`Running Crossplane takes ${name}.`, [
    { remedy: 'put it on PATH', obstacle: `PATH lacks ${name}` },
    { remedy: `install micromamba, mamba or conda, to fetch ${toolset.title} from conda-forge`, ...installation },
  ]);
}

/** A pod has one user namespace inside another. */
async function checkNamespaces(bwrap: string, search: Search): Promise<void> {
  const isolated = [bwrap, '--unshare-user', '--unshare-net', '--dev-bind', '/', '/'];
  await run(bwrap, [...isolated.slice(1), ...isolated, 'true'], search).catch((cause: unknown) => {
    search.signal?.throwIfAborted();
    throw new Error(
      `Crossplane's pods need user namespaces, which are refused here: ${messageOf(cause)}\n` +
        'On Ubuntu, allow them with: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0',
      { cause },
    );
  });
}
