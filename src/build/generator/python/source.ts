/**
 * Microsoft's Python packages are generated and formatted, so their layout is regular enough to be read by pattern.
 * They are never run.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The text of each file in a folder whose name matches. */
export function filesIn(folder: string, names: RegExp): string[] {
  const files = readdirSync(folder).filter((file) => names.test(file));
  return files.sort().map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n'));
}

/** The classes and functions at the top level of a file, by name. */
export function definitionsIn(text: string): [name: string, text: string][] {
  return text
    .split(/^(?:class|def) /m)
    .flatMap((block, index) => (index > 0 ? [[find(block, /^(\w+)/) ?? '', block]] : []));
}

/** The first group of the first match. */
export function find(text: string, pattern: RegExp): string | undefined {
  return pattern.exec(text)?.[1];
}

/** The first two groups of every match. */
export function pairsIn(text: string, pattern: RegExp): [string, string][] {
  return [...text.matchAll(pattern)].map(([, first = '', second = '']) => [first, second]);
}

export function literalsIn(text: string): string[] {
  return pairsIn(text, /(["'])(.*?)\1/g).map(([, value]) => value);
}
