/** Takes in a read of a resource at rest. */
import { provisioningPhase, provisioningState } from '../../../../azure/http/operations.js';
import { schemaOf } from '../../../../azure/catalog/facts.js';
import { hasEntry, toEntries, unexplained, wasHonoured, withoutLapsed } from '../../../../azure/drift/baseline.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { assess, equivalentsIn, pathsOf, unverifiableIn } from '../../../../azure/drift/drift.js';
import { isSecretAt } from '../../../../azure/drift/secrecy.js';
import { unite } from '../../../../azure/drift/shape.js';
import { formatPath } from '../../../../json/path.js';
import { listSome } from '../../../../json/text.js';
import { isObject, type Json, type JsonObject } from '../../../../json/value.js';
import type { Wanted } from '../../wanted.js';
import { describeChanges } from '../advice.js';
import { fail, nextFailure } from '../backoff.js';
import { createOnlyOf, isEarlierDigest, keepCreateOnly } from './create-only.js';
import type { SpecFacts } from '../decision.js';
import { recordMoving, type Moving } from './moved.js';
import { sortDifferences } from './sort.js';
import { withWayTried } from '../fallback.js';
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

export function verify(
  given: State,
  facts: SpecFacts,
  observed: JsonObject,
  moving: readonly Moving[],
  now: number,
): State {
  const known = knownOf(given);
  if (known.phase === 'observing') return given;
  const state = { ...given, apiVersion: given.apiVersion ?? facts.wanted.apiVersion };
  if (known.phase !== 'claimed' && known.phase !== 'settled') {
    const reattached = known.phase === 'adopted' ? known.reattached : undefined;
    return idle(
      state,
      { ...firstComparison(facts, observed), reattached, moving: recordMoving(moving, []) },
      undefined,
    );
  }

  const ended = state.phase === 'verifying' && state.write.verb !== 'delete' ? state : undefined;
  // A resource that is there after a create of which nothing more was heard is that create's outcome.
  const landed: Write | undefined = known.phase === 'claimed' && !known.failed ? { verb: 'create' } : undefined;
  const write = ended?.write ?? landed;
  const seen = known.phase === 'claimed' ? asSeen(known, facts, observed) : known;
  if (!write)
    return idle(state, seen.phase === 'settled' ? refreshed(seen, facts, observed, moving) : seen, failureOf(state));

  if (provisioningPhase(observed) === 'failed') {
    const message = `provisioning ended as ${provisioningState(observed)}; the resource's activity log in Azure says why`;
    return fail(state, seen, write, { class: 'terminal', message }, facts, now);
  }
  // An update whose end nobody saw may have failed with no trace in the resource, so it is sent once more.
  if (ended?.outcome === 'lost' && write.verb === 'update' && !seen.repeats) {
    return idle(state, { ...seen, repeats: true }, failureOf(state));
  }
  return settle(state, seen, write, facts, observed, moving, now);
}

/** The differences in Azure's answer to a PUT, if that is the resource. */
export function differencesIn(answer: Json | undefined, wanted: Wanted): Entries | undefined {
  if (!isObject(answer) || (answer.id ?? answer.name) === undefined) return undefined;
  return toEntries(assess({ ...wanted, observed: answer }).drift);
}

/**
 * On adoption each difference is written, unless no read could show the write either. Secret inputs count as not yet
 * sent, and so does a secret in the spec itself if it may be published as the one that works.
 */
function firstComparison(facts: SpecFacts, observed: JsonObject): Settled {
  const { call, wanted } = facts;
  const paths = pathsOf(wanted);
  const { drift } = assess({ ...wanted, observed, baseline: { paths, differences: {} } });
  const isUnverifiable = unverifiableIn({ ...wanted, observed });
  const isTrusted = (difference: Difference): boolean =>
    isUnverifiable(difference) &&
    !(call.wantsConnectionDetails && isSecretAt(difference.desired ?? null, difference.path, schemaOf(wanted)));
  const differences = { ...unexplained(drift.map(({ path }) => path)), ...toEntries(drift.filter(isTrusted)) };
  return {
    phase: 'settled',
    applied: { spec: wanted.inputs.spec, secrets: {} },
    baseline: { paths, differences },
    equivalents: recordEquivalents(wanted, observed),
    createOnly: createOnlyOf(facts),
    instance: instanceOf(facts, observed),
  };
}

