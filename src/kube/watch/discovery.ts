import type { KubeClient } from '../client.js';
import type { ResourceType } from '../objects.js';

/** The versions served of each resource, by `<plural>.<group>`, which is also the name of its CRD. */
export type ServedVersions = Map<string, readonly string[]>;

interface GroupDiscoveryList {
  readonly items?: readonly {
    readonly metadata: { readonly name: string };
    readonly versions?: readonly {
      readonly version: string;
      readonly resources?: readonly {
        readonly resource: string;
        readonly responseKind?: { readonly kind: string };
        readonly categories?: readonly string[];
      }[];
    }[];
  }[];
}

/** Aggregated discovery, on since Kubernetes 1.27, describes every group in one answer. */
const AGGREGATED = ['v2', 'v2beta1']
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .join(',');

/** Asks what the API server serves outside the core group. Any authenticated user may. */
export async function discover(client: KubeClient, signal: AbortSignal): Promise<ServedVersions> {
  const { items } = await client.getPath<GroupDiscoveryList>('/apis', AGGREGATED, { signal });
  if (!items) throw new Error('the API server has no aggregated discovery: allow list and watch on CRDs instead');

  const served: ServedVersions = new Map();
  for (const { metadata, versions = [] } of items) {
    for (const { version, resources = [] } of versions) {
      for (const { resource } of resources) {
        const name = `${resource}.${metadata.name}`;
        served.set(name, [...(served.get(name) ?? []), version]);
      }
    }
  }
  return served;
}

/** The kinds that `kubectl get <category>` lists, each at its preferred version. */
export async function discoverCategory(client: KubeClient, category: string): Promise<ResourceType[]> {
  const { items } = await client.getPath<GroupDiscoveryList>('/apis', AGGREGATED);
  if (!items) throw new Error('the API server has no aggregated discovery: use Kubernetes 1.27 or later');

  return items.flatMap(({ metadata, versions = [] }) => {
    const types = new Map<string, ResourceType>();
    for (const { version, resources = [] } of versions) {
      for (const { resource: plural, responseKind, categories } of resources) {
        if (types.has(plural) || !responseKind || !categories?.includes(category)) continue;
        types.set(plural, { apiVersion: `${metadata.name}/${version}`, kind: responseKind.kind, plural });
      }
    }
    return [...types.values()];
  });
}
