import { onPath, run } from '../../src/testing/programs/index.js';
import { inRepository } from '../library/support.js';

/** A backstop for a first build, which compiles Kubernetes's client libraries. */
export const GO_BUILD_MS = 1_800_000;
export const GO_MODULE = inRepository('interop');

export function go(command: string, ...args: string[]) {
  if (!onPath('go', process.env)) throw new Error('The interop tests need Go 1.26 or later on PATH.');
  return run('go', [command, '-C', GO_MODULE, ...args], { env: process.env });
}

/** Returns the program's path. */
export async function buildGoProvider() {
  const program = inRepository('.cache/go-provider');
  await go('build', '-ldflags=-s -w', '-o', program, './cmd/provider');
  return program;
}