function refreshed(known: Settled, facts: SpecFacts, observed: JsonObject, moving: readonly Moving[]): Settled {
  const { wanted } = facts;
  const createOnly = keepCreateOnly(known.createOnly, facts);
  // An edit may yet be refused and undone, and then the baseline is needed as it was.
  if (known.applied.spec !== wanted.inputs.spec) {
    if (!isEarlierDigest(known.applied.spec, wanted)) return { ...known, createOnly };
    return refreshed({ ...known, applied: { ...known.applied, spec: wanted.inputs.spec } }, facts, observed, moving);
  }
  // Format 1 did not say which access policies are the spec's, and that can be told only while the spec is unchanged.
  const complete = { ...known.baseline, paths: unite(known.baseline.paths, pathsOf(wanted)) };
  const { drift, explained } = assess({ ...wanted, observed, baseline: complete });
  const baseline = withoutLapsed(complete, [...drift, ...explained]);
  // Azure has come to agree, so what was in doubt was someone's edit, and must not count as proof later.
  const unconfirmed = drift.length > 0 ? known.unconfirmed : undefined;
  return {
    ...known,
    createOnly,
    baseline,
    unconfirmed,
    moving: recordMoving(
      moving,
      drift.map(({ path }) => path),
    ),
  };
}

function settle(
  state: State,
  known: Claimed | Settled,
  write: Write,
  facts: SpecFacts,
  observed: JsonObject,
  moving: readonly Moving[],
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
    moving: known.phase === 'settled' ? known.moving : undefined,
  };
  // The spec has moved on, so this read cannot be held against it. Another write follows.
  if (settled.applied.spec !== wanted.inputs.spec) return idle(state, settled, undefined);

  const { paths, accepted, ignored, unproven, unsent, deferred, untaken } = sortDifferences(
    known,
    write,
    wanted,
    observed,
  );
  const waiting = [...deferred, ...untaken];
  const inDoubt = [...unproven, ...unsent, ...waiting.filter((difference) => !wasHonoured(known.baseline, difference))];
  const differences = { ...toEntries(accepted), ...unexplained(inDoubt.map(({ path }) => path)) };
  const writes = (known.unconfirmed?.writes ?? 0) + 1;
  const seenOnce = [...unproven, ...untaken.filter((difference) => !hasEntry(write.repairs, difference))];
  const unconfirmed = seenOnce.length + unsent.length > 0 ? { writes, differences: toEntries(seenOnce) } : undefined;
  const pending = [...ignored, ...waiting].map(({ path }) => path);
  const next = {
    ...settled,
    baseline: { paths, differences },
    equivalents: recordEquivalents(wanted, observed),
    unconfirmed,
    moving: recordMoving(moving, pending),
  };
  if (untaken.length > 0) return idle(withWayTried(state, write), next, undefined);

  const unsteady = writes >= MOST_WRITES ? [...unproven, ...unsent] : [];
  const stuck = [...ignored, ...unsteady].map(({ path }) => formatPath(path));
  if (stuck.length === 0) return idle(unproven.length > 0 ? state : { ...state, tried: undefined }, next, undefined);
  const message =
    ignored.length > 0
      ? `Azure accepted the update but did not change ${describeChanges(wanted, ignored)}. ` +
        "Use Azure's value in the spec, or list the path in spec.arm.ignoreChanges"
      : `${listSome(stuck)} had another value in Azure after each of ${writes} writes. If Azure or another tool sets ` +
        'it, list the path in spec.arm.ignoreChanges';
  const failure = {
    ...nextFailure(state, { class: 'ignored', message }, facts, now),
    ignored: [...stuck, ...deferred.map(({ path }) => formatPath(path))],
  };
  return idle(state.tried ? withWayTried(state, write) : state, next, failure);
}

function recordEquivalents(wanted: Wanted, observed: JsonObject): Entries | undefined {
  const found = equivalentsIn({ ...wanted, observed });
  return found.length > 0 ? toEntries(found) : undefined;
}

/** A secret that is still in the spec, but that the write left out, stays as Azure was given it before. */
function appliedBy(write: Write, known: Claimed | Settled, { inputs }: Wanted): Settled['applied'] {
  const sent = known.phase === 'claimed' && write.verb === 'create' ? known.inputs : write.inputs;
  const earlier = Object.entries(secretsSent(known));
  const kept = earlier.filter(([path]) => Object.hasOwn(inputs.secrets, path));
  return { spec: sent?.spec, secrets: { ...Object.fromEntries(kept), ...sent?.secrets } };
}
