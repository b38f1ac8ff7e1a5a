import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { hasStatus, isConflict, isNotFound, messageOf } from '../../../kube/errors.js';
import { keyOf, type KubeObject, type ObjectName, type ResourceType } from '../../../kube/objects.js';
import { sleep } from '../../../time.js';
import type { KubeApi } from '../../cluster.js';
import { SECRET, type DataObject } from '../../secrets.js';

const REVIEW: ResourceType = {
  apiVersion: 'authentication.k8s.io/v1',
  kind: 'SelfSubjectReview',
  plural: 'selfsubjectreviews',
};

interface Review extends KubeObject {
  readonly status?: { readonly userInfo?: { readonly username?: string } };
}

const DEFAULT_NAMESPACE = 'crossplane-system';
const RETRY_MS = 2000;

export interface OwnershipKey {
  /** Its Secret, in the provider's namespace. */
  readonly secret: ObjectName;
  /** Signs the seals. */
  readonly key: Buffer;
  /** The UID of the Secret, which a restore does not carry over. */
  readonly clusterId: string | undefined;
}

/**
 * Makes the key on the first start. Gives nothing where the cluster refuses that: ownership must work without seals
 * anyway, after a restore. A refusal is final, so call this only once the provider's role is bound.
 */
export async function loadOwnershipKey(
  kube: KubeApi,
  provider: string,
  log: Logger,
  signal: AbortSignal,
): Promise<OwnershipKey | undefined> {
  while (!signal.aborted) {
    try {
      return await readOrCreate(kube, { namespace: await ownNamespace(kube), name: `${provider}-ownership-key` });
    } catch (error) {
      const details = { error: messageOf(error) };
      if (error instanceof NoKey || isRefusal(error)) {
        log.warn(
          details,
          'Cannot keep an ownership key, so forged claims and restored copies cannot be told; mend this and restart',
        );
        return undefined;
      }
      if (!isConflict(error)) log.warn(details, 'Cannot read the ownership key; retrying');
      await sleep(RETRY_MS, signal);
    }
  }
  return undefined;
}

class NoKey extends Error {}

async function readOrCreate(kube: KubeApi, metadata: ObjectName): Promise<OwnershipKey> {
  const data = { key: randomBytes(32).toString('base64') };
  const fresh: DataObject = { apiVersion: 'v1', kind: 'Secret', metadata, data };
  const secret = (await kube.get<DataObject>(SECRET, metadata)) ?? (await kube.create(SECRET, fresh));
  if (!secret.data?.key)
    throw new NoKey(`Secret ${keyOf(metadata)} has no key "key"; delete it, and a new one is made`);
  return { secret: metadata, key: Buffer.from(secret.data.key, 'base64'), clusterId: secret.metadata.uid };
}

/** That of its service account. Outside a pod it may have none. Any user may ask who they are. */
async function ownNamespace(kube: KubeApi): Promise<string> {
  const question: Review = { apiVersion: REVIEW.apiVersion, kind: REVIEW.kind, metadata: { name: '' } };
  const answer = await kube
    .create(REVIEW, question)
    .catch((error: unknown) => (isRefusal(error) ? undefined : Promise.reject(error)));
  return /^system:serviceaccount:([^:]+):/.exec(answer?.status?.userInfo?.username ?? '')?.[1] ?? DEFAULT_NAMESPACE;
}

function isRefusal(error: unknown): boolean {
  return isNotFound(error) || [400, 403, 422].some((status) => hasStatus(error, status));
}
