/** The files of a catalogue. Users commit them, so they may be damaged, or come from another version. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../json/decode.js';
import { isList, isObject, member, tryParseJson, type Json } from '../../json/value.js';
import type { Descriptions, Descriptor, KindSummary } from './descriptor.js';

export const INDEX = 'index.json';

export function fileOf({ service, kind }: KindSummary): string {
  return `${service}/${kind}.json`;
}

/** Format 1 is a bare list. A later one must be an object that states its version, so that it is refused here. */
export function readIndex(folder: string): KindSummary[] {
  const file = join(folder, INDEX);
  const index = readJson(file);
  if (isList(index) && index.every(isSummary)) return index as unknown as KindSummary[];
  const format = member(index, 'v');
  if (typeof format === 'number' && format > 1) {
    throw new Error(`${file} is in format ${format}, from a newer version of Armature: upgrade Armature`);
  }
  throw new Error(`${file} is not an index of kinds: restore it, or choose another folder`);
}

export function readDescriptor(folder: string, summary: KindSummary): Descriptor {
  const file = join(folder, fileOf(summary));
  const descriptor = readJson(file);
  if (isObject(member(descriptor, 'fields')) && isList(member(descriptor, 'scopes'))) {
    return { ...(descriptor as unknown as Descriptor), ...summary };
  }
  throw new Error(`${file} is missing or damaged: restore it, or take its line out of ${INDEX} and generate it afresh`);
}

export function readDescriptions(folder: string, summary: KindSummary): Descriptions | undefined {
  const file = join(folder, fileOf(summary));
  if (!existsSync(file)) return undefined;
  const descriptions = readJson(file);
  if (isObject(descriptions)) return descriptions as Descriptions;
  throw new Error(`${file} is damaged: remove it, or generate it afresh`);
}

/** Names become paths that may be removed, so they must be nothing but names. */
function isSummary(entry: Json): boolean {
  return ['service', 'kind', 'plural', 'type', 'apiVersion'].every((key) => {
    const value = member(entry, key);
    return typeof value === 'string' && (key === 'type' || /^\w[\w.-]*$/.test(value));
  });
}

function readJson(file: string): Json | undefined {
  return existsSync(file) ? tryParseJson(decodeText(readFileSync(file))) : undefined;
}
