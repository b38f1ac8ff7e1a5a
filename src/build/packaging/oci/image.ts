import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { tar, type Files } from '../files.js';

export interface Blob {
  readonly mediaType: string;
  readonly digest: string;
  readonly bytes: Buffer;
  readonly annotations?: Readonly<Record<string, string>>;
}

export interface Platform {
  readonly os: string;
  readonly architecture: string;
  readonly variant?: string;
}

/** How a container of the image runs. */
export interface Settings {
  readonly Entrypoint?: readonly string[] | null;
  readonly Cmd?: readonly string[] | null;
  readonly Env?: readonly string[] | null;
  readonly Labels?: Readonly<Record<string, string>> | null;
  readonly User?: string;
  readonly WorkingDir?: string;
}

/** The parts of an OCI image's configuration that matter here. A base's other fields are carried along. */
export interface Config extends Platform {
  readonly created?: string;
  readonly config?: Settings;
  readonly rootfs: { readonly type: 'layers'; readonly diff_ids: readonly string[] };
  readonly history?: readonly object[];
}

export interface Image {
  readonly config: Config;
  readonly layers: readonly Blob[];
}

export interface Layer extends Blob {
  /** The digest before compression. */
  readonly diffId: string;
}

export const GZIP_LAYER = 'application/vnd.oci.image.layer.v1.tar+gzip';
const EPOCH = '1970-01-01T00:00:00Z';
const GZIP_OS = { offset: 9, unknown: 255 };

export function digestOf(bytes: Buffer): string {
  return `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
}

export async function layerOf(files: Files): Promise<Layer> {
  const archive = await tar(files);
  const bytes = gzipSync(archive);
  // Otherwise the digest would depend on the system that built it.
  bytes[GZIP_OS.offset] = GZIP_OS.unknown;
  return { mediaType: GZIP_LAYER, digest: digestOf(bytes), bytes, diffId: digestOf(archive) };
}

export function withLayers({ config, layers }: Image, added: readonly Layer[]): Image {
  // Tools pair history with layers, so a base that keeps none must not be given a part of one.
  const history = config.history && [
    ...config.history,
    ...added.map(() => ({ created: EPOCH, created_by: 'armature package' })),
  ];
  const rootfs = { ...config.rootfs, diff_ids: [...config.rootfs.diff_ids, ...added.map(({ diffId }) => diffId)] };
  return { config: { ...config, created: EPOCH, rootfs, history }, layers: [...layers, ...added] };
}

/** Labels join the image's own. Any other setting replaces the image's. */
export function withSettings({ config, layers }: Image, settings: Settings): Image {
  const Labels = { ...config.config?.Labels, ...settings.Labels };
  return { config: { ...config, config: { ...config.config, ...settings, Labels } }, layers };
}
