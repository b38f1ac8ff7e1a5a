import { provisioningPhase, provisioningState } from '../../arm/operations.js';
import { hasEntry, toEntries, unexplained, type Baseline } from '../../drift/baseline.js';
import type { Difference } from '../../drift/compare.js';
import { assess, pathsOf } from '../../drift/drift.js';
import { formatPath } from '../../json/path.js';
import { listSome, truncate } from '../../json/text.js';
import { canonical, member, sameJson, type JsonObject } from '../../json/value.js';
import { nextFailure, type Attempt } from './failures.js';
import type { ArmState, Write } from './state.js';
import type { Wanted } from './wanted.js';
import { fail } from './writes.js';

/** A read of a resource at rest. */
export interface Reading extends Attempt {
  readonly wanted: Wanted;
  readonly observed: JsonObject;
  /** It follows closely on the write, so whatever differs is Azure's doing and not somebody's later edit. */
  readonly prompt: boolean;
}

/** Closes the last write, as far as this read can, and records what Azure made of it. */
export function settle(state: ArmState, reading: Reading): ArmState {
  const { write } = state;
  const { wanted, observed } = reading;
  if (!write || write.verb === 'delete') {
    // Adopted, or its state was lost. Secrets cannot be compared, so they count as not yet sent.
    const applied = state.applied ?? (state.baseline ? undefined : { spec: wanted.inputs.spec, secrets: {} });
    const baseline = state.baseline ?? unconfirmedBaseline(undefined, reading);
    return { ...state, apiVersion: state.apiVersion ?? wanted.apiVersion, write: undefined, applied, baseline };
  }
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

function close(state: ArmState, write: Write, reading: Reading): ArmState {
  const { wanted, observed } = reading;
  const closed = { apiVersion: state.apiVersion, applied: write.inputs };
  // The spec has moved on, so this read cannot be held against it. Another write follows.
  if (write.inputs?.spec !== wanted.inputs.spec) return { ...closed, baseline: state.baseline };

  const confirmed = reading.prompt && (write.phase === 'done' || write.repeat === true);
  if (!confirmed) return { ...closed, baseline: unconfirmedBaseline(state.baseline, reading) };

  const { drift } = assess({ ...wanted, observed });
  const ignored = drift.filter((difference) => hasEntry(write.repairs, difference));
  const baseline = { paths: pathsOf(wanted), differences: toEntries(drift.filter((each) => !ignored.includes(each))) };
  if (ignored.length === 0) return { ...closed, baseline };
  const setback = { class: 'ignored', message: describeIgnored(ignored) } as const;
  return { ...closed, baseline, failure: nextFailure(state.failure, setback, reading) };
}

/** A baseline that absorbs nothing new, so that each unexplained difference is written once. */
function unconfirmedBaseline(last: Baseline | undefined, { wanted, observed }: Reading): Baseline {
  const paths = pathsOf(wanted);
  const { drift, explained } = assess({ ...wanted, observed, baseline: { differences: {}, ...last, paths } });
  return { paths, differences: { ...toEntries(explained), ...unexplained(drift) } };
}

function describeIgnored(ignored: readonly Difference[]): string {
  const show = (value: unknown): string => truncate(canonical(value), 100);
  const fields = ignored.map(
    ({ path, desired, observed }) => `${formatPath(path)} (wanted ${show(desired)}, still ${show(observed)})`,
  );
  return (
    `Azure accepted the update but did not change ${listSome(fields)}. ` +
    "Use Azure's value in the spec, or list the path in spec.arm.ignoreChanges"
  );
}

/** Why the resource needs a write, as paths. Empty when it needs none. */
export function reasonsToWrite(state: ArmState, { wanted, observed }: Reading, drift: readonly Difference[]): string[] {
  const { applied } = state;
  const { spec, secrets } = wanted.inputs;
  const paths = [
    ...drift.map(({ path }) => formatPath(path)),
    ...Object.keys(secrets).filter((path) => !sameJson(member(applied?.secrets, path), secrets[path])),
  ];
  if (paths.length > 0) return paths;
  if (provisioningPhase(observed) === 'failed') return ['properties.provisioningState'];
  // No read shows the reason: a write is to be repeated, or the edit was to something that Azure does not report.
  return state.write || applied?.spec !== spec ? ['spec.forProvider'] : [];
}
