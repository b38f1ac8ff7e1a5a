import { provisioningPhase, provisioningState } from '../../arm/operations.js';
import { hasEntry, toEntries, unexplained, withoutLapsed, type Baseline } from '../../drift/baseline.js';
import type { Difference } from '../../drift/compare.js';
import { assess, ignoring, pathsOf } from '../../drift/drift.js';
import type { Shape } from '../../drift/shape.js';
import { formatPath, parsePath } from '../../json/path.js';
import { member, type JsonObject } from '../../json/value.js';
import { describeChanges } from './describe.js';
import { nextFailure, type Attempt } from './failures.js';
import { hasStayed, mayBeDefault, withPathsOf } from './removals.js';
import type { ArmState, Inputs, Write } from './state.js';
import type { Wanted } from './wanted.js';
import { fail, mayLandSince } from './writes.js';

/** A read of a resource at rest. */
export interface Reading extends Attempt {
  readonly wanted: Wanted;
  readonly observed: JsonObject;
  /** It follows closely on the write, so whatever differs is Azure's doing and not somebody's later edit. */
  readonly prompt: boolean;
}

/** Closes the last write, as far as this read can, and records what Azure made of it. */
export function settle(before: ArmState, reading: Reading): ArmState {
  const state = { ...before, watched: undefined, openCreateSince: undefined };
  const { write } = state;
  const { observed } = reading;
  if (!write || write.verb === 'delete' || write.verb === 'purge') return rest({ ...state, write: undefined }, reading);
  if (write.phase === 'failed') return state;
  if (write.verb === 'update' && (write.phase === 'unanswered' || (write.phase === 'lost' && !write.repeat))) {
    return state;
  }
  if (provisioningPhase(observed) === 'failed') {
    const message = `provisioning ended as ${provisioningState(observed)}; the resource's activity log in Azure says why`;
    return fail(state, { class: 'terminal', message }, reading);
  }
  return close(state, write, reading);
}

/** Takes in a 404 that is too late to be lag, and says whether the object still has a claim to what appears there. */
export function settleAbsent(before: ArmState, attempt: Attempt): { state: ArmState; keepsClaim: boolean } {
  const { write, failure } = before;
  const state = { ...before, watched: undefined, failure: failure?.ignored ? undefined : failure };
  if (write?.verb !== 'create') return { state, keepsClaim: true };
  if (write.phase !== 'done') return { state, keepsClaim: mayLandSince(state) !== undefined };

  const message =
    'Azure reported that the resource was created, but does not show it. Check that this type can be read with GET';
  const unseen = nextFailure(failure, { class: 'terminal', message }, attempt);
  return { state: { ...state, write: { ...write, phase: 'lost' }, failure: unseen }, keepsClaim: true };
}

function rest(state: ArmState, reading: Reading): ArmState {
  const { wanted, observed } = reading;
  const { apiVersion = wanted.apiVersion, applied, baseline } = state;
  if (!baseline) {
    // Adopted, or its state was lost. Secrets cannot be compared, so they count as not yet sent.
    const assumed = { spec: wanted.inputs.spec, secrets: {} };
    return { ...state, apiVersion, applied: applied ?? assumed, baseline: unconfirmedBaseline(state, reading) };
  }
  // An edit may yet be refused and undone, and then the baseline is needed as it was.
  if (applied?.spec !== wanted.inputs.spec) return { ...state, apiVersion };
  const { drift, explained } = assess({ ...wanted, observed, baseline });
  return { ...state, apiVersion, baseline: withoutLapsed(baseline, [...drift, ...explained]) };
}

