import { join } from 'node:path';
import { isSupportedNode, OLDEST_NODE } from '../../node-version.js';
import { noChoiceLeft } from './choices.js';
import { provide, type Toolset } from './conda.js';
import { run } from './run.js';
import { allOnPath, type Search } from './search.js';

const NODE_VERSION = '24.16.0';

const NODE: Toolset = { title: `Node ${NODE_VERSION}`, packages: { nodejs: NODE_VERSION }, programs: ['node'] };

/** Finds a Node that is new enough: the first on PATH, else a pinned one from conda-forge. */
export async function findNode(search: Search): Promise<string> {
  const tooOld = new Set<string>();
  for (const node of allOnPath('node', search.env)) {
    // A version manager's shim fails when no version is selected, which is no reason to stop looking.
    const version = (await run(node, ['--version'], search).catch(() => '')).trim();
    if (isSupportedNode(version)) return node;
    if (version !== '') tooOld.add(version);
  }

  const installation = await provide(NODE, search);
  if ('bin' in installation) return join(installation.bin, 'node');

  throw noChoiceLeft(`Node ${OLDEST_NODE} or later is needed.`, [
    { remedy: 'put it on PATH', obstacle: tooOld.size > 0 ? `PATH has ${[...tooOld].join(', ')}` : 'PATH lacks node' },
    { remedy: `install micromamba, mamba or conda, to fetch ${NODE.title} from conda-forge`, ...installation },
  ]);
}
