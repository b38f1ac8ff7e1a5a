/** The object is being deleted. "Absent" means that nothing which is this object's to delete exists, or could come to exist. */
import type { LiveResource } from '../../../../azure/http/client.js';
import type { Progress } from '../../../../azure/http/operations.js';
import { schemaOf } from '../../../../azure/catalog/facts.js';
import { overridesFor } from '../../../../azure/catalog/overrides.js';
import { secretTextsIn } from '../../../../azure/drift/secrecy.js';
import type { JsonObject } from '../../../../json/value.js';
import { NO_DEPLOYMENT } from '../../deployments.js';
import { deletingState } from '../../readiness.js';
import { fail } from '../backoff.js';
import { deleteRequest, isLeftBehind, isReset, resetRequest } from '../../removal.js';
import { prepare } from './steps.js';
import { goesOn, PRESENT, refuse, wait, type Decision, type Facts, type Need, type Reporting } from '../decision.js';
import { intend } from '../follow.js';
import { refuseDelete } from '../hand-over.js';
import {
  asSeen,
  checkClaim,
  checkOwnerTag,
  checkParentTag,
  isLeftByFailedCreate,
  LEFT_BY_FAILED_CREATE,
} from '../ownership.js';
import { enter, failureOf, knownOf, withKnown, owns, idle, type State } from '../state.js';
import { awaitBusy, awaitLag, awaitLock } from '../waits.js';

/** How long an object is kept for the sake of its Deployment alone. */
const DEPLOYMENT_REMOVAL_MS = 2 * 60_000;

export function decideDeletion(state: State, facts: Facts, now: number): Decision | Need {
  const { target, resource } = facts;
  const known = knownOf(state);
  // An import can be completed and deleted between two reconciles. It counts only if the spec still names that resource.
  const isImport = known.phase === 'observing' && facts.namesTarget;
  const mayBeOurs = owns(state) || isImport || (known.phase === 'unclaimed' && known.failedCreate);
  if (!mayBeOurs) return { next: state, report: { is: 'absent' } };
  // Whatever has this ID by now is someone else's.
  if (known.phase === 'deleted') return release(state, facts, now);
  if (isLeftBehind(target)) return release(state, facts, now);

  if (resource === undefined) return { read: 'resource' };
  if (!resource)
    return awaitLag(state, 'create', facts, now) ?? awaitCreate(state, facts, now) ?? release(state, facts, now);
  const ours = isImport
    ? withKnown(state, { phase: 'adopted' })
    : isLeftByFailedCreate(known, resource.body)
      ? withKnown(state, LEFT_BY_FAILED_CREATE)
      : checkClaim(state, facts, resource.body);
  if (!owns(ours) || isReset(target, resource.body)) return release(ours, facts, now);
  const { body } = resource;
  const kept =
    refuseDelete(state, facts, body) ?? checkOwnerTag(state, facts, body) ?? checkParentTag(state, facts, body);
  return kept ?? remove(endWrites(ours, facts, body), facts, resource, now);
}

/** Whatever was being written to the resource no longer matters, unless it is its delete. */
function endWrites(state: State, facts: Facts, live: JsonObject): State {
  const known = asSeen(knownOf(state), facts, live);
  const isOver = state.phase === 'verifying' && state.write.verb !== 'delete';
  return isOver ? idle(state, known, failureOf(state)) : withKnown(state, known);
}

function remove(before: State, facts: Facts, live: LiveResource, now: number): Decision | Need {
  const { verb, target } = facts;
  const going =
    before.phase === 'backingOff' && before.failedDelete ? undefined : deletingState(target.type, live.body);
  const waiting = (going && awaitBusy(before, going, now)) || awaitLag(before, 'delete', facts, now);
  if (waiting) return waiting;

  const known = knownOf(before);
  const message =
    'Azure reported that the resource was deleted, but still shows it. If it only goes with its parent, remove Delete ' +
    'from spec.managementPolicies';
  const hasStayed = before.phase === 'verifying' && before.outcome === 'done';
  const state = hasStayed ? fail(before, known, before.write, { class: 'terminal', message }, facts, now) : before;
  const locked = awaitLock(state, facts);
  if (locked) return locked;
  if (verb === 'observe') return { next: state, report: PRESENT };

  if ('reattached' in known && known.reattached && !facts.isOwner) return { read: 'isOwner' };
  const { reset, requests } = overridesFor(target.type);
  if (!reset && !facts.isEmpty) return { read: 'isEmpty' };
  const prepared = prepare(state, { paths: ['delete'], before: requests?.delete?.before }, facts, live, now);
  if (!goesOn(prepared)) return prepared;
  const request = reset ? resetRequest(target, live) : deleteRequest(target, live);
  const secrets = secretTextsIn(request.body ?? {}, { schema: schemaOf(target) });
  return intend(prepared, known, { verb: 'delete' }, { is: 'send', request, secrets }, facts, now);
}

/** Letting the object go while a create may still land would leak the resource. */
function awaitCreate(state: State, { target, unansweredCreateMs }: Facts, now: number): Reporting | undefined {
  const known = knownOf(state);
  const until = ((known.phase === 'claimed' ? known.mayLandSince : undefined) ?? -Infinity) + unansweredCreateMs;
  if (now >= until) return undefined;
  return refuse(
    state,
    `Azure never said how the create of ${target.id} ended, so it may still appear. Deletion waits for it until ` +
      `${new Date(until).toISOString()}; to stop waiting, remove Delete from spec.managementPolicies`,
  );
}

/** The resource's Deployment goes too. That can fail after it was accepted, so it is asked for until nothing is left. */
function release(state: State, { verb, call }: Facts, now: number): Decision {
  if (verb === 'delete') return wait(state, 'the resource has just gone', 1);
  const since = state.phase === 'deleted' ? state.since : now;
  const isDone = (state.deployment ?? NO_DEPLOYMENT) === NO_DEPLOYMENT || now - since > DEPLOYMENT_REMOVAL_MS;
  if (isDone) return { next: state, report: { is: 'absent' } };
  if (call.frozen) return { next: state, report: PRESENT };
  const next = state.phase === 'deleted' ? state : enter({ ...state, reason: undefined }, { phase: 'deleted', since });
  return { next, action: { is: 'deleteDeployment' }, before: state };
}

/** Takes in Azure's answer to the removal of the Deployment. */
export function acknowledgeRemoval(next: State, { phase }: Progress, now: number): Reporting {
  if (phase !== 'running' || next.phase !== 'deleted') return { next, report: { is: 'absent' } };
  return wait(next, "waiting for Azure to delete the resource's Deployment", Math.max((now - next.since) / 1000, 2));
}
