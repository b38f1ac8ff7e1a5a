import { fileURLToPath } from 'node:url';
import { onPath, run } from '../../dist/testing/programs/index.js';

export const GO_MODULE = fileURLToPath(new URL('../../interop', import.meta.url));

export function go(command: string, ...args: string[]): Promise<string> {
  if (!onPath('go', process.env)) throw new Error('The provider in interop/ needs Go 1.26 or later on PATH.');
  return run('go', [command, '-C', GO_MODULE, ...args], { env: process.env });
}

/** Returns `program`, the path to build it at. */
export async function buildGoProvider(program: string): Promise<string> {
  await go('build', '-ldflags=-s -w', '-o', program, './cmd/provider');
  return program;
}
