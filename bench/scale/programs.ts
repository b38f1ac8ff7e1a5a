import { join } from 'node:path';
import { bundle, MAIN } from '../../dist/build/packaging/bundle/bundle.js';
import { writeFiles } from '../../dist/build/packaging/files.js';
import { ARMATURE, programOf } from '../../dist/build/packaging/npm-package.js';
import { NODE_FLAGS } from '../../dist/build/packaging/runtime.js';
import { buildGoProvider } from './go.ts';
import type { ProviderName, Settings } from './settings.ts';

export const CACHE = join(ARMATURE.root, '.cache/bench');

export interface Program {
  readonly name: ProviderName;
  readonly path: string;
  /** With these flags, which both providers take. */
  readonly args: (flags: readonly string[]) => string[];
}

/** Armature goes into `folder`, as the bundle that its package holds. */
export async function build(name: ProviderName, settings: Settings, folder: string): Promise<Program> {
  if (name === 'baseline') {
    return { name, path: await buildGoProvider(join(CACHE, name)), args: (flags) => ['--api=arm', ...flags] };
  }
  await writeFiles(folder, await bundle(ARMATURE, programOf(ARMATURE)));
  const { nodeArg, providerArg, profile } = settings;
  const profiling = profile === undefined ? [] : ['--cpu-prof', `--cpu-prof-dir=${profile}`];
  const command = [...NODE_FLAGS, ...nodeArg, ...profiling, join(folder, MAIN), 'run', '--health-probe-bind-addr=0'];
  return { name, path: process.execPath, args: (flags) => [...command, ...flags, ...providerArg] };
}
