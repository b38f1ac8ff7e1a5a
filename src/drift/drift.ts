import type { Operation } from 'fast-json-patch';
import { overridesFor } from '../catalog/overrides.js';
import { covers, getAt, removeAll, replaceAt } from '../json/access.js';
import { parsePath, type Path } from '../json/path.js';
import { digest, type JsonObject } from '../json/value.js';
import { hasEntry, toEntries, type Baseline } from './baseline.js';
import { compare, type Difference } from './compare.js';
import { toPatch } from './patch.js';
import { SECRET } from './secret.js';
import { shapeOf, type Shape } from './shape.js';
import { respell } from './spelling.js';
import { asked } from './writable.js';

/** What a user wants of a resource. */
export interface Desired {
  /** The bare ARM type. */
  readonly type: string;
  readonly apiVersion?: string;
  /** The body as the user wrote it. */
  readonly desired: JsonObject;
  /** Paths whose values are secret. They are neither compared nor recorded. */
  readonly secretPaths?: readonly string[];
}

export interface DriftInput extends Desired {
  /** The body of a GET. */
  readonly observed: JsonObject;
  readonly baseline?: Baseline | undefined;
}

/** The parts of a resource that its user leaves to Azure and to others. */
export interface Unmanaged {
  readonly ignoredPaths?: readonly string[];
  /** Values that only a create sends. */
  readonly initial?: JsonObject;
}

/** Records what Azure made of `desired`. Call it with the first read after a write has settled. */
export function recordBaseline(input: Omit<DriftInput, 'baseline'>): Baseline {
  return { paths: pathsOf(input), differences: toEntries(assess(input).drift) };
}

/** The RFC 6902 operations that would bring `observed` to what was asked for. Empty when it is up to date. */
export function findDrift(input: DriftInput): Operation[] {
  return toPatch(input.observed, assess(input).drift);
}

export interface Assessment {
  readonly drift: readonly Difference[];
  readonly explained: readonly Difference[];
}

/** Sorts the differences into real drift, and those that the baseline explains. */
export function assess(input: DriftInput & Unmanaged): Assessment {
  const differences = compare(comparable(input), input.observed, input.baseline?.paths, ignoring(input)).filter(
    ({ kind, path }) =>
      !(kind === 'extra' && holdsChildren(input.type, path.slice(0, -1))) &&
      !(kind !== 'changed' && getAt(input.initial, path) !== undefined),
  );
  const isExplained = (difference: Difference): boolean => hasEntry(input.baseline?.differences, difference);
  return { drift: differences.filter((each) => !isExplained(each)), explained: differences.filter(isExplained) };
}

export function pathsOf(input: Desired): Shape {
  return shapeOf(comparable(input));
}

/** Changes with every change to the spec other than a respelling, even one that no read can show. */
export function specDigest(input: Desired & Unmanaged): string {
  return digest(respell(removeAll(comparable(input), (input.ignoredPaths ?? []).map(parsePath))));
}

export function ignoring({ ignoredPaths = [] }: Unmanaged): (path: Path) => boolean {
  const patterns = ignoredPaths.map(parsePath);
  return (path) => patterns.some((pattern) => covers(pattern, path));
}

/** What is asked for, with a stand-in for each secret. */
export function comparable({ desired, secretPaths = [] }: Desired): JsonObject {
  return secretPaths.reduce((body, path) => replaceAt(body, parsePath(path), () => SECRET), asked(desired));
}

/** Whether the elements of the list at `path` are resources of their own. */
export function holdsChildren(type: string, [properties, list, ...deeper]: Path): boolean {
  const lists: readonly unknown[] = overridesFor(type).embeddedChildren ?? [];
  return properties === 'properties' && lists.includes(list) && deeper.length === 0;
}
