/** What a resource's state says: whether Azure is at work on it, and whether it can be used. */
import { isAmong } from '../../azure/catalog/conditions.js';
import type { Readiness } from '../../azure/catalog/overrides-format.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { provisioningPhase, provisioningState } from '../../azure/http/operations.js';
import { expand, getAt } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import { truncate } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';

const PROVISIONING_STATE = 'properties.provisioningState';
/** Provisioning states in which Azure is not at work, and the resource is of no use. */
const STOPPED = ['Disabled', 'Disconnected', 'Incomplete', 'Stopped', 'Suspended', 'Rejected', 'Expired'];
const DELETING = ['Deleting', 'Dropping', 'ScheduledForDelete'];

interface ShownState extends Readiness {
  readonly value: string | boolean;
  readonly words: string;
}

/** The state, in words for a message, in which Azure would refuse a write or fail it later. */
export function busyState(type: string, live: JsonObject): string | undefined {
  return statesOf(type, live).find(({ value, busy = [] }) => isAmong(value, busy))?.words;
}

/** Why the resource cannot be used, if it cannot. */
export function unusableState(type: string, live: JsonObject): string | undefined {
  const state = statesOf(type, live).find(({ value, usable }) => !isAmong(value, usable));
  return state && [state.words, state.advice].filter(Boolean).join('; ');
}

/** The state, in words for a message, that says that a delete is under way. */
export function deletingState(type: string, live: JsonObject): string | undefined {
  return statesOf(type, live).find(({ value, words }) => isAmong(value, DELETING) && !words.includes('['))?.words;
}

function statesOf(type: string, live: JsonObject): ShownState[] {
  const listed = [overridesFor(type).readiness ?? []].flat();
  // Where a type lists its own provisioning states, no other counts as unfinished.
  const rules = listed.some(({ path }) => path === PROVISIONING_STATE) ? listed : [...listed, generalRule(live)];
  return rules.flatMap((rule) =>
    expand(live, parsePath(rule.path)).flatMap((path) => {
      const value = getAt(live, path);
      const isShown = typeof value === 'boolean' || (typeof value === 'string' && value !== '');
      return isShown ? [{ ...rule, value, words: `${formatPath(path)} is ${truncate(String(value), 80)}` }] : [];
    }),
  );
}

/** Services invent provisioning states freely, so the rule is made for the one that is shown. */
function generalRule(live: JsonObject): Readiness {
  const [state, phase] = [provisioningState(live) ?? '', provisioningPhase(live)];
  const isBusy = phase === 'running' && !isAmong(state, STOPPED);
  return { path: PROVISIONING_STATE, usable: phase === 'succeeded' ? [state] : [], busy: isBusy ? [state] : [] };
}