function close(state: ArmState, write: Write, reading: Reading): ArmState {
  const { wanted, observed } = reading;
  const { apiVersion, deployment } = state;
  const closed = { apiVersion, deployment, applied: write.inputs && appliedBy(write.inputs, state, wanted) };
  // The spec has moved on, so this read cannot be held against it. Another write follows.
  if (write.inputs?.spec !== wanted.inputs.spec) return { ...closed, baseline: state.baseline };

  const confirmed = reading.prompt && (write.phase === 'done' || write.repeat === true);
  if (!confirmed) {
    // This read cannot tell whether the write was ignored, so the count of those that were stands.
    const failure = state.failure?.ignored && state.failure;
    return { ...closed, baseline: unconfirmedBaseline(state, reading), failure };
  }

  const { drift } = assess({ ...wanted, observed });
  const { stayed, paths } = stillThere(state, reading);
  const unchanged = drift.filter((difference) => hasEntry(write.repairs, difference));
  const ignored = [...unchanged, ...stayed.filter((difference) => !mayBeDefault(wanted, difference))];
  const ignoredPaths = ignored.map(({ path }) => formatPath(path));
  const accepted = [...drift, ...stayed].filter(({ path }) => !ignoredPaths.includes(formatPath(path)));
  const baseline = { paths, differences: toEntries(accepted) };
  if (ignored.length === 0) return { ...closed, baseline };
  const setback = { class: 'ignored', message: describeIgnored(ignored, reading) } as const;
  return { ...closed, baseline, failure: { ...nextFailure(state.failure, setback, reading), ignored: ignoredPaths } };
}

/** What the last write failed to take out, and the paths for a baseline that goes on noticing it. */
function stillThere(
  { baseline, write }: ArmState,
  { wanted, observed }: Reading,
): { stayed: Difference[]; paths: Shape } {
  const paths = pathsOf(wanted);
  if (!baseline || !write?.removals) return { stayed: [], paths };
  const { drift } = assess({ ...wanted, observed, baseline: { paths: baseline.paths, differences: {} } });
  const stayed = drift.filter((difference) => hasStayed(write.removals, difference));
  return { stayed, paths: withPathsOf(stayed, baseline.paths, paths) };
}

/** A secret that is still in the spec, but that the write left out, stays as Azure was given it before. */
function appliedBy(sent: Inputs, { applied }: ArmState, { inputs }: Wanted): Inputs {
  const earlier = Object.entries(applied?.secrets ?? {}).filter(([path]) => Object.hasOwn(inputs.secrets, path));
  return { ...sent, secrets: { ...Object.fromEntries(earlier), ...sent.secrets } };
}

/** A baseline that absorbs nothing new, so that each unexplained difference is written once. */
function unconfirmedBaseline(state: ArmState, reading: Reading): Baseline {
  const [{ baseline, write }, { wanted, observed }] = [state, reading];
  const { paths } = stillThere(state, reading);
  const { drift, explained } = assess({ ...wanted, observed, baseline: { differences: {}, ...baseline, paths } });
  // A repair that did not take is left unmarked, so that the next write can tell that Azure ignores it.
  const unproven = drift.filter((difference) => !hasEntry(write?.repairs, difference)).map(({ path }) => path);
  return { paths, differences: { ...toEntries(explained), ...unexplained(unproven) } };
}

function describeIgnored(ignored: readonly Difference[], { wanted, texts }: Reading): string {
  return (
    `Azure accepted the update but did not change ${describeChanges(wanted, ignored, texts)}. ` +
    "Use Azure's value in the spec, or list the path in spec.arm.ignoreChanges"
  );
}

/** Why the resource needs a write, as paths. Empty when it needs none. */
export function reasonsToWrite(state: ArmState, { wanted, observed }: Reading, drift: readonly Difference[]): string[] {
  const { applied } = state;
  const { spec, secrets } = wanted.inputs;
  const isIgnored = ignoring(wanted);
  const rotated = Object.keys(secrets).filter(
    (path) => member(applied?.secrets, path) !== secrets[path] && !isIgnored(parsePath(path)),
  );
  const paths = [...drift.map(({ path }) => formatPath(path)), ...rotated];
  if (paths.length > 0) return paths;
  if (provisioningPhase(observed) === 'failed') return ['properties.provisioningState'];
  // No read shows the reason: a write is to be repeated, or the edit was to something that Azure does not report.
  return state.write || applied?.spec !== spec ? ['spec.forProvider'] : [];
}
