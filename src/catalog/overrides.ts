/** Reads the data in `overrides/`, which has a file for each ARM namespace. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import type { Overrides } from './overrides-format.js';

const FOLDER = fileURLToPath(new URL('../../overrides', import.meta.url));

/** By lower-case type, of the namespaces that have been asked about. */
const known = new Map<string, { readonly type: string; readonly overrides: Overrides }>();
/** File names by lower-case namespace. A namespace that is not used costs nothing. */
let unread: Map<string, string> | undefined;

export function overridesFor(type: string): Overrides {
  load(type);
  return known.get(type.toLowerCase())?.overrides ?? {};
}

/** The child types, at any depth, that have overrides. */
export function overridesBelow(type: string): string[] {
  load(type);
  return [...known].filter(([key]) => key.startsWith(`${type.toLowerCase()}/`)).map(([, each]) => each.type);
}

function load(someType: string): void {
  const [namespace = ''] = someType.toLowerCase().split('/');
  unread ??= new Map(files().map((file) => [basename(file, '.yaml').toLowerCase(), file]));
  const file = unread.get(namespace);
  if (file) for (const [type, overrides] of read(file)) known.set(type.toLowerCase(), { type, overrides });
  unread.delete(namespace);
}

/** All that come with Armature, by type. */
export function builtInOverrides(): [type: string, overrides: Overrides][] {
  return files().flatMap(read);
}

function files(): string[] {
  return readdirSync(FOLDER).filter((file) => file.endsWith('.yaml'));
}

function read(file: string): [string, Overrides][] {
  return Object.entries(parse(readFileSync(join(FOLDER, file), 'utf8')) as Record<string, Overrides>);
}
