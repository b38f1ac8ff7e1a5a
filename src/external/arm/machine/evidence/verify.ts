/**
 * Takes in a read of a resource at rest. A difference after a write is Azure's own only on proof: the write's own answer
 * had it, or it is the same after two writes in a row, or nobody can read or edit the field. Any other may be someone's edit.
 */
import { provisioningPhase, provisioningState } from '../../../../azure/http/operations.js';
import { isImmutable } from '../../../../azure/catalog/facts.js';
import { hasEntry, toEntries, unexplained, withoutLapsed } from '../../../../azure/drift/baseline.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { assess, pathsOf } from '../../../../azure/drift/drift.js';
import { isUnverifiable } from '../../../../azure/drift/unverifiable.js';
import { branch, unite, type Shape } from '../../../../azure/drift/shape.js';
import { keyIn } from '../../../../azure/drift/spelling.js';
import { formatPath, type Path } from '../../../../json/path.js';
import { listSome } from '../../../../json/text.js';
import { isObject, type Json, type JsonObject } from '../../../../json/value.js';
import type { Wanted } from '../../wanted.js';
import { describeChanges } from '../advice.js';
import { fail, nextFailure } from '../backoff.js';
import { createOnlyOf, isEarlierDigest, keepCreateOnly } from './create-only.js';
import type { SpecFacts } from '../decision.js';
import { hasStayed, mayBeDefault } from './ignored.js';
import { asSeen, instanceOf } from '../ownership.js';
import {
  failureOf,
  knownOf,
  idle,
  secretsSent,
  type Claimed,
  type Entries,
  type Settled,
  type State,
  type Write,
} from '../state.js';

/** A value that is new after each of this many writes will never be the same twice. */
const MOST_WRITES = 3;

export function verify(given: State, facts: SpecFacts, observed: JsonObject, now: number): State {
  const known = knownOf(given);
  if (known.phase === 'observing') return given;
  const state = { ...given, apiVersion: given.apiVersion ?? facts.wanted.apiVersion };
  if (known.phase !== 'claimed' && known.phase !== 'settled') {
    const reattached = known.phase === 'adopted' ? known.reattached : undefined;
    return idle(state, { ...firstComparison(facts, observed), reattached }, undefined);
  }

  const ended = state.phase === 'verifying' && state.write.verb !== 'delete' ? state : undefined;
  // A resource that is there after a create of which nothing more was heard is that create's outcome.
  const landed: Write | undefined = known.phase === 'claimed' && !known.failed ? { verb: 'create' } : undefined;
  const write = ended?.write ?? landed;
  const seen = known.phase === 'claimed' ? asSeen(known, facts, observed) : known;
  if (!write) return idle(state, seen.phase === 'settled' ? refreshed(seen, facts, observed) : seen, failureOf(state));

  if (provisioningPhase(observed) === 'failed') {
    const message = `provisioning ended as ${provisioningState(observed)}; the resource's activity log in Azure says why`;
    return fail(state, seen, write, { class: 'terminal', message }, facts, now);
  }
  // An update whose end nobody saw may have failed with no trace in the resource, so it is sent once more.
  if (ended?.outcome === 'lost' && write.verb === 'update' && !seen.repeats) {
    return idle(state, { ...seen, repeats: true }, failureOf(state));
  }
  return settle(state, seen, write, facts, observed, now);
}

/** The differences in Azure's answer to a PUT, if that is the resource. */
export function differencesIn(answer: Json | undefined, wanted: Wanted): Entries | undefined {
  if (!isObject(answer) || (answer.id ?? answer.name) === undefined) return undefined;
  return toEntries(assess({ ...wanted, observed: answer }).drift);
}

/** On adoption nothing is proven, so each difference is written. Secrets cannot be compared, so they count as not yet sent. */
function firstComparison(facts: SpecFacts, observed: JsonObject): Settled {
  const { wanted } = facts;
  const paths = pathsOf(wanted);
  const { drift } = assess({ ...wanted, observed, baseline: { paths, differences: {} } });
  return {
    phase: 'settled',
    applied: { spec: wanted.inputs.spec, secrets: {} },
    baseline: { paths, differences: unexplained(drift.map(({ path }) => path)) },
    createOnly: createOnlyOf(facts),
    instance: instanceOf(facts, observed),
  };
}

function refreshed(known: Settled, facts: SpecFacts, observed: JsonObject): Settled {
  const { wanted } = facts;
  const createOnly = keepCreateOnly(known.createOnly, facts);
  // An edit may yet be refused and undone, and then the baseline is needed as it was.
  if (known.applied.spec !== wanted.inputs.spec) {
    if (!isEarlierDigest(known.applied.spec, wanted)) return { ...known, createOnly };
    return refreshed({ ...known, applied: { ...known.applied, spec: wanted.inputs.spec } }, facts, observed);
  }
  // Format 1 did not say which access policies are the spec's, and that can be told only while the spec is unchanged.
  const complete = { ...known.baseline, paths: unite(known.baseline.paths, pathsOf(wanted)) };
  const { drift, explained } = assess({ ...wanted, observed, baseline: complete });
  const baseline = withoutLapsed(complete, [...drift, ...explained]);
  // Azure has come to agree, so what was in doubt was someone's edit, and must not count as proof later.
  return { ...known, createOnly, baseline, unconfirmed: drift.length > 0 ? known.unconfirmed : undefined };
}

