import type { KubeClient } from '../client.js';
import { crdNameOf, type ResourceType } from '../objects.js';

/** The versions served of each resource, by `<plural>.<group>`, which is also the name of its CRD. */
export type ServedVersions = Map<string, readonly ResourceType[]>;

type Served = ResourceType & { readonly categories: readonly string[] };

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

/** What the API server serves outside the core group, each group's preferred version first. Any authenticated user may ask. */
async function servedTypes(
  client: Pick<KubeClient, 'getPath'>,
  remedy: string,
  signal?: AbortSignal,
): Promise<Served[]> {
  const { items } = await client.getPath<GroupDiscoveryList>('/apis', AGGREGATED, { signal });
  if (!items) throw new Error(`the API server has no aggregated discovery: ${remedy}`);
  return items.flatMap(({ metadata, versions = [] }) =>
    versions.flatMap(({ version, resources = [] }) =>
      resources.map(({ resource: plural, responseKind, categories = [] }) => {
        return { apiVersion: `${metadata.name}/${version}`, kind: responseKind?.kind ?? '', plural, categories };
      }),
    ),
  );
}

export async function discover(client: Pick<KubeClient, 'getPath'>, signal: AbortSignal): Promise<ServedVersions> {
  return Map.groupBy(await servedTypes(client, 'allow list and watch on CRDs instead', signal), crdNameOf);
}

/** The kinds that `kubectl get <category>` lists, each at its preferred version. */
export async function discoverCategory(client: KubeClient, category: string): Promise<ResourceType[]> {
  const all = await servedTypes(client, 'use Kubernetes 1.27 or later');
  const listed = all.filter(({ kind, categories }) => kind && categories.includes(category));
  return [...Map.groupBy(listed, crdNameOf).values()].flatMap((versions) => versions.slice(0, 1));
}
