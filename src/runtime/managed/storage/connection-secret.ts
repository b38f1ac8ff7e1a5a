import { setTimeout as sleep } from 'node:timers/promises';
import type { ConnectionDetails } from '../../../external/client.js';
import { isConflict, messageOf } from '../../../kube/errors.js';
import type { KubeApi } from '../../cluster.js';
import { controlledBy, controllerOf, namespaceOf, type ManagedResource } from '../../resource.js';
import { SECRET, type DataObject } from '../../secrets.js';
import { CONNECTION_SECRET_TYPE } from '../../wire.js';
import { isPredecessor } from '../ownership/predecessor.js';

/** What a create reveals may never be shown again, so it must outlast a hiccup. */
const RETRY_DELAYS_MS = [10, 100, 500];

/**
 * Adds `details` to the object's connection Secret, if it asks for one. Keys are never removed or blanked, because some
 * are revealed only once. Garbage collection deletes the Secret along with the object.
 * Resolves to the Secret's `resourceVersion`.
 */
export async function publish(
  kube: KubeApi,
  resource: ManagedResource,
  details: ConnectionDetails = {},
): Promise<string | undefined> {
  const name = resource.spec.writeConnectionSecretToRef?.name;
  if (name === undefined) return undefined;
  for (let attempt = 0; ; attempt++) {
    try {
      return (await write(kube, resource, name, details)).metadata.resourceVersion;
    } catch (cause) {
      const delay = cause instanceof ForeignSecret ? undefined : RETRY_DELAYS_MS[attempt];
      if (delay !== undefined) await sleep(delay);
      else if (isConflict(cause)) throw cause;
      else throw new Error(`cannot create or update connection secret: ${messageOf(cause)}`, { cause });
    }
  }
}

/** Whether the connection Secret, if there is to be one, is still at the version that `publish` left. */
export async function isAsPublished(
  kube: KubeApi,
  resource: ManagedResource,
  version: string | undefined,
): Promise<boolean> {
  const name = resource.spec.writeConnectionSecretToRef?.name;
  if (name === undefined) return true;
  const secret = await kube.get<DataObject>(SECRET, { namespace: namespaceOf(resource), name }).catch(() => undefined);
  return secret !== undefined && secret.metadata.resourceVersion === version;
}

class ForeignSecret extends Error {}

const ANOTHER_NAME = 'choose another name in spec.writeConnectionSecretToRef';

async function write(
  kube: KubeApi,
  owner: ManagedResource,
  name: string,
  details: ConnectionDetails,
): Promise<DataObject> {
  const [{ uid }, namespace] = [owner.metadata, namespaceOf(owner)];
  const secret = await kube.get<DataObject>(SECRET, { namespace, name });
  const stored = new Map(Object.entries(secret?.data ?? {}));
  const changed = Object.entries(details)
    .map(([key, value]) => [key, Buffer.from(value).toString('base64')] as const)
    .filter(([key, value]) => (value === '' ? !stored.has(key) : value !== stored.get(key)));
  const data = Object.fromEntries(changed);

  if (!secret) {
    const metadata = { namespace, name, ownerReferences: [controlledBy(owner)] };
    return kube.create(SECRET, { apiVersion: 'v1', kind: 'Secret', metadata, type: CONNECTION_SECRET_TYPE, data });
  }
  const controller = controllerOf(secret);
  const { resourceVersion, ownerReferences: owners = [] } = secret.metadata;
  if (controller && controller.uid !== uid && isPredecessor(controller, owner)) {
    // The Secret stays the predecessor's to write. With a second owner it outlives that object, and is then taken over.
    if (owners.some((other) => other.uid === uid)) return secret;
    const ownerReferences = [...owners, { ...controlledBy(owner), controller: false }];
    return kube.patch(SECRET, { namespace, name }, { metadata: { resourceVersion, ownerReferences } });
  }
  if (controller && controller.uid !== uid) {
    throw new ForeignSecret(
      `existing secret is not controlled by UID "${uid}", but by ${controller.kind} ${controller.name}; ${ANOTHER_NAME}`,
    );
  }
  if (!controller && secret.type !== CONNECTION_SECRET_TYPE) {
    throw new ForeignSecret(
      `refusing to modify uncontrolled secret of type "${secret.type}"; ${ANOTHER_NAME}, or delete Secret ${namespace}/${name} if nothing needs it`,
    );
  }
  if (controller && changed.length === 0) return secret;

  const ownerReferences = [...owners.filter((other) => other.uid !== uid), controlledBy(owner)];
  return kube.patch(SECRET, { namespace, name }, { metadata: { resourceVersion, ownerReferences }, data });
}
