/** What `synth` made last time: the base of its merges. It holds data and no text, so layout and line endings play no part. */
import { entries, isObject, member, sameJson, tryParseJson, type JsonObject } from '../../json/value.js';
import type { Revision } from './save.js';
import { lineEndingOf, type Source } from './source.js';

/** With no extension, so that nothing that reads a folder of manifests takes it for one. */
export const STATE_FILE = '.armature-synth';
const VERSION = 1;
const ABOUT = 'What armature synth last made of the App. Commit it, and do not edit it.';
/** Keys become the names of files. */
const KEY = /^[a-z\d][a-z\d.-]*$/;

export interface State {
  /** As `namespace/name`, or `name`. */
  readonly app: string;
  readonly resources: ReadonlyMap<string, JsonObject>;
}

export function parseState({ file, bytes, text }: Source): State | undefined {
  if (!bytes) return undefined;
  const stored = tryParseJson(text);
  const [version, app, resources] = ['version', 'app', 'resources'].map((name) => member(stored, name));
  if (typeof version === 'number' && version > VERSION) {
    throw new Error(`${file} has the format ${version}, and this Armature knows only ${VERSION}; upgrade Armature`);
  }
  const pairs = isObject(resources) ? entries(resources) : undefined;
  if (
    version === VERSION &&
    typeof app === 'string' &&
    pairs?.every(([key, each]) => KEY.test(key) && isObject(each))
  ) {
    return { app, resources: new Map(pairs as [string, JsonObject][]) };
  }
  const cause = /^<{7}/m.test(text) ? 'has an unresolved Git conflict' : 'is damaged';
  throw new Error(`${file} ${cause}; restore it from Git, or delete it, and each file that differs will be a conflict`);
}

/** None if the file says so already. */
export function reviseState(source: Source, { app, resources }: State): Revision[] {
  const stored = { version: VERSION, about: ABOUT, app, resources: Object.fromEntries(resources) };
  if (sameJson(tryParseJson(source.text), stored)) return [];
  return [{ source, text: `${JSON.stringify(stored, undefined, 2)}\n`.replaceAll('\n', lineEndingOf(source.text)) }];
}
