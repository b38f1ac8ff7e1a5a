import { covers, getAt, setAt } from '../../../json/access.js';
import { parsePath, type Path } from '../../../json/path.js';
import { isObject, type JsonObject } from '../../../json/value.js';
import { carry } from './carry.js';

/**
 * What a PATCH sends of a change: all of `sku`, `tags`, `properties.network` and the like. Some services merge such a
 * member and others replace it, and only the whole of it is right for both.
 */
export function memberOf(path: Path): Path {
  return path.slice(0, path[0] === 'properties' ? 2 : 1);
}

/** What is in `scope` of the merged `body`, and a `null` for each value that is to go, since a PATCH keeps what it omits. */
export function patchBody(
  body: JsonObject,
  scope: readonly Path[],
  removed: readonly Path[],
  required: readonly string[] = [],
): JsonObject {
  const inScope = (path: Path): boolean => scope.some((each) => covers(each, path));
  const changed = carry({}, body, inScope);
  const complete = required.map(parsePath).reduce((patch, path) => {
    const value = getAt(body, path);
    return value === undefined || getAt(patch, path.slice(0, -1)) === undefined ? patch : setAt(patch, path, value);
  }, changed);
  // Tags and lists are replaced whole, and so is an object that has become another kind of value.
  const isMerged = (path: Path): boolean =>
    path.every((step, depth) => typeof step === 'string' && isObject(getAt(body, path.slice(0, depth)) ?? {}));
  const nulls = removed.filter((path) => path[0] !== 'tags' && isMerged(path));
  return nulls.filter(inScope).reduce((patch, path) => setAt(patch, path, null), complete);
}
