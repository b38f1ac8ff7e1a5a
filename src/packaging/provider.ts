import { join } from 'node:path';
import { isList, isObject, member, tryParseJson, type Json, type JsonObject } from '../json/value.js';
import { bundle, MAIN } from './bundle.js';
import { under, writeFiles, type Files } from './files.js';
import { layerOf, type Image } from './image.js';
import { execute, type Job } from './job.js';
import { programOf, type NpmPackage } from './npm-package.js';
import { HOME, loadBase, withProgram } from './runtime.js';
import { readExamples, readMeta } from './sources.js';
import { packageLayers, toPackage } from './xpkg.js';

export interface ProviderSource {
  readonly project: NpmPackage;
  /** What the program needs in order to run the provider. */
  readonly runArgs: readonly string[];
  /** What it needs, beyond `crds -o json`, in order to print the package's CRDs. */
  readonly crdsArgs: readonly string[];
  /** More for its working directory. */
  readonly files?: Files;
}

export interface Target {
  readonly base: string | undefined;
  readonly architectures: readonly string[];
}

export interface Built {
  readonly name: string;
  readonly crds: number;
  /** In the order of the architectures. */
  readonly images: readonly Image[];
}

const CRDS_LIMIT_MS = 300_000;

export async function buildProvider(source: ProviderSource, target: Target, job: Job): Promise<Built> {
  const { project } = source;
  const { meta, name } = await readMeta(project.root, 'Provider');
  const examples = await readExamples(project.root);
  const program = programOf(project);
  const bases: Image[] = [];
  for (const architecture of target.architectures) bases.push(await loadBase(target.base, architecture, job));

  job.progress(`Bundling ${name}`);
  const files = new Map([...(await bundle(project, program)), ...(source.files ?? [])]);
  const bundled = await layerOf(under(HOME, files));
  const runtimes = bases.map((base) => withProgram(base, bundled, source.runArgs));

  const objects = await crdsOf(files, source.crdsArgs, job);
  const layers = await packageLayers({ meta, objects, examples });
  return { name, crds: objects.length, images: runtimes.map((runtime) => toPackage(runtime, layers)) };
}

/** Asks the bundle itself, away from the project, so that one that cannot start fails here and not in a cluster. */
async function crdsOf(files: Files, args: readonly string[], job: Job): Promise<readonly JsonObject[]> {
  const folder = join(job.folder, HOME);
  await writeFiles(folder, files);
  // A program that ignored its arguments would otherwise start work on the user's cluster.
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^KUBE(CONFIG$|RNETES_)/.test(key)));
  const command = [MAIN, 'crds', '-o', 'json', ...args];
  const options = { env, timeout: CRDS_LIMIT_MS };
  const { stdout, stderr, failure } = await execute(process.execPath, command, { ...job, folder }, options);
  if (failure !== undefined) {
    // Node begins a crash with the line of source, which in a bundle is enormous.
    const said = failure.split('\n').filter((line) => line.length < 1000);
    const next = failure.includes('ENOENT') ? '\nList what it reads from disk under "files" in package.json.' : '';
    throw new Error(`the bundled program cannot print its CRDs:\n${said.join('\n')}${next}`);
  }
  if (stderr.trim()) job.progress(stderr.trim());

  const items = member(tryParseJson(stdout), 'items');
  if (isList(items) && items.length > 0 && items.every(isCrd)) return items;
  throw new Error('run with "crds -o json", the program must print a List of CustomResourceDefinitions and no more');
}

function isCrd(item: Json): item is JsonObject {
  return isObject(item) && item.kind === 'CustomResourceDefinition';
}
