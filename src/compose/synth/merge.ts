/** The three-way merge of one manifest, field by field. Pure. */
import type { Path, Segment } from '../../json/path.js';
import { entries, isList, isObject, member, sameJson, type Json, type JsonObject } from '../../json/value.js';
import { keyOf } from '../edit/lists.js';

/** What `synth` wrote last time, what the file says now, and what the App gives now. */
export interface Versions<T> {
  readonly base: T;
  readonly file: T;
  readonly app: T;
}

type Value = Json | undefined;
type Members = ReadonlyMap<string, Json>;

export interface Clash extends Versions<Value> {
  readonly path: Path;
}

/** Their members have nothing to do with each other, so that having none is the same as being absent. */
const BAGS: readonly Segment[] = ['tags', 'labels', 'annotations'];

/** Where both changed one thing in different ways, there is a clash, and `winner` has its way. */
export function merge(
  versions: Versions<JsonObject>,
  winner: 'file' | 'app',
): { readonly merged: JsonObject; readonly clashes: readonly Clash[] } {
  const clashes: Clash[] = [];

  function mergeValues(values: Versions<Value>, path: Path): Value {
    const { base, file, app } = values;
    if (sameJson(base, app) || sameJson(file, app)) return file;
    if (sameJson(base, file)) return app;

    const present = [base, file, app].filter((value) => value !== undefined);
    const isDropped = file === undefined || app === undefined;
    // A part that one side dropped and the other changed is a clash: the changes alone would be a fragment.
    if (present.every(isObject) && (!isDropped || BAGS.includes(path.at(-1) ?? ''))) {
      const members = each(values, (value) => new Map(entries((value ?? {}) as JsonObject)));
      const merged = mergeMembers(members, (name) => [...path, name]);
      return isDropped && merged.length === 0 ? undefined : Object.fromEntries(merged);
    }
    const key = present.every(isList) ? keyOf(...present) : undefined;
    if (key !== undefined) {
      const byKey = (list: Value): Members =>
        new Map(((list ?? []) as Json[]).map((element) => [member(element, key) as string, element]));
      const merged = mergeMembers(each(values, byKey), (value) => [...path, { key, value }]);
      return isDropped && merged.length === 0 ? undefined : merged.map(([, element]) => element);
    }
    clashes.push({ path, ...values });
    return values[winner];
  }

  function mergeMembers(members: Versions<Members>, pathOf: (name: string) => Path): [string, Json][] {
    return inOrder([...members.file.keys()], [...members.app.keys()]).flatMap((name) => {
      const value = mergeValues(
        each(members, (version) => version.get(name)),
        pathOf(name),
      );
      return value === undefined ? [] : [[name, value]];
    });
  }

  return { merged: mergeValues(versions, []) as JsonObject, clashes };
}

function each<From, To>({ base, file, app }: Versions<From>, map: (version: From) => To): Versions<To> {
  return { base: map(base), file: map(file), app: map(app) };
}

/** The file's order, with each of the App's other names behind the one that it follows there. */
function inOrder(inFile: readonly string[], inApp: readonly string[]): string[] {
  const names = [...inFile];
  for (const [index, name] of inApp.entries()) {
    if (!names.includes(name)) names.splice(index === 0 ? 0 : names.indexOf(inApp[index - 1] as string) + 1, 0, name);
  }
  return names;
}
