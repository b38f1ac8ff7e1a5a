import { sameJson } from '../../json/value.js';
import { conditionOf, isTrue } from '../conditions.js';
import { annotation, hasFinalizer, isDeleting, type ManagedResource } from '../resource.js';
import {
  CREATE_FAILED,
  CREATE_PENDING,
  CREATE_SUCCEEDED,
  EXTERNAL_NAME,
  RECONCILE_REQUESTED,
  RESOURCE_ID,
  STATE,
} from '../wire.js';

const BOOKKEEPING = new Set([CREATE_PENDING, CREATE_SUCCEEDED, CREATE_FAILED, RESOURCE_ID, STATE]);

/** Whether the object, as it stands, has been found Ready and Synced, so that nobody is waiting for the provider. */
export function isSettled(resource: ManagedResource): boolean {
  const { status, observedGeneration } = conditionOf(resource, 'Synced') ?? {};
  const request = annotation(resource, RECONCILE_REQUESTED);
  const isCurrent =
    observedGeneration === resource.metadata.generation &&
    (request === undefined || request === resource.status?.lastHandledReconcileAt);
  return status === 'True' && isCurrent && isTrue(resource, 'Ready') && !isDeleting(resource);
}

/** Whether a change calls for a reconcile. The reconciler's own writes must not, or they would undo every backoff. */
export function needsReconcile(next: ManagedResource, previous: ManagedResource): boolean {
  const [now, before] = [next.metadata, previous.metadata];
  if (now.generation !== before.generation || !sameJson(now.labels, before.labels)) return true;
  if (isDeleting(next) ? !sameJson(now.finalizers, before.finalizers) : hasFinalizer(previous) && !hasFinalizer(next)) {
    return true;
  }
  return Object.keys({ ...before.annotations, ...now.annotations }).some((name) => {
    const [value, last] = [annotation(next, name), annotation(previous, name)];
    if (BOOKKEEPING.has(name)) return value === undefined && last !== undefined;
    const defaulted = name === EXTERNAL_NAME && last === undefined && value === now.name;
    return value !== last && !defaulted;
  });
}
