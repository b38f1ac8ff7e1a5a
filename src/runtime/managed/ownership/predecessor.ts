/** An object can take the place of another provider's, which the annotation `replaces` names as `Kind.group/name`. */
import { entries, isList, isObject, member, type Json } from '../../../json/value.js';
import type { OwnerReference } from '../../../kube/objects.js';
import type { KubeApi } from '../../cluster.js';
import { annotation, groupKind, namespaceOf, type ManagedResource } from '../../resource.js';
import { SECRET, type DataObject } from '../../secrets.js';
import { COMPOSITE_LABEL, COMPOSITION_RESOURCE_NAME, REPLACES } from '../../wire.js';

export function isPredecessor(owner: OwnerReference, resource: ManagedResource): boolean {
  return annotation(resource, REPLACES) === `${groupKind(owner)}/${owner.name}`;
}

/**
 * Whether a Composition was rolled back to the predecessor, which then wants the resource as it is. Crossplane takes
 * its label off what a Composition has dropped, and leaves it on what goes with its composite.
 */
export function isHandedBack(resource: ManagedResource): boolean {
  const has = (name: string): boolean => annotation(resource, name) !== undefined;
  return has(REPLACES) && has(COMPOSITION_RESOURCE_NAME) && resource.metadata.labels?.[COMPOSITE_LABEL] === undefined;
}

/** A password that the predecessor generated would be deleted with it. Like one of ours, it now gets no owner. */
export async function keepInputSecrets(kube: KubeApi, resource: ManagedResource): Promise<void> {
  if (annotation(resource, REPLACES) === undefined) return;
  const { forProvider, valuesFrom, writeConnectionSecretToRef } = resource.spec;
  const names = new Set(secretsNamedIn({ forProvider, valuesFrom } as Json));
  names.delete(writeConnectionSecretToRef?.name ?? '');
  for (const name of names) {
    const address = { namespace: namespaceOf(resource), name };
    const { resourceVersion, ownerReferences: all = [] } =
      (await kube.get<DataObject>(SECRET, address))?.metadata ?? {};
    const ownerReferences = all.filter((owner) => !isPredecessor(owner, resource));
    if (ownerReferences.length < all.length)
      await kube.patch(SECRET, address, { metadata: { resourceVersion, ownerReferences } });
  }
}

function secretsNamedIn(value: Json): string[] {
  if (isList(value)) return value.flatMap(secretsNamedIn);
  return entries(isObject(value) ? value : {}).flatMap(([key, inner]) => {
    const name = member(inner, 'name');
    return /SecretRef$|^secretKeyRef$/.test(key) && typeof name === 'string' ? [name] : secretsNamedIn(inner);
  });
}
