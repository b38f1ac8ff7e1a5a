import { randomUUID } from 'node:crypto';
import { ignoreNotFound } from '../../kube/errors.js';
import type { ResourceType } from '../../kube/objects.js';
import type { KubeApi } from '../cluster.js';
import { annotation, type ManagedResource } from '../resource.js';
import { RECONCILE_REQUESTED, RESOURCE_ID } from '../wire.js';

/**
 * Asks for a reconcile of each object that stands for one of these resources, as a user would. Any change to an object
 * rules out a glance, even where a reconcile is under way, so its connection details are read anew.
 */
export async function reobserve(
  kube: KubeApi,
  kinds: Iterable<{
    readonly kind: { readonly type: ResourceType };
    readonly cache: { values(): Iterable<ManagedResource> };
  }>,
  resourceIds: readonly string[],
): Promise<void> {
  const ids = new Set(resourceIds.map((id) => id.toLowerCase()));
  const patch = { metadata: { annotations: { [RECONCILE_REQUESTED]: randomUUID() } } };
  for (const { kind, cache } of kinds) {
    const concerned = [...cache.values()].filter((each) => ids.has(annotation(each, RESOURCE_ID)?.toLowerCase() ?? ''));
    for (const { metadata } of concerned) await kube.patch(kind.type, metadata, patch).catch(ignoreNotFound);
  }
}
