/** ARM says that the resource is not there, and the object is not being deleted. */
import { holdsData } from '../../../azure/catalog/facts.js';
import { overridesFor } from '../../../azure/catalog/overrides.js';
import { nextFailure } from './backoff.js';
import { decideCreate, reportVanished } from './writes/create.js';
import { goesOn, AT_ONCE_SECONDS, wait, type Decision, type Need, type SpecFacts } from './decision.js';
import { refuseCreate } from './hand-over.js';
import { failureOf, knownOf, idle, UNCLAIMED, type State } from './state.js';
import { awaitLag, awaitOthers, PATIENCE_MS } from './waits.js';

export function decideAbsent(before: State, facts: SpecFacts, now: number): Decision | Need {
  const { verb, call, wanted } = facts;
  // Believing a 404 so soon would send a second create.
  const lagging =
    verb === 'observe' ? (awaitLag(before, 'create', facts, now) ?? awaitLaggingUpdate(before, facts, now)) : undefined;
  if (lagging) return lagging;
  if (verb === 'update') return wait(before, 'the resource has just gone', 1);

  const absent = withoutResource(before, facts, now);
  const refusal = refuseCreate(absent, facts);
  if (refusal) return refusal;
  const { recreate, softDeleted = 'Fail' } = call.spec.arm ?? {};
  // An empty resource under the old name would hide the loss, and be in the way of a restore.
  const known = knownOf(absent);
  const hasVanished = known.phase === 'vanished' || (known.phase === 'claimed' && known.afterLoss === true);
  const isLoss = hasVanished && holdsData(wanted) && !recreate;
  if (isLoss && softDeleted === 'Fail' && !call.readOnly) return reportVanished(absent, facts);

  const state = awaitOthers(absent, facts, now);
  if (!goesOn(state)) return state;
  if (verb === 'create') return decideCreate(state, facts, isLoss, now);
  // "Absent" carries no status, so a Deployment that has just failed is shown first.
  const hasJustEnded = facts.shownDeployment !== undefined && facts.shownDeployment !== state.deployment;
  return hasJustEnded
    ? wait(state, 'the Deployment has ended', AT_ONCE_SECONDS)
    : { next: state, report: { is: 'absent' } };
}

/** A few types are gone for a while after an update too, and their overrides say for how long. */
function awaitLaggingUpdate(state: State, facts: SpecFacts, now: number): Decision | undefined {
  return overridesFor(facts.target.type).readLagSeconds ? awaitLag(state, 'update', facts, now) : undefined;
}

function withoutResource(busy: State, facts: SpecFacts, now: number): State {
  const state = { ...busy, busySince: undefined };
  const [known, failure] = [knownOf(state), failureOf(state)];
  switch (known.phase) {
    case 'settled':
    case 'adopted':
      return idle(state, { phase: 'vanished', instance: known.instance, reattached: known.reattached }, undefined);
    case 'deleted':
      return idle(state, { phase: 'vanished' }, undefined);
    case 'observing':
      return idle(state, UNCLAIMED, failure);
    case 'unclaimed':
      return idle(state, known.replaced ? { phase: 'vanished' } : known, failure);
    case 'vanished':
      return idle(state, known, failure);
    case 'claimed':
      if (state.phase === 'verifying' && state.write.verb === 'create' && state.outcome === 'done') {
        const message =
          'Azure reported that the resource was created, but does not show it. Check that this type can be read with GET';
        const unseen = nextFailure(state, { class: 'terminal', message }, facts, now);
        return idle(state, { ...known, mayLandSince: state.since }, unseen);
      }
      // A claim that outlived its create would take over whatever someone else makes under this name.
      if (now - (known.mayLandSince ?? -Infinity) < Math.max(facts.unansweredCreateMs, PATIENCE_MS)) {
        return idle(state, known, failure);
      }
      return idle(
        state,
        known.afterLoss ? { phase: 'vanished' } : { phase: 'unclaimed', failedCreate: known.failed },
        failure,
      );
  }
}
