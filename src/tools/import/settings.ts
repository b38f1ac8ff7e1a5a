/** Tells what a user set from what Azure reports, in the body of a GET. */
import { conform } from '../../azure/catalog/conform.js';
import type { Field } from '../../azure/catalog/descriptor.js';
import { declared } from '../../azure/catalog/facts.js';
import { sameScalar } from '../../azure/drift/equivalence.js';
import { listKey } from '../../azure/drift/lists.js';
import { isReportedName } from '../../azure/drift/reported.js';
import { isTag } from '../../azure/drift/spelling.js';
import { asked } from '../../azure/drift/writable.js';
import { OWNER_TAG } from '../../external/arm/owner-tag.js';
import { getAt, removeAll } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../json/value.js';
import { isWithin } from './ids.js';

export interface Settings {
  /** It still has the secrets that Azure showed. */
  readonly body: JsonObject;
  /** Where `body` has members that its schema does not. */
  readonly undeclared: readonly Path[];
}

const STATE = /(status|state)$/i;
/** The states that users choose. */
const SWITCH = /^(enabled|disabled|on|off|approved|rejected)$/i;
const PLACE = /^(subscriptionId|resourceGroup)$/i;

export function settingsOf(id: string, live: JsonObject, schema: Field | undefined): Settings {
  const undeclared: Path[] = [];

  /** `isSentWhole` holds within a list without keys, where an update keeps nothing that the spec lacks. */
  function ofValue(value: Json, field: Field | undefined, path: Path, isSentWhole: boolean): Json {
    if (isList(value)) {
      const isWhole = isSentWhole || listKey(value) === undefined;
      const items = field?.type === 'any' ? field : field?.items;
      return value.map((item, at) => ofValue(item, items, [...path, at], isWhole));
    }
    if (isObject(value)) return ofObject(value, field, path, isSentWhole);
    return field ? asDeclared(value, field, path) : value;
  }

  function ofObject(object: JsonObject, holder: Field | undefined, path: Path, isSentWhole: boolean): JsonObject {
    const isMap = holder?.type === 'map' || isTag(path);
    // In a document of the user's, such as a policy rule, `equals: ""` is not the same as nothing.
    const keepsBlanks = isTag(path) || (isSentWhole && holder?.type !== 'object');
    const members = entries(object).flatMap(([key, value]): [string, Json][] => {
      const field = isMap ? holder?.items : declared(holder, key);
      const name = isMap ? key : spelling(holder, key);
      const here = [...path, name];
      if (isTag(path) ? key.toLowerCase() === OWNER_TAG : field?.readOnly || isEnvelope(object, key, path)) return [];
      if (field?.secret) return [[name, value]];
      // Azure blanks secrets, and not only those that are known for such.
      if (value === '' && !keepsBlanks && !field?.required) return [];
      if (!field && !isMap && holder?.type !== 'any' && isReported(key, value, path)) return [];

      const kept = ofValue(value, field ?? (holder?.type === 'any' ? holder : undefined), here, isSentWhole);
      const isShell = isEmpty(kept) && (!isEmpty(value) || path.length === 0);
      if (isShell && !isMap && !field?.required && !key.startsWith('/')) return [];
      if (!field && holder?.type === 'object' && !holder.open) undeclared.push(here);
      return [[name, kept]];
    });
    return Object.fromEntries(members);
  }

  /** Many an element of a list is shown as a resource within this one. Its name is all that a PUT needs. */
  function isEnvelope(object: JsonObject, key: string, path: Path): boolean {
    if (typeof path.at(-1) !== 'number') return false;
    const isInner = typeof object.name === 'string' && typeof object.id === 'string' && isWithin(object.id, id);
    return (
      key === 'etag' || (isInner && (key === 'id' || (key === 'type' && String(object.type as string).includes('/'))))
    );
  }

  return { body: ofObject(asked(live), schema, [], false), undeclared };
}

/** An object that held nothing else goes too, unless it is an element, or an entry whose key is an ID. */
export function leaveOut(body: JsonObject, path: Path): JsonObject {
  if (getAt(body, path) === undefined) return body;
  const [rest, above, key] = [removeAll(body, [path]), path.slice(0, -1), path.at(-2)];
  return typeof key === 'string' && !key.startsWith('/') && isEmpty(getAt(rest, above)) ? leaveOut(rest, above) : rest;
}

/** What has to be left out for Azure to keep `path`. An update replaces a list without keys whole, unless it is left out. */
export function toDrop(body: JsonObject, path: Path): Path {
  const depth = path.findIndex((step, at) => {
    const list = getAt(body, path.slice(0, at));
    if (typeof step === 'string' || !isList(list)) return false;
    const key = listKey(list);
    return key === undefined || at === path.length - 1 || key.split('+').includes(path[at + 1] as string);
  });
  return depth < 0 ? path : path.slice(0, depth);
}

/** The API server, unlike Azure, minds the case of a name. */
function spelling({ fields = {} }: Field = { type: 'any' }, key: string): string {
  if (Object.hasOwn(fields, key)) return key;
  return Object.keys(fields).find((name) => name.toLowerCase() === key.toLowerCase()) ?? key;
}

function isReported(key: string, value: Json, path: Path): boolean {
  if (isReportedName(key) || key === 'privateEndpointConnections') return true;
  if (path.length === 0) return PLACE.test(key) || STATE.test(key);
  // Deeper down, a state is as often a part of an address, or a setting.
  if (path.at(-1) !== 'properties' || !STATE.test(key)) return false;
  return typeof value === 'string' ? !SWITCH.test(value) : isObject(value) && /status$/i.test(key);
}

/** Services break their own schemas in ways that mean nothing to them, and that the API server would refuse. */
function asDeclared(value: Json, field: Field, path: Path): Json {
  if (value === null) return value;
  const typed = conform({ value: { type: field.type } }, { value }).value ?? value;
  const same = [typed, ...(field.enum ?? [])].filter((each) => sameScalar(each, value, path, undefined));
  return same.find((each) => field.enum?.includes(each as string) ?? true) ?? value;
}

function isEmpty(value: Json | undefined): boolean {
  return isObject(value) && entries(value).length === 0;
}
