import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { writeFiles } from '../../../src/build/packaging/files.js';
import { layerOf, withLayers, type Settings } from '../../../src/build/packaging/oci/image.js';
import { toLayout } from '../../../src/build/packaging/oci/layout.js';

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const objectsIn = (file: string) => parseAllDocuments(readFileSync(file, 'utf8')).map((each) => each.toJS());

export type Tree = Record<string, string | Buffer | undefined>;

/** Returns a maker of folders that hold the given files, and that go when the tests end. */
export function useFolders() {
  const root = mkdtempSync(join(tmpdir(), 'packaging-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return (files: Tree = {}) => {
    const folder = mkdtempSync(join(root, 'a #1: '));
    for (const [name, contents] of Object.entries(files)) {
      if (contents === undefined) continue;
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contents);
    }
    return folder;
  };
}

export function node(args: string[], cwd: string, env = process.env) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, args, { cwd, env, maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** An OCI layout that says that it holds Node, and does not. */
export async function writeBase(
  folder: string,
  config: Settings = { Entrypoint: ['/nodejs/bin/node'] },
  architectures = ['amd64'],
) {
  const images = architectures.map(async (architecture) =>
    withLayers(
      { config: { os: 'linux', architecture, config, rootfs: { type: 'layers', diff_ids: [] } }, layers: [] },
      [await layerOf(new Map([['architecture', Buffer.from(architecture)]]))],
    ),
  );
  await writeFiles(folder, toLayout(await Promise.all(images)).files);
  return folder;
}

/** Opens a package with the system's tar, and lays the layers of its first image over each other in `root`. */
export function unpack(file: string, folder: string) {
  const untar = (archive: string, flags: string, cwd: string) =>
    execFileSync('tar', [flags, '-'], { cwd, input: readFileSync(archive) });
  untar(file, '-xf', folder);
  const pathOf = ({ digest }: { digest: string }) => join(folder, 'blobs', digest.replace(':', '/'));
  const read = (descriptor: { digest: string }) => JSON.parse(readFileSync(pathOf(descriptor), 'utf8'));
  const [top] = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8')).manifests;
  const images = (read(top).manifests ?? [top]).map((entry) => ({
    platform: entry.platform,
    layers: read(entry).layers,
    config: read(read(entry).config),
  }));
  const root = join(folder, 'root');
  mkdirSync(root);
  for (const layer of images[0].layers) untar(pathOf(layer), '-xzf', root);
  return { digest: top.digest, images, root };
}
