/**
 * Objects that are applied together wait for each other as a matter of course, and a short wait is not worth a write to
 * status. An object with no conditions is not Ready to any reader, so the silence misleads nobody.
 */
import type { ReconcileContext } from './context.js';

const SHORT_SECONDS = 3;
const NEW_SECONDS = 60;

/** For how long a new object may wait for another before it says so, if at all. */
export function quietWait(context: ReconcileContext, now: number): number | undefined {
  if (context.isFirstReconcile) return SHORT_SECONDS;
  return isNewInBacklog(context, now) ? Math.max(ageOf(context, now) / 2, SHORT_SECONDS) : undefined;
}

/** Whether the report that a create has begun may be left to the look that follows in `seconds`. */
export function isQuietCreate(context: ReconcileContext, seconds: number | undefined, now: number): boolean {
  return seconds !== undefined && seconds <= SHORT_SECONDS && isNewInBacklog(context, now);
}

/** In a backlog, a report would only lengthen the wait that it tells of. */
function isNewInBacklog(context: ReconcileContext, now: number): boolean {
  return !context.resource.status?.conditions && ageOf(context, now) < NEW_SECONDS && !!context.hasBacklog?.();
}

function ageOf({ resource }: ReconcileContext, now: number): number {
  return (now - Date.parse(resource.metadata.creationTimestamp ?? '')) / 1000;
}
