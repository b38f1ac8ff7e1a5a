import jsonpatch from 'fast-json-patch';
import { isList, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import type { Difference } from './compare.js';
import { byKey, type ElementStep } from './lists.js';

/** One operation of a JSON Patch (RFC 6902). `path` is a JSON Pointer. */
export type PatchOperation =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: Json }
  | { readonly op: 'remove'; readonly path: string };

/** The RFC 6902 operations that undo `drift`. Every value in them comes from the spec. */
export function toPatch(observed: JsonObject, drift: readonly Difference[]): PatchOperation[] {
  const { changed = [], removed = [] } = Object.groupBy(drift, ({ kind }) => (kind === 'changed' ? kind : 'removed'));
  const operations = jsonpatch.compare(observed, withValues(observed, changed, 0) as JsonObject) as PatchOperation[];
  // A diff would move each later element up by one, and so quote whatever Azure shows there, secrets included.
  return [...operations, ...pointersTo(observed, removed, 0).map((path) => ({ op: 'remove' as const, path }))];
}

/** `node`, found `depth` steps down, with the value that each difference asks for. Each list is gone through once. */
function withValues(node: Json | undefined, differences: readonly Difference[], depth: number): Json {
  const whole = differences.find(({ path }) => path.length === depth);
  if (whole) return whole.desired ?? null;
  const groups = [...byStep(node, differences, depth)];
  if (typeof differences[0]?.path[depth] !== 'object') {
    const members = groups.map(([key, below]) => [key, withValues(member(node, String(key)), below, depth + 1)]);
    return { ...(isObject(node) ? node : {}), ...(Object.fromEntries(members) as JsonObject) };
  }
  const list = isList(node) ? [...node] : [];
  for (const [at, below] of groups) {
    if (typeof at === 'number') list[at] = withValues(list[at], below, depth + 1);
    else list.push(withValues(undefined, below, depth + 1));
  }
  return list;
}

/** Later elements come first, so that removing one does not move the next. */
function pointersTo(node: Json | undefined, differences: readonly Difference[], depth: number): string[] {
  if (differences.some(({ path }) => path.length === depth)) return [''];
  const groups = [...byStep(node, differences, depth)];
  return (isList(node) ? groups.sort(([a], [b]) => Number(b) - Number(a)) : groups).flatMap(([step, below]) => {
    const child = isList(node) ? node[Number(step)] : member(node, String(step));
    return pointersTo(child, below, depth + 1).map((rest) => `/${jsonpatch.escapePathComponent(String(step))}${rest}`);
  });
}

/** By the member's key or the element's position in `node`. An element that `node` lacks goes by its position in the spec, as text. */
function byStep(node: Json | undefined, all: readonly Difference[], depth: number): Map<string | number, Difference[]> {
  const first = all[0]?.path[depth];
  const elements = isList(node) && typeof first === 'object' ? byKey(node, first.key) : undefined;
  return Map.groupBy(all, ({ kind, path }) => {
    const step = path[depth] as string | ElementStep;
    if (typeof step === 'string') return step;
    // The step to an element that only Azure has was made from Azure's list.
    if (kind !== 'changed' && path.length === depth + 1) return step.index;
    return elements?.get(step.value.toLowerCase())?.step.index ?? `${step.index}`;
  });
}
