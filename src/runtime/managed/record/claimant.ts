/** Tells the object that took charge of a resource from a copy of it that was restored into another cluster. */
import type { ManagedResource } from '../../resource.js';
import { latestStamp } from './create-stamps.js';

/** The UID of an object, and the ID of its cluster. */
export interface Claimant {
  readonly uid?: string | undefined;
  readonly cluster?: string | undefined;
}

interface Evidence {
  readonly claimant?: Claimant | undefined;
  readonly seal?: Seal | undefined;
}

/** Stands for a claimant of which nothing is known but that it is another. */
const UNKNOWN: Claimant = { uid: 'unknown', cluster: 'unknown' };

/** Between the provider's clock and the API server's. */
const CLOCK_SKEW_MS = 5000;

/**
 * The claimant, if `resource` is a copy of it. A restore within a cluster changes only the UID, and a new ownership key
 * only the cluster's ID.
 */
export function originalOf(
  resource: ManagedResource,
  record: Evidence,
  cluster: string | undefined,
): Claimant | undefined {
  const { uid, creationTimestamp = '' } = resource.metadata;
  const { claimant } = record;
  if (claimant) return claimant.uid !== uid && claimant.cluster !== cluster ? claimant : undefined;
  // Format 1 names no claimant. But no object makes a claim before it exists.
  const claimedAt = claimTimeOf(resource, record);
  return claimedAt !== undefined && Date.parse(creationTimestamp) > claimedAt + CLOCK_SKEW_MS ? UNKNOWN : undefined;
}

/** Whether a copy made now could be told from this object. */
export function identifiesClaimant(resource: ManagedResource, record: Evidence): boolean {
  return record.claimant !== undefined || claimTimeOf(resource, record) !== undefined;
}

/** A seal of time 0 says that the claim came with the object, so it counts as earlier than the object. */
function claimTimeOf(resource: ManagedResource, { seal }: Evidence): number | undefined {
  const stamp = latestStamp(resource);
  return seal ? Math.max(seal.at, stamp) : stamp || undefined;
}

/** The provider's word that it gave a resource to an object. Whoever edits the object can copy it, but not make one. */
export interface Seal {
  /** When the resource was given, in milliseconds since 1970. 0 for a claim that came with the object. */
  readonly at: number;
  readonly mac: string;
}
