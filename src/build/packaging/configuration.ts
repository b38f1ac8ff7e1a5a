import { posix } from 'node:path';
import { setAt } from '../../json/access.js';
import type { JsonObject } from '../../json/value.js';
import type { Built } from './build.js';
import type { Image } from './oci/image.js';
import type { Job } from './job.js';
import { ARMATURE } from './npm-package.js';
import { copy, REPOSITORY } from './oci/registry.js';
import { readMeta } from './sources.js';
import { packageLayers, toPackage } from './oci/xpkg.js';

/** An item of `spec.dependsOn`. */
export type Dependency = {
  readonly apiVersion: string;
  readonly kind: 'Function' | 'Provider';
  readonly package: string;
  readonly version: string;
};

/** Nothing runs it, and this is the platform that Crossplane asks a registry for. */
const EMPTY: Image = {
  config: { os: 'linux', architecture: 'amd64', rootfs: { type: 'layers', diff_ids: [] } },
  layers: [],
};

const LABEL_LENGTH = 63;
const VERSION = String.raw`v?\d+\.\d+\.\d+(-[\da-zA-Z-]+(\.[\da-zA-Z-]+)*)?`;
const PINNED = new RegExp(
  String.raw`^(?<source>${REPOSITORY})(:(?<tag>${VERSION})|(:\w[\w.-]*)?@(?<digest>sha256:[\da-f]{64}))$`,
);

/** `objectsFor` is given the name that the cluster's `Function` will have. */
export async function buildConfiguration(
  dependsOn: readonly Dependency[],
  objectsFor: (name: string) => JsonObject[],
): Promise<Built> {
  const { meta: own, name } = await readMeta(ARMATURE.root, 'Configuration', 'package/configuration.yaml');
  const meta = dependsOn.length > 0 ? setAt(own, ['spec', 'dependsOn'], dependsOn) : own;
  const installed = dependsOn.find(({ kind }) => kind === 'Function');
  const called = installed
    ? installedName(installed)
    : (await readMeta(ARMATURE.root, 'Function', 'package/function.yaml')).name;

  const layers = await packageLayers({ meta, objects: objectsFor(called), examples: [] });
  const summary = `calling the Function named ${called}`;
  return { name, images: [toPackage(EMPTY, layers)], summary, facts: { function: called } };
}

/** Crossplane finds a dependency by a semantic version or a digest, so `latest` would never resolve. */
export function dependencyOn(kind: Dependency['kind'], reference: string): Dependency {
  const { source, tag, digest } = PINNED.exec(reference)?.groups ?? {};
  // With an exact version, an upgrade of the provider would leave the configuration unhealthy.
  const version = digest ?? (tag && kind === 'Provider' ? `>=${tag}` : tag);
  if (source && version) return { apiVersion: 'pkg.crossplane.io/v1', kind, package: source, version };
  throw new Error(
    `cannot depend on ${JSON.stringify(reference)}: give a registry, a repository in lower case, and a version or a ` +
      `digest, such as example.azurecr.io/${kind.toLowerCase()}-armature:v1.0.0`,
  );
}

/**
 * Crossplane installs a dependency that is missing, but never changes the version of one that is there. So each version of
 * the function is copied to a repository of its own, beside the configuration's, and is to Crossplane another function.
 */
export async function inOwnRepository(dependency: Dependency, configuration: string, job: Job): Promise<Dependency> {
  const { package: source, version } = dependency;
  const isDigest = version.startsWith('sha256:');
  const tag = isDigest ? version.slice('sha256:'.length).slice(0, 12) : version;
  const repository = `${posix.basename(source)}-${tag.toLowerCase().replace(/[.-]+/g, '-').replace(/-$/, '')}`;
  const own = { ...dependency, package: `${posix.dirname(configuration)}/${repository}` };
  if (pathOf(own).length > LABEL_LENGTH) {
    throw new Error(
      `Crossplane would cut the version off the name of ${own.package}: ` +
        `push to a shorter path, so that this one has at most ${LABEL_LENGTH} characters after the registry`,
    );
  }
  job.progress(`Copying the function to ${own.package}:${tag}`);
  await copy(`${source}${isDigest ? '@' : ':'}${version}`, `${own.package}:${tag}`, job);
  return own;
}

/** Crossplane names a dependency that it installs after its repository, made into a DNS label. */
function installedName(dependency: Dependency): string {
  return pathOf(dependency).slice(0, LABEL_LENGTH).replaceAll('_', '').replace(/[./]/g, '-').replace(/-+$/, '');
}

function pathOf({ package: source }: Dependency): string {
  return source.slice(source.indexOf('/') + 1);
}
