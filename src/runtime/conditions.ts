import { timestamp } from './wire.js';

/** A condition before it is given a generation and a time. */
export interface NewCondition {
  readonly type: string;
  readonly status: 'True' | 'False' | 'Unknown';
  readonly reason: string;
  readonly message?: string;
}

export interface Condition extends NewCondition {
  readonly lastTransitionTime: string;
  readonly observedGeneration?: number;
}

export interface Conditioned {
  readonly status?: { readonly conditions?: readonly Condition[] };
}

export const AVAILABLE: NewCondition = { type: 'Ready', status: 'True', reason: 'Available' };
export const UNAVAILABLE: NewCondition = { type: 'Ready', status: 'False', reason: 'Unavailable' };
export const CREATING: NewCondition = { type: 'Ready', status: 'False', reason: 'Creating' };
export const UPDATING: NewCondition = { type: 'Ready', status: 'False', reason: 'Updating' };
export const DELETING: NewCondition = { type: 'Ready', status: 'False', reason: 'Deleting' };
export const UNOBSERVED: NewCondition = {
  type: 'Ready',
  status: 'Unknown',
  reason: 'Unobserved',
  message: 'the resource cannot be read until the references resolve; the Synced condition says which does not',
};
export const SUCCESS: NewCondition = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' };
export const SUSPENDED: NewCondition = { type: 'Synced', status: 'False', reason: 'ReconcilePaused' };

export function reconcileError(message: string): NewCondition {
  return { type: 'Synced', status: 'False', reason: 'ReconcileError', message };
}

export function reconcilePending(message: string): NewCondition {
  return { type: 'Synced', status: 'Unknown', reason: 'ReconcilePending', message };
}

export function reconcileFrozen(message: string): NewCondition {
  return { type: 'Synced', status: 'False', reason: 'ReconcileFrozen', message };
}

export function handedOver(message: string): NewCondition {
  return { type: 'Synced', status: 'False', reason: 'HandedOver', message };
}

export function updateRestricted(message: string): NewCondition {
  return { type: 'UpToDate', status: 'False', reason: 'UpdateRestricted', message };
}

export function conditionOf(object: Conditioned, type: string): Condition | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}

export function isTrue(object: Conditioned, type: string): boolean {
  return conditionOf(object, type)?.status === 'True';
}

/** Whether others may use the resource. An update does not take it away from them, even one that is refused. */
export function isUsable(object: Conditioned): boolean {
  return isTrue(object, 'Ready') || conditionOf(object, 'Ready')?.reason === UPDATING.reason;
}

/** Leaves a condition that says the same untouched, so that a quiet reconcile changes nothing. */
export function setConditions(
  conditions: readonly Condition[],
  changes: readonly NewCondition[],
  observedGeneration: number | undefined,
  now: number,
): readonly Condition[] {
  return changes.reduce<readonly Condition[]>((all, change) => {
    const next = { ...change, observedGeneration, lastTransitionTime: timestamp(now) };
    const last = all.find(({ type }) => type === change.type);
    if (!last) return [...all, next];
    const same = (['status', 'reason', 'message', 'observedGeneration'] as const).every(
      (key) => last[key] === next[key],
    );
    return same ? all : all.map((condition) => (condition === last ? next : condition));
  }, conditions);
}
