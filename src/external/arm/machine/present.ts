/** The resource is there, and the object is not being deleted. */
import type { LiveResource } from '../../../azure/http/client.js';
import { provisioningPhase } from '../../../azure/http/operations.js';
import type { Difference } from '../../../azure/drift/compare.js';
import { assess, ignoring } from '../../../azure/drift/drift.js';
import { isMask } from '../../../azure/drift/writable.js';
import { formatPath, parsePath } from '../../../json/path.js';
import { member, type JsonObject } from '../../../json/value.js';
import { busyState, unusableState } from '../readiness.js';
import { viaDeployment } from '../spec.js';
import { relevantFailure } from './backoff.js';
import { isHandedOver } from './evidence/children.js';
import { createOnlyPaths, editedCreateOnly } from './evidence/create-only.js';
import { goesOn, refuse, type Decision, type Need, type Present, type SpecFacts } from './decision.js';
import { adopt, checkClaim, checkOwnerTag, checkParentTag, notOwned } from './ownership.js';
import { failureOf, knownOf, owns, idle, type AtRest, type State } from './state.js';
import { decideUpdate } from './writes/update.js';
import { verify } from './evidence/verify.js';
import { awaitBusy, awaitOthers } from './waits.js';

export function decidePresent(before: State, facts: SpecFacts, live: LiveResource, now: number): Decision | Need {
  const { verb, call, wanted } = facts;
  const owned = checkOwnership(checkClaim(before, facts, live.body), facts, live.body);
  if (!goesOn(owned)) return owned;

  // Azure would refuse a write now or fail it later, and the read does not yet show how things will be.
  const busy = busyState(wanted.type, live.body);
  const waiting = busy === undefined ? undefined : awaitBusy(owned, busy, now);
  if (waiting) return waiting;

  const verified = verify({ ...owned, busySince: busy ? owned.busySince : undefined }, facts, live.body, now);
  const known = knownOf(verified);
  const report = compare(known, facts, live.body);
  const isDue = report.reasons.length > 0;
  const compared = idle(verified, known, relevantFailure(failureOf(verified), report.reasons));
  if (busy !== undefined && !isDue && verb === 'observe') {
    const message = `Azure has said for over an hour that ${busy}. See the resource's activity log; if it is usable in that state, list the state under readiness with --overrides`;
    return refuse(compared, message, { unavailable: true });
  }

  const isDeploymentUnknown = viaDeployment(call) && compared.deployment === undefined;
  const state = isDue || isDeploymentUnknown || verb === 'update' ? awaitOthers(compared, facts, now) : compared;
  if (!goesOn(state)) return state;
  return verb === 'update' ? decideUpdate(state, facts, live, report.drift, now) : { next: state, report };
}

/** Gives the state to go on with if the object may only read, or owns the resource, or may take it. */
function checkOwnership(state: State, facts: SpecFacts, live: JsonObject): State | Decision | Need {
  const { verb, call } = facts;
  if (call.readOnly) return owns(state) ? state : idle(state, { phase: 'observing' }, undefined);
  if (verb === 'update' && !owns(state)) return notOwned(state, 'update');
  // Reading the parent on every poll would double the requests, so that waits for a write.
  const checksParent = verb === 'update' || !owns(state);
  const foreign = checkOwnerTag(state, facts, live) ?? (checksParent ? checkParentTag(state, facts, live) : undefined);
  return foreign ?? (owns(state) ? state : adopt(state, facts, live));
}

function compare(known: AtRest, facts: SpecFacts, observed: JsonObject): Present {
  const { call, wanted } = facts;
  const baseline = 'baseline' in known ? known.baseline : undefined;
  const { drift: all, explained, unmanaged } = assess({ ...wanted, observed, baseline });
  const drift = all.filter((difference) => !isHandedOver(wanted, difference, call.otherOwners));
  const unreadable = explained.filter(({ kind, observed: shown }) => kind === 'changed' && isMask(shown ?? ''));
  const unowned = unmanaged.filter((child) => !isHandedOver(wanted, child, call.otherOwners));
  return {
    is: 'present',
    ready: !unusableState(wanted.type, observed) && known.phase !== 'claimed',
    reasons: known.phase === 'observing' ? pathsIn(drift) : reasonsToWrite(known, facts, observed, drift),
    drift,
    accepted: pathsIn(explained),
    unverified: [
      ...new Set([...pathsIn(unreadable), ...(wanted.secretPaths ?? []), ...createOnlyPaths(wanted).map(formatPath)]),
    ],
    unmanaged: pathsIn(unowned),
  };
}

function reasonsToWrite(known: AtRest, facts: SpecFacts, observed: JsonObject, drift: readonly Difference[]): string[] {
  const { spec, secrets } = facts.wanted.inputs;
  const settled = known.phase === 'settled' ? known : undefined;
  const isIgnored = ignoring(facts.wanted);
  const rotated = Object.keys(secrets).filter(
    (path) => member(settled?.applied.secrets, path) !== secrets[path] && !isIgnored(parsePath(path)),
  );
  const paths = [...pathsIn(drift), ...rotated, ...editedCreateOnly(settled?.createOnly, facts)];
  if (paths.length > 0) return paths;
  if (provisioningPhase(observed) === 'failed') return ['properties.provisioningState'];
  // No read shows the reason: a write is to be repeated, or the edit was to something that Azure does not report.
  return settled?.applied.spec === spec ? [] : ['spec.forProvider'];
}

function pathsIn(differences: readonly Difference[]): string[] {
  return differences.map(({ path }) => formatPath(path));
}
