import { join, posix } from 'node:path';
import { formatPath, type Path } from '../../json/path.js';
import { entries, isList, isObject, member, type JsonObject } from '../../json/value.js';
import type { Manifest, Problem } from '../../manifests/manifest.js';
import { readManifests } from '../../manifests/read.js';
import { findFiles } from './files.js';

export const META_FILE = 'package/crossplane.yaml';

const META_API = 'meta.pkg.crossplane.io/v1';
const NAME = /^[a-z\d]([a-z\d.-]{0,251}[a-z\d])?$/;

/** A project's package metadata, which must be of this kind. */
export async function readMeta(
  root: string,
  kind: string,
  path: string = META_FILE,
): Promise<{ meta: JsonObject; name: string }> {
  const file = join(root, path);
  const [manifest, another] = await readAll([file]);
  if (!manifest || another) throw new Error(`${file} must hold one object, a ${kind} in ${META_API}`);
  const { object: meta, locate } = manifest;
  const [at, expected] = flawsOf(meta, kind)[0] ?? [];
  if (at) throw new Error(describe({ file, ...locate(at), cause: `${formatPath(at)} must be ${expected}` }));
  return { meta, name: member(meta.metadata, 'name') as string };
}

/** What Crossplane would refuse only at installation. */
function flawsOf({ apiVersion, kind, metadata, spec }: JsonObject, wanted: string): [Path, string][] {
  const isText = (value: unknown): value is string => typeof value === 'string';
  const name = member(metadata, 'name');
  const capabilities = member(spec, 'capabilities') ?? [];
  const crossplane = member(spec, 'crossplane') ?? { version: '' };
  const checks: [boolean, Path, string][] = [
    [[META_API, `${META_API}alpha1`].some((each) => each === apiVersion), ['apiVersion'], META_API],
    [kind === wanted, ['kind'], wanted],
    [isText(name) && NAME.test(name), ['metadata', 'name'], 'made of lower-case letters, digits, dots and dashes'],
    [isList(capabilities) && capabilities.every(isText), ['spec', 'capabilities'], 'a list, such as [safe-start]'],
    [isText(member(crossplane, 'version')), ['spec', 'crossplane', 'version'], "a range, such as '>=v2.0.0'"],
  ];
  for (const field of ['annotations', 'labels']) {
    const map = member(metadata, field) ?? {};
    checks.push([isObject(map), ['metadata', field], 'a map']);
    for (const [key, value] of isObject(map) ? entries(map) : []) {
      checks.push([isText(value), ['metadata', field, key], 'text: put it in quotes']);
    }
  }
  return checks.filter(([holds]) => !holds).map(([, path, expected]) => [path, expected]);
}

/** The Kubernetes objects in the YAML under examples/, leaving out folders that are projects of their own. */
export async function readExamples(root: string): Promise<JsonObject[]> {
  const projects = await findFiles(root, ['examples/*/**/package.json']);
  const files = await findFiles(root, ['examples/**/*.{yaml,yml}']);
  const own = files.filter((file) => !projects.some((project) => file.startsWith(`${posix.dirname(project)}/`)));
  const manifests = await readAll(own.map((file) => join(root, file)));
  return manifests.map(({ object }) => object).filter(({ apiVersion, kind }) => apiVersion && kind);
}

async function readAll(files: readonly string[]): Promise<Manifest[]> {
  const found: Manifest[] = [];
  for await (const { manifests, problems } of readManifests(files)) {
    if (problems.length > 0) throw new Error(problems.map((each) => `${describe(each)}; ${each.next}`).join('\n'));
    found.push(...manifests);
  }
  return found;
}

function describe({ file, line, column, cause }: Omit<Problem, 'next'>): string {
  return `${[file, line, column].filter(Boolean).join(':')}: ${cause}`;
}
