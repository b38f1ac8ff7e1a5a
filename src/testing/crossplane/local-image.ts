import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { writeFiles } from '../../build/packaging/files.js';
import { digestOf, GZIP_LAYER, type Image } from '../../build/packaging/oci/image.js';
import { toLayout } from '../../build/packaging/oci/layout.js';
import { run } from '../programs/index.js';
import { ARCHITECTURE } from './registry.js';

/** An image of one of this machine's programs and its libraries, for where no image can be pulled. */
export async function imageOf(program: string, name: string, scratch: string): Promise<Image> {
  const options = { env: process.env };
  const root = await mkdtemp(join(scratch, 'files-'));
  const copy = (from: string, to: string): Promise<void> => cp(from, join(root, to), { dereference: true });
  await copy(program, `bin/${name}`);
  // ldd fails on a program that needs no library.
  const libraries = await run('ldd', [program], options).catch(() => '');
  for (const [, arrow, path = ''] of libraries.matchAll(/(=> |\t)(\/.*) \(0x/g)) {
    // The loader is the one entry without an arrow, and is found by its full path.
    await copy(path, arrow === '\t' ? path : `libraries/${basename(path)}`);
  }
  const asRoot = ['--owner=0', '--group=0', '--mode=a+rX'];
  await run('tar', ['--create', ...asRoot, '-f', `${root}.tar`, '-C', root, '.'], options);
  const archive = await readFile(`${root}.tar`);
  await Promise.all([root, `${root}.tar`].map((path) => rm(path, { recursive: true })));

  // It goes no further than loopback, so it is not worth compressing.
  const bytes = await promisify(gzip)(archive, { level: 0 });
  return {
    config: {
      os: 'linux',
      architecture: ARCHITECTURE,
      config: { Entrypoint: [`/bin/${name}`], Env: ['LD_LIBRARY_PATH=/libraries'] },
      rootfs: { type: 'layers', diff_ids: [digestOf(archive)] },
    },
    layers: [{ mediaType: GZIP_LAYER, digest: digestOf(bytes), bytes }],
  };
}

/** Writes an OCI layout of this Node for `armature package --base`, and returns its path. */
export async function writeNodeBase(folder: string, architectures = [ARCHITECTURE]): Promise<string> {
  const { config, layers } = await imageOf(process.execPath, 'node', folder);
  const images = architectures.map((architecture) => ({ config: { ...config, architecture }, layers }));
  await writeFiles(join(folder, 'base'), toLayout(images).files);
  return join(folder, 'base');
}
