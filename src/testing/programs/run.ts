import { spawn } from 'node:child_process';
import { basename } from 'node:path';

export interface RunOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly stdin?: string;
  readonly signal?: AbortSignal;
}

/** Runs a program to its end and returns its standard output. On failure, the error carries what the program said. */
export function run(program: string, args: readonly string[], { env, stdin, signal }: RunOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn(program, args, { env });
    const abort = (): void => void child.kill('SIGKILL');
    signal?.addEventListener('abort', abort);

    let stdout = '';
    let stderr = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    // A program that exits without reading breaks the pipe. Its exit status is the better report.
    child.stdin.on('error', () => {}).end(stdin);

    child.on('error', (cause) => reject(new Error(`Cannot run ${program}: ${cause.message}`, { cause })));
    // An abort does not wait for the pipes to close, because a grandchild may be holding them open.
    child.on('exit', () => signal?.aborted && reject(signal.reason));
    child.on('close', (code, killedBy) => {
      signal?.removeEventListener('abort', abort);
      if (code === 0) return resolve(stdout);
      const said = stderr.trim() || stdout.trim() || 'it printed nothing';
      reject(new Error(`${basename(program)} failed (${killedBy ?? `exit ${code}`}): ${said}`));
    });
  });
}

/** The message of whatever was thrown. `instanceof Error` would miss errors from another realm, as under jest. */
export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
}
