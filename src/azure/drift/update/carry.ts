import type { Path } from '../../../json/path.js';
import { entries, isList, isObject, mapMembers, member, type Json, type JsonObject } from '../../../json/value.js';
import { byKey, listKey } from '../lists.js';
import { keyIn } from '../spelling.js';

/**
 * A copy of `body` with each selected path as `live` has it, or without it where `live` has none. A list element that
 * is new to Azure stays whole: for that element, this write is the create.
 */
export function carry(body: JsonObject, live: JsonObject, selected: (path: Path) => boolean): JsonObject {
  function values(own: Json | undefined, theirs: Json | undefined, path: Path): Json | undefined {
    if (selected(path)) return theirs;
    if (isList(own)) return isList(theirs) ? lists(own, theirs, path) : own;
    if (isObject(own)) return objects(own, isObject(theirs) ? theirs : {}, path);
    if (own !== undefined || !isObject(theirs)) return own;
    const carried = objects({}, theirs, path);
    return entries(carried).length > 0 ? carried : undefined;
  }

  function objects(own: JsonObject, theirs: JsonObject, path: Path): JsonObject {
    const paired = new Set(entries(own).map(([key]) => keyIn(theirs, key, own)));
    return {
      ...mapMembers(own, (value, key) => values(value, member(theirs, keyIn(theirs, key, own)), [...path, key])),
      ...mapMembers(theirs, (value, key) => (paired.has(key) ? undefined : values(undefined, value, [...path, key]))),
    };
  }

  function lists(own: readonly Json[], theirs: readonly Json[], path: Path): Json[] {
    const pair = (element: Json, other: Json | undefined, step: Path[number]): Json =>
      other === undefined ? element : (values(element, other, [...path, step]) ?? element);
    const key = listKey(own, theirs);
    if (key === undefined) return own.map((element, at) => pair(element, theirs[at], at));

    const [ours, others] = [byKey(own, key), byKey(theirs, key)];
    return [
      ...[...ours].map(([name, { element, step }]) => pair(element, others.get(name)?.element, step)),
      ...[...others]
        .filter(([name, { step }]) => !ours.has(name) && selected([...path, step]))
        .map(([, { element }]) => element),
    ];
  }

  return objects(body, live, []);
}
