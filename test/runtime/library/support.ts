import { execFile, type ExecFileOptions } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const ARMATURE = inRepository('dist/cli/main.js');

const made: string[] = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })), 60_000);

export function temporaryFolder() {
  made.push(realpathSync(mkdtempSync(join(tmpdir(), 'armature-library-'))));
  return made.at(-1)!;
}

export function copyExample(name: string, to: string) {
  const filter = (path: string) => !['node_modules', 'package-lock.json'].includes(basename(path));
  cpSync(inRepository(`examples/providers/${name}`), to, { recursive: true, filter });
}

/** A copy of an example provider that is linked to this clone, as an install by path would leave it. */
export function linkedExample(name: string) {
  const folder = temporaryFolder();
  copyExample(name, folder);
  link(folder);
  return { folder, program: join(folder, 'src/main.ts') };
}

/** Gives a project this clone, and the clone's own copies of what the examples need. */
export function link(folder: string) {
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  const links = { 'crossplane-armature': inRepository(''), '.bin/armature': ARMATURE };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, 'node_modules', name));
  for (const name of ['@types', 'pg', '.bin/tsc']) {
    symlinkSync(inRepository(`node_modules/${name}`), join(folder, 'node_modules', name));
  }
}

export function run(program: string, args: string[], options: ExecFileOptions = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(program, args, { ...options, encoding: 'utf8', maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export const node = (args: string[], cwd = inRepository('')) => run(process.execPath, args, { cwd });
