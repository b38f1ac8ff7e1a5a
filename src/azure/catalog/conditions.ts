/** Applies the tests and paths in the overrides to a body. */
import { covers, expand, getAt } from '../../json/access.js';
import { EVERY, parsePath, type Path } from '../../json/path.js';
import type { Json, JsonObject } from '../../json/value.js';
import type { ConditionalPaths, Test } from './protocol.js';

/** Whether any value at the test's path passes. `near` narrows each `[*]` that it shares with that path to its own element. */
export function passes({ path, is, isNot = [] }: Test, body: JsonObject, near: Path = []): boolean {
  const values = expand(body, narrowed(parsePath(path), near)).map((each) => getAt(body, each) ?? null);
  return (values.length > 0 ? values : [null]).some((value) => (!is || isAmong(value, is)) && !isAmong(value, isNot));
}

export function isAmong(value: Json, values: readonly Json[]): boolean {
  return values.some((each) => JSON.stringify(each).toLowerCase() === JSON.stringify(value).toLowerCase());
}

/** The paths in `body` that the entries select. */
export function selected(entries: ConditionalPaths, body: JsonObject): Path[] {
  return entries.flatMap((entry) => {
    const found = (typeof entry === 'string' ? [entry] : entry.paths).flatMap((path) => expand(body, parsePath(path)));
    return typeof entry === 'string' ? found : found.filter((path) => passes(entry.when, body, path));
  });
}

/** `pattern`, with the steps of `path` for as long as the two run together. */
export function narrowed(pattern: Path, path: Path): Path {
  const isShared = (depth: number): boolean => covers(pattern.slice(0, depth + 1), path);
  return pattern.map((step, depth) => (step === EVERY && isShared(depth) ? (path[depth] ?? step) : step));
}

/** Whether `path` is at or below one of these. */
export function isWithin(patterns: readonly string[] | undefined, path: Path): boolean {
  return patterns?.some((pattern) => covers(parsePath(pattern), path)) ?? false;
}
