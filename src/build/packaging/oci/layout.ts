import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Files } from '../files.js';
import { digestOf, GZIP_LAYER, type Blob, type Config, type Image, type Platform } from './image.js';

interface Descriptor extends Omit<Blob, 'bytes'> {
  readonly size: number;
  readonly platform?: Platform;
}
type Index = { readonly manifests: readonly Descriptor[] };
type Manifest = { readonly config: Descriptor; readonly layers: readonly Descriptor[] };

const INDEX = 'application/vnd.oci.image.index.v1+json';
const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const CONFIG = 'application/vnd.oci.image.config.v1+json';
const DOCKER_LAYER = 'application/vnd.docker.image.rootfs.diff.tar.gzip';

/**
 * The files of an OCI layout that holds one image, or an index of one for each architecture, and the digest of that.
 * As Docker's own archives are, it is a Docker archive too, since Crossplane's CLI reads only those. That format has
 * room for one image, which is the first.
 */
export function toLayout(images: readonly Image[]): { files: Files; digest: string } {
  const files = new Map<string, Buffer>();
  const json = (value: object): Buffer => Buffer.from(JSON.stringify(value));

  function add({ mediaType, digest, bytes, annotations }: Blob): Descriptor {
    files.set(pathOf(digest), bytes);
    return { mediaType, digest, size: bytes.length, annotations };
  }
  const addJson = (mediaType: string, bytes: Buffer): Descriptor => add({ mediaType, digest: digestOf(bytes), bytes });
  function addImage({ config, layers }: Image): Descriptor {
    const { os, architecture, variant } = config;
    const parts = { config: addJson(CONFIG, json(config)), layers: layers.map(add) };
    const manifest = addJson(MANIFEST, json({ schemaVersion: 2, mediaType: MANIFEST, ...parts }));
    return { ...manifest, platform: { os, architecture, variant } };
  }
  const indexOf = (manifests: Descriptor[]): Buffer => json({ schemaVersion: 2, mediaType: INDEX, manifests });

  const manifests = images.map(addImage);
  const [only, another] = manifests;
  const top = only && !another ? only : addJson(INDEX, indexOf(manifests));
  const forDocker = images.slice(0, 1).map(({ config, layers }) => ({
    Config: pathOf(digestOf(json(config))),
    RepoTags: [],
    Layers: layers.map(({ digest }) => pathOf(digest)),
  }));
  files.set('oci-layout', json({ imageLayoutVersion: '1.0.0' }));
  files.set('index.json', indexOf([top]));
  files.set('manifest.json', json(forDocker));
  return { files, digest: top.digest };
}

/** The one image for Linux on this architecture in an OCI layout, with every blob checked against its digest. */
export async function readLayout(folder: string, architecture: string): Promise<Image> {
  async function read({ digest }: Descriptor): Promise<Buffer> {
    if (!/^sha256:[\da-f]{64}$/.test(digest)) throw new Error(`${JSON.stringify(digest)} is not a SHA-256 digest`);
    const bytes = await readFile(join(folder, pathOf(digest)));
    if (digestOf(bytes) !== digest) throw new Error(`${pathOf(digest)} is damaged`);
    return bytes;
  }
  const fits = (platform: Platform): boolean => platform.os === 'linux' && platform.architecture === architecture;

  // By digest, since one image may be listed under several tags.
  const found = new Map<string, Manifest & { readonly parsed: Config }>();
  async function search({ manifests }: Index): Promise<void> {
    for (const entry of manifests.filter(({ platform }) => !platform || fits(platform))) {
      const document = JSON.parse(String(await read(entry))) as Index | Manifest;
      if ('manifests' in document) await search(document);
      else {
        const parsed = JSON.parse(String(await read(document.config))) as Config;
        if (fits(parsed)) found.set(entry.digest, { ...document, parsed });
      }
    }
  }
  await search(JSON.parse(await readFile(join(folder, 'index.json'), 'utf8')) as Index);

  const [only, another] = found.values();
  if (!only || another) throw new Error(`it has ${found.size || 'no'} images for linux/${architecture}`);
  const layers = only.layers.map(async (layer) => ({
    mediaType: layer.mediaType === DOCKER_LAYER ? GZIP_LAYER : layer.mediaType,
    digest: layer.digest,
    bytes: await read(layer),
  }));
  return { config: only.parsed, layers: await Promise.all(layers) };
}

function pathOf(digest: string): string {
  return `blobs/${digest.replace(':', '/')}`;
}
