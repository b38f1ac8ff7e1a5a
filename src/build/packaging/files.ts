import { glob, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join, posix, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';

/** Contents by relative path, with `/` between the steps. */
export type Files = ReadonlyMap<string, Buffer>;

export function under(folder: string, files: Files): Files {
  return new Map([...files].map(([path, contents]) => [posix.join(folder, path), contents]));
}

/** The sorted paths of the files that globs match, or that lie in folders that they match. `!` excludes. */
export async function findFiles(root: string, globs: readonly string[]): Promise<string[]> {
  const withContents = (each: string): string[] => [posix.join('.', each), posix.join('.', each, '**')];
  const wanted = globs.filter((each) => !each.startsWith('!')).flatMap(withContents);
  const unwanted = globs.filter((each) => each.startsWith('!')).flatMap((each) => withContents(each.slice(1)));
  const found = new Set<string>();
  for await (const path of glob(wanted, { cwd: root, exclude: ['**/node_modules', ...unwanted] })) {
    if ((await stat(join(root, path))).isFile()) found.add(path.replaceAll(sep, '/'));
  }
  return [...found].sort();
}

export async function readFiles(root: string, paths: readonly string[]): Promise<Files> {
  const files = new Map<string, Buffer>();
  for (const path of paths) files.set(path, await readFile(join(root, path)));
  return files;
}

export async function writeFiles(root: string, files: Files): Promise<void> {
  for (const [path, contents] of files) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), contents);
  }
}

/** The same files always give the same bytes: they are sorted, dated 1970, owned by root and readable by anyone. */
export async function tar(files: Files): Promise<Buffer> {
  const archive = pack();
  const fixed = { mtime: new Date(0), uid: 0, gid: 0 };
  for (const name of [...new Set([...files.keys()].flatMap(withFolders))].sort()) {
    const contents = files.get(name);
    if (contents) archive.entry({ ...fixed, name, mode: 0o644 }, contents);
    else archive.entry({ ...fixed, name, mode: 0o755, type: 'directory' });
  }
  archive.finalize();
  return buffer(archive);
}

function withFolders(path: string): string[] {
  return [...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)), path];
}
