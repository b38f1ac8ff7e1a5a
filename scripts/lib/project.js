import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @param {...string} segments */
export function inProject(...segments) {
  return join(ROOT, ...segments);
}

/** @param {string} message */
export function progress(message) {
  console.error(`armature: ${message}`);
}

/**
 * Runs a tool, by default in the project's root. What it prints is shown only if it fails.
 *
 * @param {string} program
 * @param {string[]} args
 * @param {string} failure What went wrong and what to do about it, to follow the tool's own output.
 * @param {string} [cwd]
 */
export function runQuietly(program, args, failure, cwd = ROOT) {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) throw new Error(`Cannot run ${program}: ${error.message}`);
  if (status === 0) return;
  process.stderr.write(stdout + stderr);
  throw new Error(failure);
}

/**
 * Runs a script's body, and reports a failure as its message alone.
 *
 * @param {() => void | Promise<void>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    progress(error instanceof Error ? error.message : String(error));
    process.exitCode = 1;
  }
}
