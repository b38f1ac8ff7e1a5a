import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import type { Field, Fields } from '../../../src/azure/catalog/descriptor.js';
import { mapFields } from '../../../src/build/generator/walk.js';

const made: string[] = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder with these files in it. */
export function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'armature generator '));
  made.push(folder);
  return put(folder, files);
}

export function put(folder: string, files: Record<string, string>): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

type Shape = 'string' | 'number' | 'secret' | Shape[] | { [name: string]: Shape } | (() => object);
const FLAGS: Record<string, number> = { '!': 1, '<': 2, '>': 4 };

/**
 * A Bicep `types.json` from sketches of bodies, by `type@version`. A member's name may end in `!` for required, `<` for
 * read-only or `>` for write-only. A function gives a node as it is, and an object that is used twice is one node.
 */
export function bicepTypes(
  resources: Record<string, Shape> | ((link: (shape: Shape) => object) => Record<string, Shape>),
) {
  const nodes: object[] = [];
  const seen = new Map<Shape, number>();
  const link = (shape: Shape) => {
    if (!seen.has(shape)) {
      const index = nodes.push({}) - 1;
      seen.set(shape, index);
      nodes[index] = nodeOf(shape);
    }
    return { $ref: `#/${seen.get(shape)}` };
  };
  const nodeOf = (shape: Shape): object => {
    if (typeof shape === 'function') return shape();
    if (shape === 'number') return { $type: 'IntegerType' };
    if (typeof shape === 'string') return { $type: 'StringType', sensitive: shape === 'secret' };
    if (Array.isArray(shape)) return { $type: 'ArrayType', itemType: link(shape[0]!) };
    const properties = Object.entries(shape).map(([key, inner]) => [
      key.replace(/[!<>]$/, ''),
      { type: link(inner), flags: FLAGS[key.at(-1)!] ?? 0, description: `About ${key}` },
    ]);
    return { $type: 'ObjectType', name: `Model${nodes.length}`, properties: Object.fromEntries(properties) };
  };
  for (const [name, shape] of Object.entries(typeof resources === 'function' ? resources(link) : resources)) {
    const body = link(shape);
    nodes.push({ $type: 'ResourceType', name, body, readableScopes: 8, writableScopes: 8 });
  }
  return JSON.stringify(nodes);
}

export function literal(value: string) {
  return () => ({ $type: 'StringLiteralType', value });
}

/** Every member at every depth, by path. */
export function flatten(fields: Fields): Map<string, Field> {
  const found = new Map<string, Field>();
  mapFields(fields, (field, path) => {
    found.set(path, field);
    return field;
  });
  return found;
}
