/** The stored form of the state. Users keep it in their objects, so a change to it is a new format and a migration. */
import { deflateSync, inflateSync } from 'node:zlib';
import { isObject, type JsonObject } from '../../../json/value.js';
import { owns, UNCLAIMED, type State } from '../machine/state.js';
import { fromFormat1 } from './format-1.js';
import { isState } from './schema.js';

const FORMAT = 2;
/** A larger state is compressed. It mirrors the spec's paths, and annotations have room for 256 KiB in all. */
const PLAIN_BYTES = 16 * 1024;
const MOST_BYTES = 8 * 1024 * 1024;

export function encodeState(state: State): JsonObject {
  const text = JSON.stringify(state);
  if (text.length <= PLAIN_BYTES) return { v: FORMAT, ...(JSON.parse(text) as JsonObject) };
  return { v: FORMAT, deflated: deflateSync(text).toString('base64') };
}

/**
 * Whoever can edit the object can edit its state. One that is malformed, or at odds with the pin, counts as lost: the
 * claim stays as the pin has it, and the resource is compared anew.
 */
export function decodeState(stored: unknown, owned: boolean, wasCreated = false): State {
  if (isObject(stored) && typeof stored.v === 'number' && stored.v > FORMAT) {
    throw new Error(`the state is in format ${stored.v}, from a newer version of Armature; upgrade Armature`);
  }
  const state = parse(stored, owned, wasCreated);
  if (isState(state) && owns(state) === owned) return state;
  return owned ? { phase: 'adopted' } : UNCLAIMED;
}

function parse(stored: unknown, owned: boolean, wasCreated: boolean): unknown {
  if (!isObject(stored)) return undefined;
  const { v: format, deflated, ...state } = stored;
  try {
    if (format === undefined) return fromFormat1(stored, owned, wasCreated);
    if (typeof deflated !== 'string') return state;
    return JSON.parse(inflateSync(Buffer.from(deflated, 'base64'), { maxOutputLength: MOST_BYTES }).toString());
  } catch {
    return undefined;
  }
}
