/** Live values that an update must not carry over. */
import { covers, expand, getAt } from '../../../json/access.js';
import { EVERY, parsePath, type Path } from '../../../json/path.js';
import { isList, isObject, type Json, type JsonObject } from '../../../json/value.js';
import { narrowed, selected } from '../../catalog/conditions.js';
import { fieldAt, schemaOf } from '../../catalog/facts.js';
import { overridesFor } from '../../catalog/overrides.js';
import type { DriftInput } from '../drift.js';
import { isReported } from '../reported.js';
import { overlay } from './overlay.js';

/** Those that Azure worked out from a value that is changing, and those that it shows and will not take back. */
export function stalePaths(input: DriftInput, changes: readonly Path[]): Path[] {
  const { derived = {}, notSentBack = [] } = overridesFor(input.type);
  const dependent = changes.flatMap((change) => {
    const rules = Object.entries(derived).filter(([source]) => overlap(parsePath(source), change));
    if (rules.length === 0) return restOfSku(input, change);
    return rules.flatMap(([, paths]) => paths.map((path) => narrowed(parsePath(path), change)));
  });
  return [...dependent, ...selected(notSentBack, overlay(input.observed, input.desired))];
}

/** Those of which Azure takes only one, where the spec sets another. */
export function displacedPaths({ type, desired }: DriftInput): Path[] {
  return (overridesFor(type).exclusive ?? []).flatMap((group) => {
    const paths = group.map(parsePath);
    return paths.flatMap((own) =>
      expand(desired, own)
        .filter((path) => isSet(getAt(desired, path)))
        .flatMap((path) => paths.filter((other) => other !== own).map((other) => narrowed(other, path))),
    );
  });
}

/** What Azure only reports, and the ETags of elements: each moves with every write of its parent. */
export function reportedPaths(input: DriftInput): Path[] {
  const members = expand(input.observed, ['properties', EVERY]);
  const undescribed = members.filter((path) => isReported(schemaOf(input), path));
  const lists = members.filter((path) => isList(getAt(input.observed, path)));
  return [...undescribed, ...lists.map((path): Path => [...path, EVERY, 'etag'])];
}

/** A SKU's name says the rest of it. Its capacity is mostly a count that someone chose, and so is kept. */
function restOfSku(input: DriftInput, change: Path): Path[] {
  if (change.at(-1) !== 'name' || change.at(-2) !== 'sku') return [];
  const others = ['tier', 'size', 'family'].map((name) => [...change.slice(0, -1), name]);
  return others.filter((path) => !fieldAt(schemaOf(input), path)?.required);
}

function overlap(pattern: Path, path: Path): boolean {
  return covers(pattern.slice(0, path.length), path);
}

/** Whether it holds a setting, as `false` and empty values do not. */
function isSet(value: Json | undefined): boolean {
  return isList(value) || isObject(value) ? Object.keys(value as JsonObject).length > 0 : Boolean(value);
}
