import type { Path } from '../json/path.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../json/value.js';
import { byKey, keysOf, listKey } from './lists.js';
import { SECRET } from './secret.js';
import { branch, branches, type Shape } from './shape.js';
import { isCaseless, isTag, keyIn, sameScalar } from './spelling.js';

export interface Difference {
  /**
   * - `changed`: the spec sets a value that Azure does not have.
   * - `extra`: a list that the spec sets has another element in Azure.
   * - `withdrawn`: the spec set this before and no longer does, and Azure still has it.
   */
  readonly kind: 'changed' | 'extra' | 'withdrawn';
  readonly path: Path;
  readonly desired?: Json;
  readonly observed?: Json | undefined;
}

/** Compares what was asked for, now or `before`, with what Azure has. All else in `observed` is someone else's. */
export function compare(
  desired: JsonObject,
  observed: JsonObject,
  before: Shape | undefined,
  ignored: (path: Path) => boolean,
): Difference[] {
  function values(want: Json, have: Json | undefined, was: Shape | undefined, path: Path): Difference[] {
    if (want === SECRET || ignored(path)) return [];
    const absent = have === undefined || have === null;
    const changed: Difference[] = [{ kind: 'changed', path, desired: want, observed: have }];

    if (isObject(want)) {
      // In a map keyed by ID, being there is the whole point of an entry, however empty.
      const mustExist = isKeyedById(path);
      return isObject(have) || (absent && !mustExist) ? objects(want, isObject(have) ? have : {}, was, path) : changed;
    }
    if (!isList(want)) return sameScalar(want, have, path) ? [] : changed;
    if (!absent && !isList(have)) return changed;

    const live = isList(have) ? have : [];
    const key = listKey(want, live);
    if (key !== undefined) return keyedLists(want, live, key, was, path);
    const pairwiseEqual = want.every((item, at) => values(item, live[at], undefined, [...path, at]).length === 0);
    return want.length === live.length && pairwiseEqual ? [] : changed;
  }

  function objects(want: JsonObject, have: JsonObject, was: Shape | undefined, path: Path): Difference[] {
    const set = entries(want).flatMap(([key, value]) => {
      const live = keyIn(have, key, want);
      return values(value, member(have, live), branch(was, keyIn(was, key, want)), [...path, live]);
    });
    const stillSet = new Set(entries(want).map(([key]) => keyIn(have, key, want)));
    const unset = branches(was).flatMap(([key, shape]) => {
      const live = keyIn(have, key, was);
      return stillSet.has(live) ? [] : withdrawn(member(have, live), shape, [...path, live]);
    });
    return [...set, ...unset];
  }

  function keyedLists(
    want: readonly Json[],
    have: readonly Json[],
    key: string,
    was: Shape | undefined,
    path: Path,
  ): Difference[] {
    const [wanted, live] = [byKey(want, key), byKey(have, key)];
    const set = [...wanted].flatMap(([name, { element, step }]): Difference[] => {
      const found = live.get(name);
      if (found) return values(element, found.element, branch(was, name), [...path, step]);
      return [{ kind: 'changed', path: [...path, step], desired: element }];
    });
    const unset = [...live]
      .filter(([name]) => !wanted.has(name))
      .map(([, { element, step }]): Difference => {
        const kind = keysOf(element).some((name) => branch(was, name) !== undefined) ? 'withdrawn' : 'extra';
        return { kind, path: [...path, step], observed: element };
      });
    return [...set, ...unset];
  }

  /** Takes back only the parts that the spec had set: the rest of a map, such as `tags`, may be other people's. */
  function withdrawn(have: Json | undefined, was: Shape, path: Path): Difference[] {
    if (have === undefined || have === null || (isList(have) && have.length === 0)) return [];
    if (was === 0 || isLink(have, was, path)) return [{ kind: 'withdrawn', path, observed: have }];
    if (isObject(have)) return objects({}, have, was, path);
    const key = isList(have) ? listKey(have) : undefined;
    if (!isList(have) || key === undefined) return [];
    return keyedLists([], have, key, was, path).filter(({ kind }) => kind === 'withdrawn');
  }

  return objects(desired, observed, before, []).filter(({ path }) => !ignored(path));
}

/** A link to another resource goes whole: what Azure shows beside its ID means nothing without it. */
function isLink(have: Json, was: Shape, path: Path): boolean {
  const id = branch(was, 'id') === 0 ? member(have, 'id') : undefined;
  return !isTag(path) && (isKeyedById(path) || (typeof id === 'string' && id.startsWith('/')));
}

function isKeyedById(path: Path): boolean {
  const last = path.at(-1);
  return typeof last === 'string' && isCaseless(last);
}