function settle(
  state: State,
  known: Claimed | Settled,
  write: Write,
  facts: SpecFacts,
  observed: JsonObject,
  now: number,
): State {
  const { wanted } = facts;
  const settled: Settled = {
    phase: 'settled',
    applied: appliedBy(write, known, wanted),
    baseline: known.baseline,
    createOnly: keepCreateOnly(known.createOnly, facts),
    instance: instanceOf(facts, observed),
    reattached: known.phase === 'settled' ? known.reattached : undefined,
  };
  // The spec has moved on, so this read cannot be held against it. Another write follows.
  if (settled.applied.spec !== wanted.inputs.spec) return idle(state, settled, undefined);

  const { paths, accepted, ignored, unproven } = sortDifferences(known, write, wanted, observed);
  const differences = { ...toEntries(accepted), ...unexplained(unproven.map(({ path }) => path)) };
  const writes = (known.unconfirmed?.writes ?? 0) + 1;
  const unconfirmed = unproven.length > 0 ? { writes, differences: toEntries(unproven) } : undefined;
  const next = { ...settled, baseline: { paths, differences }, unconfirmed };

  const unsteady = writes >= MOST_WRITES ? unproven : [];
  const stuck = [...ignored, ...unsteady].map(({ path }) => formatPath(path));
  if (stuck.length === 0) return idle(state, next, undefined);
  const message =
    ignored.length > 0
      ? `Azure accepted the update but did not change ${describeChanges(wanted, ignored)}. ` +
        "Use Azure's value in the spec, or list the path in spec.arm.ignoreChanges"
      : `${listSome(stuck)} had another value in Azure after each of ${writes} writes. If Azure or another tool sets ` +
        'it, list the path in spec.arm.ignoreChanges';
  return idle(state, next, { ...nextFailure(state, { class: 'ignored', message }, facts, now), ignored: stuck });
}

function sortDifferences(
  { baseline, unconfirmed }: Claimed | Settled,
  write: Write,
  wanted: Wanted,
  observed: JsonObject,
): { paths: Shape } & Record<'accepted' | 'ignored' | 'unproven', Difference[]> {
  const bodies = { ...wanted, observed };
  const before = write.removals ? assess({ ...bodies, baseline: { ...baseline, differences: {} } }).drift : [];
  const stayed = before.filter((difference) => hasStayed(write.removals, difference));
  const { drift, explained } = assess({ ...bodies, baseline: { ...baseline, paths: pathsOf(wanted) } });

  const isProven = ({ desired, ...difference }: Difference): boolean =>
    [write.answer, unconfirmed?.differences].some((entries) => hasEntry(entries, { ...difference, desired })) ||
    (write.verb === 'create' && isImmutable(wanted.type, difference.path)) ||
    (desired !== undefined && isUnverifiable(bodies, { ...difference, desired }));
  const sort = (difference: Difference): 'accepted' | 'ignored' | 'unproven' => {
    if (hasStayed(write.removals, difference)) return mayBeDefault(wanted, difference) ? 'accepted' : 'ignored';
    return hasEntry(write.repairs, difference) ? 'ignored' : isProven(difference) ? 'accepted' : 'unproven';
  };
  const distinct = new Map([...drift, ...stayed].map((difference) => [formatPath(difference.path), difference]));
  const { accepted = [], ignored = [], unproven = [] } = Object.groupBy(distinct.values(), sort);
  // What stayed is no longer in the spec, so its path is kept in order that it goes on being noticed.
  const paths = stayed.reduce((united, { path }) => unite(towards(baseline.paths, path), united), pathsOf(wanted));
  return { paths, accepted: [...explained, ...accepted], ignored, unproven };
}

function towards(shape: Shape, [step, ...rest]: Path): Shape {
  if (step === undefined) return shape;
  const key = keyIn(shape, typeof step === 'object' ? step.value : String(step));
  return { [key]: towards(branch(shape, key) ?? 0, rest) };
}

/** A secret that is still in the spec, but that the write left out, stays as Azure was given it before. */
function appliedBy(write: Write, known: Claimed | Settled, { inputs }: Wanted): Settled['applied'] {
  const sent = known.phase === 'claimed' && write.verb === 'create' ? known.inputs : write.inputs;
  const earlier = Object.entries(secretsSent(known));
  const kept = earlier.filter(([path]) => Object.hasOwn(inputs.secrets, path));
  return { spec: sent?.spec, secrets: { ...Object.fromEntries(kept), ...sent?.secrets } };
}
