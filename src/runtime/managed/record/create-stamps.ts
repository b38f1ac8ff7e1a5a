/** The three annotations by which a later reconcile can tell that a create began and nobody saw it end. */
import type { KubeObject } from '../../../kube/objects.js';
import { annotation } from '../../resource.js';
import { CREATE_FAILED, CREATE_PENDING, CREATE_SUCCEEDED, timestamp } from '../../wire.js';

export const INCOMPLETE_CREATE = `cannot determine creation result - remove the ${CREATE_PENDING} annotation if it is safe to proceed`;

/** Each quick retry is stamped a second ahead. */
const MOST_AHEAD_MS = 10_000;

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

function timeOf(object: KubeObject, name: string): number {
  const text = annotation(object, name) ?? '';
  return (RFC_3339.test(text) && Date.parse(text)) || 0;
}

function lastOutcome(object: KubeObject): number {
  return Math.max(timeOf(object, CREATE_SUCCEEDED), timeOf(object, CREATE_FAILED));
}

export function isCreateIncomplete(object: KubeObject): boolean {
  return timeOf(object, CREATE_PENDING) > lastOutcome(object);
}

export function wasBegunSince(object: KubeObject, time: number): boolean {
  return timeOf(object, CREATE_PENDING) >= time;
}

/** 0 where there is none. */
export function latestStamp(object: KubeObject): number {
  return Math.max(timeOf(object, CREATE_PENDING), lastOutcome(object));
}

/** After the clock has stepped back, a grace period would last until it has caught up. This begins it anew. */
export function stampsSetBack(object: KubeObject, now: number): Record<string, string> {
  const ahead = latestStamp(object) - now;
  if (ahead <= MOST_AHEAD_MS) return {};
  const stamped = [CREATE_PENDING, CREATE_SUCCEEDED, CREATE_FAILED].filter((name) => timeOf(object, name) > 0);
  return Object.fromEntries(stamped.map((name) => [name, timestamp(timeOf(object, name) - ahead)]));
}

export function wasCreatedWithin(object: KubeObject, periodMs: number, now: number): boolean {
  return periodMs > 0 && now - timeOf(object, CREATE_SUCCEEDED) < periodMs;
}

/** Stamps have whole seconds and a tie reads as complete, so a quick retry is stamped a second ahead. */
export function pendingStamp(object: KubeObject, now: number): Record<string, string> {
  return { [CREATE_PENDING]: timestamp(Math.max(now, lastOutcome(object) + 1000)) };
}

export function outcomeStamp(object: KubeObject, succeeded: boolean, now: number): Record<string, string> {
  return { [succeeded ? CREATE_SUCCEEDED : CREATE_FAILED]: timestamp(Math.max(now, timeOf(object, CREATE_PENDING))) };
}
