/** The writes that would make a change, and for each the ways to send it, from the narrowest to the widest. */
import { covers, expand, getAt, removeAll } from '../../../json/access.js';
import { formatPath, parsePath, type Path } from '../../../json/path.js';
import { isObject, mapMembers, member, type JsonObject } from '../../../json/value.js';
import { isWithin } from '../../catalog/conditions.js';
import { descriptorOf, fieldAt, schemaOf, writeMethod } from '../../catalog/facts.js';
import { overridesFor } from '../../catalog/overrides.js';
import { partAt, partsOf, toPartBody } from '../../catalog/parts.js';
import type { Call, Part, Step } from '../../catalog/protocol.js';
import type { Difference } from '../compare.js';
import type { DriftInput, Unmanaged } from '../drift.js';
import { isTag, keyIn } from '../spelling.js';
import { mergedUpdate, type MergedUpdate, type UpdateMode } from './bodies.js';
import { carry } from './carry.js';
import { memberOf, patchBody } from './patch-body.js';
import { displacedPaths } from './stale.js';
import { missingSecrets } from './withheld.js';

/** `undeclaredPatch` is a PATCH of fields that nothing says it can carry. It is only for what a PUT has not changed. */
export const WAYS = ['tags', 'part', 'patch', 'put', 'undeclaredPatch'] as const;
export type Way = (typeof WAYS)[number];

/** Whether it sends a body of the resource's own shape to the resource's own address. No way stands for a PUT. */
export function sendsOwnBody(way: Way | undefined): boolean {
  return way !== 'tags' && way !== 'part';
}

export interface Change {
  readonly input: DriftInput & Unmanaged;
  readonly drift: readonly Difference[];
  /** Secrets to send again, which no read shows to differ. */
  readonly rotated?: readonly Path[];
  readonly mode?: UpdateMode;
  /** All of the spec has to be sent, and not only what differs. */
  readonly isWhole?: boolean;
  /** ARM keeps its tags. */
  readonly isTracked: boolean;
}

export interface Sending {
  readonly way: Way;
  /** Where it goes, if not to the resource. */
  readonly call: Call;
  readonly body: JsonObject | undefined;
  /** The paths that it sends. A PUT has none, and sends all. */
  readonly scope?: readonly Path[];
  /** The name of the list element that it writes by itself. */
  readonly element?: string | undefined;
}

/** One write of an update. */
export interface Stage {
  readonly paths: readonly Path[];
  readonly step?: Step | undefined;
  readonly merged: MergedUpdate;
  readonly ways: readonly Sending[];
}

interface Group {
  readonly key: string;
  readonly part?: Part;
  readonly step?: Step;
}

/** Most updates are one write. The provider sends the first, reads the resource, and asks again. */
export function* stagesOf(change: Change): Generator<Stage> {
  const { input, drift, rotated = [], mode = 'Merge' } = change;
  const { steps = [] } = overridesFor(input.type);
  const paths = [...drift.map(({ path }) => path), ...rotated];
  const isWhole = change.isWhole === true || mode === 'Replace' || paths.length === 0;
  const parts = isWhole ? [] : partsOf(input.type, input.observed).filter(({ write }) => write);

  const groupOf = (path: Path): Group => {
    const [part, step] = [partAt(parts, path), steps.find((each) => isWithin(each.paths, path))];
    if (part) return { key: isByElement(part) ? formatPath(elementOf(part, path)) : part.path, part };
    return { key: step?.paths.join() ?? '', step };
  };
  const groups = [...Map.groupBy(paths, (path) => groupOf(path).key)].sort(([a], [b]) => Number(!!a) - Number(!!b));
  for (const [key, own] of groups.length > 0 ? groups : [['', []] as const]) {
    const { part, step } = own[0] ? groupOf(own[0]) : { part: undefined, step: undefined };
    const others = [
      ...parts.filter((each) => !part || !covers(parsePath(each.path), parsePath(part.path))).map(({ path }) => path),
      ...steps.filter((each) => each !== step).flatMap((each) => (hasChanges(each, paths) ? each.paths : [])),
    ];
    const leftAlone = [...(input.leftAlone ?? []), ...others.map(parsePath)];
    const ownDrift = drift.filter(({ path }) => groupOf(path).key === key);
    const merged = mergedUpdate({ ...input, leftAlone }, ownDrift, mode);
    const body = removeAll(merged.body, partsToOmit(input, own, isWhole));
    const put: Sending = { way: 'put', call: { method: 'PUT' }, body };
    if (part) yield { paths: own, merged, ways: [toPart(part, parts, own, merged), put] };
    else if (isWhole) yield { paths: own, step, merged, ways: [{ ...put, call: { method: writeMethod(input) } }] };
    else if (change.isTracked && isTagsOnly(input, own)) yield* tagStages(input, own, { ...merged, body }, put);
    else yield { paths: own, step, merged, ways: waysFor(input, own, { ...merged, body }, put) };
  }
}

function hasChanges(step: Step, paths: readonly Path[]): boolean {
  return paths.some((path) => isWithin(step.paths, path));
}

