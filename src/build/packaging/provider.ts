import { isList, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import { askBundle, buildRuntimes, type Built, type Target } from './build.js';
import type { Files } from './files.js';
import type { Job } from './job.js';
import { programOf, type NpmPackage } from './npm-package.js';
import { readExamples, readMeta } from './sources.js';
import { packageLayers, toPackage } from './oci/xpkg.js';

export interface ProviderSource {
  readonly project: NpmPackage;
  /** What the program needs in order to run the provider. */
  readonly runArgs: readonly string[];
  /** What it needs, beyond `crds -o json`, in order to print the package's CRDs. */
  readonly crdsArgs: readonly string[];
  /** More for its working directory. */
  readonly files?: Files;
}

export async function buildProvider(source: ProviderSource, target: Target, job: Job): Promise<Built> {
  const { project } = source;
  const { meta, name } = await readMeta(project.root, 'Provider');
  const examples = await readExamples(project.root);
  const parts = { project, program: programOf(project), args: source.runArgs, extra: source.files };
  const { files, runtimes } = await buildRuntimes(name, parts, target, job);

  const objects = await crdsOf(files, source.crdsArgs, job);
  const layers = await packageLayers({ meta, objects, examples });
  const images = runtimes.map((runtime) => toPackage(runtime, layers));
  return { name, images, summary: `${objects.length} CRDs`, facts: { crds: objects.length } };
}

async function crdsOf(files: Files, args: readonly string[], job: Job): Promise<readonly JsonObject[]> {
  const { printed, failure } = await askBundle(files, ['crds', '-o', 'json', ...args], job);
  if (failure !== undefined) {
    const next = failure.includes('ENOENT') ? '\nList what it reads from disk under "files" in package.json.' : '';
    throw new Error(`the bundled program cannot print its CRDs:\n${failure}${next}`);
  }
  const items = member(printed, 'items');
  if (isList(items) && items.length > 0 && items.every(isCrd)) return items;
  throw new Error('run with "crds -o json", the program must print a List of CustomResourceDefinitions and no more');
}

function isCrd(item: Json): item is JsonObject {
  return isObject(item) && item.kind === 'CustomResourceDefinition';
}
