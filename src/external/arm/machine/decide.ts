import { withoutOwnerTag } from '../owner-tag.js';
import { decideAbsent } from './absent.js';
import { backOff } from './backoff.js';
import { goesOn, type Decision, type Facts, type Need } from './decision.js';
import { decideDeletion } from './writes/delete.js';
import { follow } from './follow.js';
import { notOwned } from './ownership.js';
import { decidePresent } from './present.js';
import { knownOf, owns, type State } from './state.js';
import { awaitLock, withoutFutureTimes } from './waits.js';

/**
 * The next state, and either what to report or the one write to send. It is pure: where it lacks a fact it names the
 * read, and is asked again with the result.
 */
export function decide(stored: State, given: Facts, now: number): Decision | Need {
  const before = withoutFutureTimes(stored, now);
  if ((given.verb === 'update' || given.verb === 'delete') && !owns(before)) return notOwned(before, given.verb);
  const backingOff = given.verb === 'observe' ? undefined : backOff(before, given, now);
  if (backingOff) return backingOff;

  const state = follow(before, given, now);
  if (!goesOn(state)) return state;
  if (!given.wanted) return decideDeletion(state, given, now);

  // A resource that is only observed is not meant to have the tag, so it does not differ by lacking it.
  const isUntagged = state.untagged === given.wanted.inputs.spec || (given.call.readOnly && !owns(state));
  const desired = isUntagged ? withoutOwnerTag(given.wanted.desired) : given.wanted.desired;
  const facts = { ...given, wanted: { ...given.wanted, desired } };
  if (facts.resource === undefined) {
    // While it has to wait for a relative's write, a new object could do nothing with what a read would tell it.
    const isNew = knownOf(state).phase === 'unclaimed';
    return (isNew ? awaitLock(state, facts) : undefined) ?? { read: 'resource' };
  }
  return facts.resource ? decidePresent(state, facts, facts.resource, now) : decideAbsent(state, facts, now);
}
