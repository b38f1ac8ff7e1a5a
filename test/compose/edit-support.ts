import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { ARMATURE, node } from '../runtime/library/support.js';
import { folderWith } from './projects.js';

export const HEAD = `apiVersion: compose.arm.crossplane.io/v1beta1
kind: App
metadata: { name: shop }
spec:
  location: westeurope
  resources:
`;

/** A temporary folder, with an app.yaml if there is anything to put in it. */
export function project(app?: string | Buffer) {
  const root = folderWith(app === undefined ? {} : { 'app.yaml': app });
  const at = (name: string) => join(root, name);
  const read = (name: string) => readFileSync(at(name), 'utf8');
  const write = (name: string, contents: string | Buffer) => writeFileSync(at(name), contents);
  return {
    root,
    at,
    read,
    write,
    armature: (...args: string[]) => node([ARMATURE, ...args], root),
    replace(name: string, from: string | RegExp, to: string) {
      expect(read(name)).toMatch(from);
      write(name, read(name).replace(from, to));
    },
    /** Every file's bytes, by its path. */
    snapshot: (): Record<string, string> =>
      Object.fromEntries(
        readdirSync(root, { recursive: true, encoding: 'utf8' })
          .filter((name) => statSync(at(name)).isFile())
          .map((name) => [name, readFileSync(at(name), 'latin1')]),
      ),
  };
}

export const differing = (before: object, after: object) =>
  Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name])
    .sort();
