import type { Path } from '../../json/path.js';
import { entries, isList, isObject, member, type Json } from '../../json/value.js';
import { byKey, listKey } from './lists.js';
import { keyIn } from './spelling.js';

/** The paths that a body sets, without their values. Elements of keyed lists appear under their key. A number is a leaf. */
export type Shape = 0 | 1 | { readonly [key: string]: Shape };

export function shapeOf(value: Json): Shape {
  if (isObject(value)) return Object.fromEntries(entries(value).map(([key, item]) => [key, shapeOf(item)]));
  const key = isList(value) ? listKey(value) : undefined;
  if (!isList(value) || key === undefined) return 0;
  return Object.fromEntries([...byKey(value, key)].map(([name, { element }]) => [name, shapeOf(element)]));
}

export function branch(shape: Shape | undefined, key: string): Shape | undefined {
  return member(shape, key) as Shape | undefined;
}

export function isLeaf(shape: Shape | undefined): shape is 0 | 1 {
  return typeof shape === 'number';
}

export function branches(shape: Shape | undefined): [string, Shape][] {
  return shape && !isLeaf(shape) ? Object.entries(shape) : [];
}

/** The paths that either shape sets. */
export function unite(a: Shape | undefined, b: Shape): Shape {
  if (a === undefined || isLeaf(a)) return isLeaf(b) ? (a ?? b) : b;
  // A list that lacks its keys is most likely refused, and which elements the spec had must outlast that.
  if (isLeaf(b)) return branches(a).length > 0 ? a : b;
  return { ...a, ...Object.fromEntries(branches(b).map(([key, shape]) => [key, unite(branch(a, key), shape)])) };
}

export function sets(shape: Shape, path: Path): boolean {
  const found = path.reduce<Shape | undefined>(
    (node, step) => branch(node, typeof step === 'object' ? step.value.toLowerCase() : keyIn(node, String(step))),
    shape,
  );
  return found !== undefined;
}

/** The paths of the leaves that `before` sets and `now` does not. */
export function withdrawnFrom(before: Shape, now: Shape | undefined, path: Path = []): Path[] {
  if (!isObject(before)) return now === undefined ? [path] : [];
  return branches(before).flatMap(([key, shape]) => withdrawnFrom(shape, branch(now, key), [...path, key]));
}
