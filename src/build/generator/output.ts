import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Descriptor } from '../../azure/catalog/descriptor.js';
import { fileOf, INDEX, readDescriptor, readIndex } from '../../azure/catalog/files.js';
import { listSome } from '../../json/text.js';
import type { Kind } from './kinds.js';
import { printDescriptor, printIndex } from './print/json.js';
import { printModule, printTypes } from './print/typescript.js';

/** A file to write, or to remove if it has no text. Its path is relative to the catalogue. */
export interface Change {
  readonly path: string;
  readonly text: string | undefined;
}

/** The kinds in a catalogue's folder. Its index is the lock on their names and API versions. */
export function readPublished(folder: string): Descriptor[] {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new Error(`${folder} is a file: choose another --out`);
  return existsSync(join(folder, INDEX)) ? readIndex(folder).map((summary) => readDescriptor(folder, summary)) : [];
}

/** What it takes to make a folder hold `next`. Only files that its index accounts for are replaced or removed. */
export function changesIn(folder: string, published: readonly Descriptor[], next: readonly Descriptor[]): Change[] {
  const ours = filesOf(published);
  const wanted = filesOf(next);
  // The index is written last, and files are removed after that, so an interrupted run can be run again.
  const changes = [...new Set([...ours.keys(), ...wanted.keys()])]
    .sort((a, b) => Number(a === INDEX) - Number(b === INDEX))
    .map((path) => ({ path, text: wanted.get(path) }))
    .filter(({ path, text }) => text !== readIfThere(join(folder, path)));

  const foreign = changes.map(({ path }) => path).filter((path) => !ours.has(path) && existsSync(join(folder, path)));
  if (foreign.length === 0) return changes;
  throw new Error(
    `${folder} has files in the way that were not generated: move ${listSome(foreign)}, or choose another --out`,
  );
}

export function applyChanges(folder: string, changes: readonly Change[]): void {
  for (const { path, text } of changes) {
    if (text !== undefined) write(join(folder, path), text);
  }
  for (const { path } of changes.filter(({ text }) => text === undefined)) {
    const file = join(folder, path);
    rmSync(file);
    if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
  }
}

export function writeDescriptions(folder: string, kinds: readonly Kind[]): void {
  for (const { descriptor, descriptions } of kinds) {
    const file = join(folder, fileOf(descriptor));
    const text = `${JSON.stringify(descriptions)}\n`;
    if (text !== readIfThere(file)) write(file, text);
  }
}

function filesOf(kinds: readonly Descriptor[]): Map<string, string> {
  const files = new Map(kinds.map((kind) => [fileOf(kind), printDescriptor(kind)]));
  for (const [service, ofService] of Map.groupBy(kinds, (kind) => kind.service)) {
    files.set(`${service}/index.js`, printModule(ofService)).set(`${service}/index.d.ts`, printTypes(ofService));
  }
  return files.set(INDEX, printIndex(kinds));
}

/** A checkout on Windows may have changed the line endings, which is no change. */
function readIfThere(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : undefined;
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
