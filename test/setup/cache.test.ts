import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { cacheFolder } from '../../src/testing/programs/cache.js';
import { provide, type Toolset } from '../../src/testing/programs/conda.js';
import { eventually } from '../support/eventually.js';
import { installs, isRunning, Machine } from './machine.js';

const toolset: Toolset = { title: 'Tool 1.0', packages: { tool: '1.0' }, programs: ['tool'] };

let machine: Machine;
let bin: string;
beforeEach(() => {
  machine = new Machine();
  bin = join(machine.cache, 'tool-1.0', 'env', 'bin');
  machine.standIn('conda', installs(['tool']));
});
afterEach(() => machine.remove());

test.each<[string, NodeJS.ProcessEnv, string]>([
  ['under the home folder', { HOME: '/h' }, '/h/.cache/armature'],
  ['under XDG_CACHE_HOME', { HOME: '/h', XDG_CACHE_HOME: '/x' }, '/x/armature'],
  ['at ARMATURE_CACHE_DIR', { XDG_CACHE_HOME: '/x', ARMATURE_CACHE_DIR: '/a' }, '/a'],
  ['not moved by empty variables', { HOME: '/h', XDG_CACHE_HOME: '', ARMATURE_CACHE_DIR: '' }, '/h/.cache/armature'],
])('the cache is %s', (_name, env, folder) => {
  expect(cacheFolder(env)).toBe(folder);
});

test('what is installed is used in silence, even once the installer has gone', async () => {
  const messages: string[] = [];
  const search = { env: machine.env, progress: (message: string) => messages.push(message) };
  await provide(toolset, search);
  rmSync(join(machine.bin, 'conda'));
  expect(await provide(toolset, search)).toEqual({ bin });
  expect(messages).toEqual(['Installing Tool 1.0 from conda-forge with conda (first run only)']);
});

test('a new pin is a new installation', async () => {
  await provide(toolset, machine);
  expect(await provide({ ...toolset, packages: { tool: '2.0' } }, machine)).not.toEqual({ bin });
  expect(machine.calls('conda')).toHaveLength(2);
});

test('installs that overlap agree on one copy', async () => {
  const untilAllHaveBegun = 'until [ $(wc -l < "$ROOT/conda.calls") -eq 3 ]; do sleep 0.05; done';
  machine.standIn('conda', `${installs(['tool'])}\n${untilAllHaveBegun}`);
  expect(await Promise.all([1, 2, 3].map(() => provide(toolset, machine)))).toEqual([{ bin }, { bin }, { bin }]);
  expect(readdirSync(machine.cache).sort()).toEqual(['tool-1.0', expect.stringMatching(/^tool-1\.0\./)]);
  expect(existsSync(join(bin, 'tool'))).toBe(true);
});

test.each([
  ['fails at the very end', `${installs(['tool'])}\necho "disk full" >&2; exit 1`, 'conda failed (exit 1): disk full'],
  ['leaves a program out', installs(['other']), 'conda did not install tool'],
])('an install that %s is reported, and leaves nothing', async (_name, script, obstacle) => {
  machine.standIn('conda', script);
  expect(await provide(toolset, machine)).toEqual({ obstacle });
  expect(readdirSync(machine.cache)).toEqual([]);
});

test('aborting ends the installer and leaves nothing', async () => {
  machine.standIn('conda', 'exec sleep 600');
  const controller = new AbortController();
  const installing = provide(toolset, { env: machine.env, signal: controller.signal });
  await eventually(() => expect(machine.calls('conda')).toHaveLength(1));
  controller.abort(new Error('enough'));
  await expect(installing).rejects.toThrow('enough');
  expect(isRunning(machine.calls('conda')[0]!.pid)).toBe(false);
  expect(readdirSync(machine.cache)).toEqual([]);
});

test('what a killed install left is swept away once nobody can be working on it', async () => {
  const [old, recent] = [join(machine.cache, 'tool-1.0.old'), join(machine.cache, 'tool-1.0.recent')];
  for (const attempt of [old, recent]) mkdirSync(join(attempt, 'env'), { recursive: true });
  utimesSync(old, 0, 0);
  expect(await provide(toolset, machine)).toEqual({ bin });
  expect([old, recent].filter(existsSync).map((path) => basename(path))).toEqual(['tool-1.0.recent']);
});

test('an installation that has lost a program is replaced', async () => {
  await provide(toolset, machine);
  rmSync(join(bin, 'tool'));
  expect(await provide(toolset, machine)).toEqual({ bin });
  expect(existsSync(join(bin, 'tool'))).toBe(true);
});
