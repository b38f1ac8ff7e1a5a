/** What the builds of all types of package share. */
import { join } from 'node:path';
import { tryParseJson, type Json, type JsonObject } from '../../json/value.js';
import { bundle, MAIN } from './bundle/bundle.js';
import { under, writeFiles, type Files } from './files.js';
import type { NpmPackage } from './npm-package.js';
import { layerOf, type Image } from './oci/image.js';
import { execute, type Job } from './job.js';
import { HOME, loadBase, withProgram } from './runtime.js';

export interface Target {
  readonly base: string | undefined;
  readonly architectures: readonly string[];
}

export interface Built {
  readonly name: string;
  /** In the order of the architectures. */
  readonly images: readonly Image[];
  /** What it holds, in a few words. */
  readonly summary: string;
  /** The same, for scripts. */
  readonly facts: JsonObject;
}

export type Build = (job: Job) => Promise<Built>;

const ANSWER_LIMIT_MS = 300_000;

/** Bundles `program`, with `extra` in its working directory, and lays it on each base, which runs it with `args`. */
export async function buildRuntimes(
  name: string,
  { project, program, args, extra }: { project: NpmPackage; program: string; args: readonly string[]; extra?: Files },
  { base, architectures }: Target,
  job: Job,
): Promise<{ files: Files; runtimes: Image[] }> {
  const bases: Image[] = [];
  for (const architecture of architectures) bases.push(await loadBase(base, architecture, job));
  job.progress(`Bundling ${name}`);
  const files = new Map([...(await bundle(project, program)), ...(extra ?? [])]);
  const bundled = await layerOf(under(HOME, files));
  return { files, runtimes: bases.map((each) => withProgram(each, bundled, args)) };
}

/** Runs the bundle itself, away from the project, so that one that cannot start fails here and not in a cluster. */
export async function askBundle(
  files: Files,
  args: readonly string[],
  job: Job,
): Promise<{ readonly printed?: Json; readonly failure?: string }> {
  const folder = join(job.folder, HOME);
  await writeFiles(folder, files);
  // A program that ignored its arguments would otherwise start work on the user's cluster.
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^KUBE(CONFIG$|RNETES_)/.test(key)));
  const options = { env, timeout: ANSWER_LIMIT_MS };
  const { stdout, stderr, failure } = await execute(process.execPath, [MAIN, ...args], { ...job, folder }, options);
  if (failure !== undefined) {
    // Node begins a crash with the line of source, which in a bundle is enormous.
    const said = failure.split('\n').filter((line) => line.length < 1000);
    return { failure: said.join('\n') };
  }
  if (stderr.trim()) job.progress(stderr.trim());
  return { printed: tryParseJson(stdout) };
}
