import { provisioningPhase, provisioningState } from '../../arm/operations.js';
import { overridesFor } from '../../catalog/overrides.js';
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';

/** Azure is working on the resource, and would refuse a write or fail it later. */
export function isBusy(type: string, live: JsonObject): boolean {
  return provisioningPhase(live) === 'running' || isAmong(ownState(type, live), overridesFor(type).readiness?.busy);
}

export function isUsable(type: string, live: JsonObject): boolean {
  const state = ownState(type, live);
  const isUp = state === undefined || isAmong(state, overridesFor(type).readiness?.usable);
  return isUp && provisioningPhase(live) === 'succeeded';
}

export function isBeingDeleted(type: string, live: JsonObject): boolean {
  return isAmong(provisioningState(live) ?? ownState(type, live), ['Deleting', 'Dropping', 'ScheduledForDelete']);
}

/** What a type that has no `provisioningState` says in its place. */
function ownState(type: string, live: JsonObject): string | undefined {
  const { readiness } = overridesFor(type);
  const state = readiness && getAt(live, parsePath(readiness.path));
  return typeof state === 'string' && state !== '' ? state : undefined;
}

function isAmong(state: string | undefined, states: readonly string[] = []): boolean {
  return states.some((each) => each.toLowerCase() === state?.toLowerCase());
}
