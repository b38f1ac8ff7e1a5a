/** What a resource's state says: whether Azure is at work on it, and whether it can be used. */
import { provisioningPhase, provisioningState } from '../../azure/http/operations.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import { truncate } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';

const PROVISIONING_STATE = 'properties.provisioningState';

/** The state, in words for a message, in which Azure would refuse a write or fail it later. */
export function busyState(type: string, live: JsonObject): string | undefined {
  const { path, busy } = overridesFor(type).readiness ?? {};
  if (path && isAmong(stateAt(path, live), busy)) return describe(path, live);
  // Where a type lists its own provisioning states, no other counts as unfinished.
  const isRunning = path !== PROVISIONING_STATE && provisioningPhase(live) === 'running';
  return isRunning ? describe(PROVISIONING_STATE, live) : undefined;
}

export function isUsable(type: string, live: JsonObject): boolean {
  const { path, usable } = overridesFor(type).readiness ?? {};
  const state = path && stateAt(path, live);
  return (!state || isAmong(state, usable)) && (path === PROVISIONING_STATE || provisioningPhase(live) === 'succeeded');
}

/** The state, in words for a message, that says that a delete is under way. */
export function deletingState(type: string, live: JsonObject): string | undefined {
  const path = (provisioningState(live) ? undefined : overridesFor(type).readiness?.path) ?? PROVISIONING_STATE;
  return isAmong(stateAt(path, live), ['Deleting', 'Dropping', 'ScheduledForDelete'])
    ? describe(path, live)
    : undefined;
}

function stateAt(path: string, live: JsonObject): string | undefined {
  const state = getAt(live, parsePath(path));
  return typeof state === 'string' && state !== '' ? state : undefined;
}

function describe(path: string, live: JsonObject): string {
  return `${path} is ${truncate(stateAt(path, live) ?? '', 80)}`;
}

function isAmong(state: string | undefined, states: readonly string[] = []): boolean {
  return states.some((each) => each.toLowerCase() === state?.toLowerCase());
}
