import type { Path } from '../../../json/path.js';
import { isList, isObject, member, sameJson, type Json } from '../../../json/value.js';

/** The deepest paths at which two values differ. Lists of one length are compared by position. */
export function differences(a: Json | undefined, b: Json | undefined, path: Path = []): Path[] {
  if (isObject(a) && isObject(b)) {
    const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
    return [...keys].flatMap((key) => differences(member(a, key), member(b, key), [...path, key]));
  }
  if (isList(a) && isList(b) && a.length === b.length) {
    return a.flatMap((element, index) => differences(element, b[index], [...path, index]));
  }
  return sameJson(a, b) ? [] : [path];
}
