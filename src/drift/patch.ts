import jsonpatch from 'fast-json-patch';
import { getAt, removeAll, setAt } from '../json/access.js';
import type { Path } from '../json/path.js';
import { isList, type Json, type JsonObject } from '../json/value.js';
import type { Difference } from './compare.js';

/** One operation of a JSON Patch (RFC 6902). `path` is a JSON Pointer. */
export type PatchOperation =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: Json }
  | { readonly op: 'remove'; readonly path: string };

/** The RFC 6902 operations that undo `drift`. Every value in them comes from the spec. */
export function toPatch(observed: JsonObject, drift: readonly Difference[]): PatchOperation[] {
  let body = drift.reduce(
    (rest, { path, desired }) => (desired === undefined ? rest : setAt(rest, path, desired)),
    observed,
  );
  const operations = jsonpatch.compare(observed, body) as PatchOperation[];

  // A diff would move each later element up by one, and so quote whatever Azure shows there, secrets included.
  for (const { path } of drift.filter(({ kind }) => kind !== 'changed')) {
    if (getAt(body, path) === undefined) continue;
    operations.push({ op: 'remove', path: pointerTo(body, path) });
    body = removeAll(body, [path]);
  }
  return operations;
}

function pointerTo(node: Json | undefined, [step, ...rest]: Path): string {
  if (step === undefined) return '';
  const child = getAt(node, [step]);
  const token =
    typeof step === 'string' ? jsonpatch.escapePathComponent(step) : isList(node) && node.indexOf(child ?? null);
  return `/${token}${pointerTo(child, rest)}`;
}
