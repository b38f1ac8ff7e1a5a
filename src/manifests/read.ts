import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { decodeText } from '../json/decode.js';
import { build, KUSTOMIZATION_FILE } from './kustomization.js';
import { MAX_FILE_BYTES, MIB, type Contents } from './manifest.js';
import { parseManifests } from './parse.js';
import { reasonOf } from './problems.js';

type Bytes = AsyncIterable<Uint8Array>;

interface Walk {
  /** Real paths. */
  readonly seen: Set<string>;
  readonly builds: boolean;
}

/** What an application's repository holds beside its manifests. It is read only if it is named. */
const PASSED_OVER = /^(\..*|node_modules|package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|tsconfig(\..+)?\.json)$/;

/**
 * Reads files, whole directories, and `-` for standard input, and gives the contents of one file at a time. What cannot
 * be read is a problem among the results, so that it does not hide the rest.
 */
export function readManifests(paths: readonly string[], stdin = (): Bytes => process.stdin): AsyncGenerator<Contents> {
  return readPaths(paths, stdin, { seen: new Set(), builds: false });
}

/** The same, except that a folder with a kustomization gives what kustomize builds of it. */
export function readAsApplied(paths: readonly string[]): AsyncGenerator<Contents> {
  const folders = paths.map((path) => (KUSTOMIZATION_FILE.test(basename(path)) ? dirname(path) : path));
  return readPaths(folders, () => process.stdin, { seen: new Set(), builds: true });
}

async function* readPaths(paths: readonly string[], stdin: () => Bytes, walk: Walk): AsyncGenerator<Contents> {
  for (const path of new Set(paths)) {
    if (path === '-') yield await readFile('<stdin>', stdin());
    else yield* readPath(path, true, walk);
  }
}

async function* readPath(path: string, named: boolean, walk: Walk): AsyncGenerator<Contents> {
  const wanted = named || MANIFEST_FILE.test(path);
  const found = await stat(path).catch((error: unknown) => unreadable(path, error));
  if ('problems' in found) {
    if (wanted) yield found;
    return;
  }
  // A pipe that nobody named would never end.
  if (!found.isDirectory() && !(named || (wanted && found.isFile()))) return;

  // Symbolic links can lead in a circle. The pipe behind a shell's <(…) has no real path.
  const real = await realpath(path).catch(() => path);
  if (walk.seen.has(real)) return;
  walk.seen.add(real);

  if (found.isDirectory()) yield* readDirectory(path, walk);
  else yield await readFile(path, createReadStream(path));
}

async function* readDirectory(path: string, walk: Walk): AsyncGenerator<Contents> {
  const names = await readdir(path).catch((error: unknown) => unreadable(path, error));
  if ('problems' in names) yield names;
  else if (walk.builds && names.some((name) => KUSTOMIZATION_FILE.test(name))) yield await build(path);
  else
    for (const name of names.filter((each) => !PASSED_OVER.test(each)).sort())
      yield* readPath(join(path, name), false, walk);
}

async function readFile(file: string, bytes: Bytes): Promise<Contents> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) return refused(file, `it is larger than ${MAX_FILE_BYTES / MIB} MiB`, 'split it');
      chunks.push(chunk);
    }
  } catch (error) {
    return unreadable(file, error);
  }
  return parseManifests(file, decodeText(Buffer.concat(chunks)));
}

function unreadable(file: string, error: unknown): Contents {
  const suspect = (error as NodeJS.ErrnoException).code === 'EACCES' ? 'permissions' : 'path';
  return refused(file, `it cannot be read: ${reasonOf(error)}`, `check its ${suspect}`);
}

function refused(file: string, cause: string, next: string): Contents {
  return { manifests: [], problems: [{ file, cause, next }] };
}

/** The files of a directory that are read. */
export const MANIFEST_FILE: RegExp = /\.(ya?ml|json)$/i;
