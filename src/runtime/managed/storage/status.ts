/** The status that follows from a reconcile, laid out for those who read it: `kubectl wait`, kstatus and Argo CD. */
import { fit } from '../../../json/size.js';
import {
  conditionOf,
  DELETING,
  reconcileError,
  setConditions,
  type Condition,
  type NewCondition,
} from '../../conditions.js';
import { AT_PROVIDER } from '../../limits.js';
import { isDeleting, type ManagedResource, type ManagedStatus } from '../../resource.js';

export interface StatusChange {
  readonly conditions: readonly NewCondition[];
  readonly fields: ManagedStatus;
  /** The Synced condition is the error of a create, an update or a delete. */
  readonly writeFailed?: boolean | undefined;
}

/** Argo CD stops at the first condition that decides, so Ready must not hide an error. */
const ORDER = ['Synced', 'Ready'];

/** `resource` is the object that the reconcile worked from. An edit made meanwhile has not been looked at yet. */
export function nextStatus(
  resource: ManagedResource,
  last: ManagedStatus | undefined,
  change: StatusChange,
  now: number,
): ManagedStatus {
  const failedWrite = failedWriteAfter(resource, change);
  const deleting = isDeleting(resource);
  const reported = change.conditions.filter(({ type }) => !deleting || type !== 'Ready');
  const changes = reported.map((condition) =>
    // Otherwise the error would go out of sight each time that another attempt is accepted.
    condition.type === 'Synced' && condition.status === 'Unknown' && failedWrite !== undefined
      ? reconcileError(`${failedWrite}; a new attempt is under way`)
      : condition,
  );
  if (deleting) changes.push(DELETING);

  // UpToDate is there only while it is False, and comes of the same observation as Ready.
  const isSet = (type: string): boolean => changes.some((condition) => condition.type === type);
  const kept = last?.conditions?.filter(({ type }) => type !== 'UpToDate' || isSet(type) || !isSet('Ready')) ?? [];
  const conditions = setConditions(kept, changes, resource.metadata.generation, now).toSorted(inOrder);
  // kstatus reads no condition's own generation, and takes an object with no Ready condition for done.
  const observedGeneration = conditions.find(({ type }) => type === 'Ready')?.observedGeneration ?? 0;
  return { ...withinLimits(last), ...change.fields, conditions, observedGeneration, failedWrite };
}

/** Users can write status too, and then it has met no limit. */
export function withinLimits(status: ManagedStatus | undefined): ManagedStatus | undefined {
  return status?.atProvider ? { ...status, atProvider: fit(status.atProvider, AT_PROVIDER) } : status;
}

function failedWriteAfter(resource: ManagedResource, { conditions, writeFailed }: StatusChange): string | undefined {
  const synced = conditions.find(({ type }) => type === 'Synced');
  if (writeFailed) return synced?.message;
  const isSameSpec = conditionOf(resource, 'Synced')?.observedGeneration === resource.metadata.generation;
  return isSameSpec && synced?.status !== 'True' ? resource.status?.failedWrite : undefined;
}

function inOrder(a: Condition, b: Condition): number {
  const rank = ({ type }: Condition): number => (ORDER.includes(type) ? ORDER.indexOf(type) : ORDER.length);
  return rank(a) - rank(b);
}
