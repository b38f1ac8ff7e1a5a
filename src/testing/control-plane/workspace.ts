import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** A private temporary folder that does not outlive this process. */
export interface Workspace {
  readonly folder: string;
  readonly remove: () => Promise<void>;
}

export async function createWorkspace(purpose: string): Promise<Workspace> {
  const folder = await mkdtemp(join(resolve(tmpdir()), `armature-${purpose}-`));
  // When this process is killed, the servers die while the folder is being removed, and may get a last file in.
  const remove = deferCommand('/bin/sh', [
    '-c',
    'command -p rm -rf "$0" || { command -p sleep 1; command -p rm -rf "$0"; }',
    folder,
  ]);
  return { folder, remove };
}

/**
 * Arranges for a command to run once: when the returned function is called, or else when this process ends, however
 * it ends. The function rejects if the command fails.
 */
export function deferCommand(program: string, args: readonly string[]): () => Promise<void> {
  const child = spawn('/bin/sh', ['-c', 'read -r _; exec "$@"', 'deferred', program, ...args], {
    env: process.env,
    // No pipe for its output: with this process gone, the first write to one would kill it.
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  const succeeded = once(child, 'exit').then(
    ([code]) => code === 0,
    () => false,
  );
  return async () => {
    child.stdin.destroy();
    if (!(await succeeded)) throw new Error(`Cleaning up failed. Run it by hand: ${[program, ...args].join(' ')}`);
  };
}
