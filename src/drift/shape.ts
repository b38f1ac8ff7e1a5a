import type { Field } from '../catalog/descriptor.js';
import { fieldAt, isFreeText } from '../catalog/facts.js';
import type { Path } from '../json/path.js';
import { entries, isList, isObject, member, type Json } from '../json/value.js';
import { byKey, listKey } from './lists.js';
import { keyIn } from './spelling.js';

/**
 * The paths that a body sets, without their values. Elements of keyed lists appear under their key, and a number is a
 * leaf. Only where that is 1 was the case of free text compared when the baseline was recorded, so only there does the
 * lack of an entry mean that Azure kept it.
 */
export type Shape = 0 | 1 | { readonly [key: string]: Shape };

export function shapeOf(value: Json, field: Field | undefined): Shape {
  if (isObject(value))
    return Object.fromEntries(entries(value).map(([key, item]) => [key, shapeOf(item, fieldAt(field, [key]))]));
  const key = isList(value) ? listKey(value) : undefined;
  if (!isList(value) || key === undefined) return isFreeText(field) || field?.type === 'array' ? 1 : 0;
  return Object.fromEntries(
    [...byKey(value, key)].map(([name, { element }]) => [name, shapeOf(element, field?.items)]),
  );
}

export function branch(shape: Shape | undefined, key: string): Shape | undefined {
  return member(shape, key) as Shape | undefined;
}

/** Like {@link branch}, but a leaf speaks for all that lies within it. */
export function within(shape: Shape | undefined, key: string): Shape | undefined {
  return isLeaf(shape) ? shape : branch(shape, key);
}

export function isLeaf(shape: Shape | undefined): shape is 0 | 1 {
  return typeof shape === 'number';
}

export function branches(shape: Shape | undefined): [string, Shape][] {
  return shape && !isLeaf(shape) ? Object.entries(shape) : [];
}

/** The paths that either shape sets. */
export function unite(a: Shape | undefined, b: Shape): Shape {
  if (a === 0 && b === 1) return a;
  if (!a || isLeaf(a) || isLeaf(b)) return b;
  return { ...a, ...Object.fromEntries(branches(b).map(([key, shape]) => [key, unite(branch(a, key), shape)])) };
}

export function sets(shape: Shape, path: Path): boolean {
  const found = path.reduce<Shape | undefined>(
    (node, step) => branch(node, keyIn(node, typeof step === 'object' ? step.value : String(step))),
    shape,
  );
  return found !== undefined;
}
