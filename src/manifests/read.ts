import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText } from '../json/decode.js';
import { MAX_FILE_BYTES, MIB, type Contents } from './manifest.js';
import { parseManifests } from './parse.js';
import { reasonOf } from './problems.js';

type Bytes = AsyncIterable<Uint8Array>;

/** What an application's repository holds beside its manifests. It is read only if it is named. */
const PASSED_OVER = /^(\..*|node_modules|package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|tsconfig(\..+)?\.json)$/;

/**
 * Reads files, whole directories, and `-` for standard input, and gives the contents of one file at a time. What cannot
 * be read is a problem among the results, so that it does not hide the rest.
 */
export async function* readManifests(
  paths: readonly string[],
  stdin = (): Bytes => process.stdin,
): AsyncGenerator<Contents> {
  const seen = new Set<string>();
  for (const path of new Set(paths)) {
    if (path === '-') yield await readFile('<stdin>', stdin());
    else yield* readPath(path, true, seen);
  }
}

async function* readPath(path: string, named: boolean, seen: Set<string>): AsyncGenerator<Contents> {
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
  if (seen.has(real)) return;
  seen.add(real);

  if (found.isDirectory()) yield* readDirectory(path, seen);
  else yield await readFile(path, createReadStream(path));
}

async function* readDirectory(path: string, seen: Set<string>): AsyncGenerator<Contents> {
  const names = await readdir(path).catch((error: unknown) => unreadable(path, error));
  if ('problems' in names) yield names;
  else
    for (const name of names.filter((each) => !PASSED_OVER.test(each)).sort())
      yield* readPath(join(path, name), false, seen);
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
