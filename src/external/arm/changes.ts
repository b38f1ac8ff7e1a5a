/** The fields of a write, fit to be shown. */
import { schemaOf } from '../../azure/catalog/facts.js';
import type { Change as Update, Stage } from '../../azure/drift/update/ways.js';
import type { Difference } from '../../azure/drift/compare.js';
import { hiddenPathsIn, isSecretAt } from '../../azure/drift/secrecy.js';
import { holdsSecret, SECRET } from '../../azure/drift/secret.js';
import { expand, getAt, replaceAt, setAt } from '../../json/access.js';
import { EVERY, formatPath, parsePath, type Path } from '../../json/path.js';
import { redact } from '../../json/redact.js';
import { isList, isObject, type Json, type JsonObject } from '../../json/value.js';
import type { FieldChange } from '../client.js';
import type { ArmCall } from './spec.js';
import { createBody, type Inputs, type Wanted } from './wanted.js';

export interface Task {
  readonly call: ArmCall;
  readonly wanted: Wanted;
  /** Those that Azure was given before. */
  readonly secretsSent: Inputs['secrets'];
}

/** Every value that a create sends. */
export function changesOfCreate(task: Task): FieldChange[] {
  const marked = secretsOf(task).reduce((body, path) => replaceAt(body, path, () => SECRET), createBody(task.wanted));
  return leavesOf(masked(task, marked, []), []).map(([path, to]) => ({ path: formatPath(path), to }));
}

/** The drift that an update undoes, and all else that it removes: what `Replace` resets, and what the spec's fields displace. */
export function withRemovals({ input, drift }: Update, stages: readonly Stage[]): Difference[] {
  const others = stages
    .flatMap(({ merged }) => merged.removed)
    .filter((path) => !drift.some((difference) => overlap(difference.path, path)));
  const removals = others.map((path): Difference => ({
    kind: 'withdrawn',
    path,
    observed: getAt(input.observed, path),
  }));
  return [...drift, ...new Map(removals.map((each) => [formatPath(each.path), each])).values()];
}

/** `reasons` are the client's, and also name the secrets that are due to be sent. */
export function changesOfUpdate(task: Task, drift: readonly Difference[], reasons: readonly string[]): FieldChange[] {
  const { wanted, secretsSent } = task;
  const secrets = secretsOf(task);
  const fields = drift.map(({ path, desired, observed }): FieldChange => {
    const to = desired === undefined ? undefined : masked(task, desired, path);
    const from = observed === undefined || observed === null ? undefined : masked(task, observed, path);
    // Azure may show an earlier secret, of which nothing is known but its place.
    const mayHoldOne = holdsSecret(to) || secrets.some((secret) => overlap(secret, path));
    return {
      path: redact(formatPath(path), wanted.secrets),
      from: from !== undefined && mayHoldOne ? SECRET : from,
      to,
    };
  });
  const due = (task.call.secrets ?? []).flatMap(({ path: inSpec }): FieldChange[] => {
    const path = formatPath(parsePath(inSpec).slice(1));
    if (!reasons.includes(path) || fields.some((field) => field.path === path)) return [];
    const wasSent = Object.hasOwn(secretsSent, path) && path in wanted.inputs.secrets;
    return [{ path, from: wasSent ? SECRET : undefined, to: SECRET }];
  });
  return [...fields, ...due];
}

/** Where the spec has secrets, or had them when it was last written. */
function secretsOf({ wanted, secretsSent }: Task): Path[] {
  return [...(wanted.secretPaths ?? []), ...Object.keys(secretsSent)].map(parsePath);
}

/** Hides all that status would leave out. */
function masked({ wanted }: Task, value: Json, place: Path): Json {
  // The value is judged in a body of its own, where a list has no other elements.
  const path = place.map((step) => (typeof step === 'number' ? 0 : step));
  const schema = schemaOf(wanted);
  const body = setAt({}, path, value);
  // Status keeps numbers, but a password that YAML took for one is still a password.
  const byPlace = leavesOf(value, path).flatMap(([leaf, part]) => (isSecretAt(part, leaf, schema) ? [leaf] : []));
  const secrecy = { schema, texts: wanted.secrets, desired: [wanted.desired, wanted.initial ?? {}] };
  const hidden = [...byPlace, ...hiddenPathsIn(body, secrecy)];
  const shown = getAt(
    hidden.reduce((rest, each) => replaceAt(rest, each, () => SECRET), body),
    path,
  );
  return shown === undefined ? SECRET : shown;
}

/** Whether one path may lead into the other. An element can be named in several ways. */
function overlap(a: Path, b: Path): boolean {
  return a.slice(0, b.length).every((step, depth) => {
    const other = b[depth];
    if (typeof step === 'string' && typeof other === 'string') return step.toLowerCase() === other.toLowerCase();
    if (typeof step !== 'object' || typeof other !== 'object' || step.key !== other.key) return true;
    return step.value.toLowerCase() === other.value.toLowerCase();
  });
}

/** A list of plain values is one value. An element's name is in its path already. */
function leavesOf(value: Json, path: Path): [Path, Json][] {
  const steps = isObject(value) || (isList(value) && value.some(isObject)) ? expand(value, [EVERY]) : [];
  if (steps.length === 0) return path.length === 0 ? [] : [[path, value]];
  const parts = Object.values(value as JsonObject).filter((part) => part !== undefined);
  const leaves = steps.flatMap((step, at) => leavesOf(parts[at] as Json, [...path, ...step]));
  const isNamed = typeof path.at(-1) === 'object' && leaves.length > 1;
  return isNamed ? leaves.filter(([leaf]) => leaf.length > path.length + 1 || leaf.at(-1) !== 'name') : leaves;
}
