import type { JsonObject } from '../../../json/value.js';
import { yamlDocument } from '../../../json/yaml.js';
import { layerOf, withLayers, withSettings, type Image, type Layer } from './image.js';

/** What Crossplane reads from a package of any type. */
export interface Contents {
  /** The one object in `meta.pkg.crossplane.io`. */
  readonly meta: JsonObject;
  readonly objects: readonly JsonObject[];
  readonly examples: readonly JsonObject[];
}

const ROLE = 'io.crossplane.xpkg';

export async function packageLayers({ meta, objects, examples }: Contents): Promise<Layer[]> {
  const base = await streamLayer('base', 'package.yaml', [meta, ...objects]);
  return examples.length > 0 ? [base, await streamLayer('upbound', '.up/examples.yaml', examples)] : [base];
}

/** A Docker archive has no annotations, so Crossplane's CLI looks for each layer's role in a label. */
export function toPackage(image: Image, layers: readonly Layer[]): Image {
  const labels = layers.map(({ digest, annotations }) => [`${ROLE}:${digest}`, annotations?.[ROLE] ?? ''] as const);
  return withSettings(withLayers(image, layers), { Labels: Object.fromEntries(labels) });
}

async function streamLayer(role: string, path: string, objects: readonly JsonObject[]): Promise<Layer> {
  const stream = objects.map(yamlDocument).join('');
  return { ...(await layerOf(new Map([[path, Buffer.from(stream)]]))), annotations: { [ROLE]: role } };
}
