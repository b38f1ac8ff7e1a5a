import { execFile, type ExecFileOptions } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One run of a build. */
export interface Job {
  /** For files that go when the job ends. Programs run there. */
  readonly folder: string;
  readonly progress: (message: string) => void;
  readonly signal: AbortSignal;
}

export interface Outcome {
  readonly stdout: string;
  readonly stderr: string;
  /** Whether there is no such program. */
  readonly missing: boolean;
  /** What the program said as it failed. */
  readonly failure: string | undefined;
}

export async function runJob<T>(options: Omit<Job, 'folder'>, work: (job: Job) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'armature-package-'));
  try {
    return await work({ ...options, folder });
  } catch (error) {
    throw options.signal.aborted ? new Error('interrupted', { cause: error }) : error;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function execute(
  program: string,
  args: readonly string[],
  { folder, signal }: Job,
  options: Pick<ExecFileOptions, 'env' | 'timeout'> = {},
): Promise<Outcome> {
  const all = { ...options, cwd: folder, signal, killSignal: 'SIGKILL', maxBuffer: Infinity } as const;
  return new Promise((resolve) => {
    execFile(program, args, all, (error, stdout, stderr) => {
      const ending = error?.killed ? 'it did not end in time' : `it ended with ${error?.signal ?? error?.code}`;
      const failure = error ? stderr.trim() || ending : undefined;
      resolve({ stdout, stderr, missing: error?.code === 'ENOENT', failure });
    });
  });
}