/** Azure keeps a part that a write leaves out. What the resource's own GET shows of it must not go back. */
function partsToOmit(input: DriftInput, changes: readonly Path[], isWhole: boolean): Path[] {
  const omissible = partsOf(input.type, input.observed).filter(({ read, carried }) => read && !carried);
  return omissible
    .map(({ path }) => parsePath(path))
    .filter((part) => !changes.some((path) => covers(part, path)))
    .filter((part) => !isWhole || getAt(input.desired, part) === undefined);
}

/** The values that Azure has, and that these changes exclude. A PATCH would keep them unless it named them. */
function displacedBy(input: DriftInput, changes: readonly Path[]): Path[] {
  const desired = carry({}, input.desired, (path) => changes.some((each) => covers(each, path)));
  return displacedPaths({ ...input, desired }).flatMap((path) => expand(input.observed, path));
}

function waysFor(input: DriftInput, changes: readonly Path[], merged: MergedUpdate, put: Sending): Sending[] {
  const displaced = displacedBy(input, changes).filter((path) => getAt(merged.body, path) === undefined);
  const paths = [...changes, ...displaced];
  const descriptor = descriptorOf(input);
  const { patch = descriptor?.patch, patchOnly = [], putOnly } = overridesFor(input.type);
  const carried = [...(patch ?? []), ...patchOnly];
  const members = paths.map(memberOf);
  const toPatch = (way: Way, scope: readonly Path[]): Sending => {
    const body = patchBody(merged.body, scope, [...merged.removed, ...displaced], descriptor?.patchRequires);
    return { way, call: { method: 'PATCH' }, body, scope };
  };
  const declared = carried.map(parsePath).flatMap((path) => {
    if (members.some((each) => covers(each, path))) return [path];
    return members.filter((each) => covers(path, each));
  });
  const isPutOnly = paths.some((path) => isWithin(putOnly, path));
  const canPatch = !isPutOnly && paths.every((path) => isWithin(carried, path));
  const hasPut = writeMethod(input) === 'PUT';
  if (canPatch || !hasPut) {
    const canPut = hasPut && missingSecrets(input, merged.body).length === 0;
    return [toPatch('patch', canPatch ? declared : members), ...(canPut ? [put] : [])];
  }
  const mayPatch = (path: Path): boolean => isWithin(carried, path) || !fieldAt(schemaOf(input), path);
  const hasPatch = descriptor ? carried.length > 0 : patch?.length !== 0;
  // A PATCH that is only meant for tags may take their absence for an empty set.
  const lastResort = hasPatch &&
    !isPutOnly &&
    paths.some(mayPatch) && [...paths.filter(mayPatch).map(memberOf), ['tags']];
  return [put, ...(lastResort ? [toPatch('undeclaredPatch', lastResort)] : [])];
}

function isTagsOnly({ type }: DriftInput, paths: readonly Path[]): boolean {
  const { patchOnly, putOnly } = overridesFor(type);
  return paths.every(
    (path) => isTag(path) && path.length === 2 && !isWithin(patchOnly, path) && !isWithin(putOnly, path),
  );
}

/** Setting and removing tags are two calls. The one call that does both would undo what others have tagged meanwhile. */
function tagStages(input: DriftInput, paths: readonly Path[], merged: MergedUpdate, put: Sending): Stage[] {
  const { tags } = merged.body;
  const keyOf = (path: Path): string => keyIn(tags, path[1] as string);
  const { Merge, Delete } = Object.groupBy(paths, (path) =>
    member(tags, keyOf(path)) === undefined ? 'Delete' : 'Merge',
  );
  const wider = waysFor(input, paths, merged, put);
  return Object.entries({ Merge, Delete }).flatMap(([operation, scope]) => {
    if (!scope) return [];
    const source = operation === 'Merge' ? tags : input.observed.tags;
    const chosen = Object.fromEntries(scope.map((path) => [keyOf(path), member(source, keyOf(path))]));
    const body = { operation, properties: { tags: chosen } };
    return [{ paths: scope, merged, ways: [{ way: 'tags', call: { method: 'PATCH' }, body, scope }, ...wider] }];
  });
}

function isByElement({ write }: Part): boolean {
  return write?.at?.includes('{name}') === true;
}

function elementOf(part: Part, path: Path): Path {
  return path.slice(0, parsePath(part.path).length + 1);
}

function toPart(part: Part, parts: readonly Part[], paths: readonly Path[], merged: MergedUpdate): Sending {
  const root = parsePath(part.path);
  const call = { method: 'PUT', ...part.write } as const;
  const scope = isByElement(part) ? elementOf(part, paths[0] ?? root) : root;
  const inner = parts.filter((each) => each.path.length > part.path.length).map(({ path }) => parsePath(path));
  const whole = removeAll(merged.body, inner);
  const members = paths.map((path) => path.slice(0, scope.length + 1));
  const isPatch = call.method === 'PATCH' && scope === root;
  const value = getAt(isPatch ? patchBody(whole, members, merged.removed) : whole, scope);

  const step = scope.at(-1);
  if (typeof step !== 'object') {
    return { way: 'part', call, body: toPartBody(part, value ?? {}), scope: isPatch ? members : [scope] };
  }
  const element = { way: 'part', scope: [scope], element: step.value } as const;
  if (!isObject(value)) return { ...element, call: { ...call, method: 'DELETE' }, body: undefined };
  const unnamed = mapMembers(value, (item, key) => (key === 'name' ? undefined : item));
  return { ...element, call, body: toPartBody(part, unnamed) };
}
