/** What the readers of users' files agree on. */
import { getSystemErrorMap } from 'node:util';
import type { ReportedProblem } from './problems.js';

/** The files of a directory that are read. */
export const MANIFEST_FILE: RegExp = /\.(ya?ml|json)$/i;

export const NOTHING_FOUND: ReportedProblem = {
  cause: 'no manifest was found',
  next: 'name files that hold Kubernetes objects, or directories with .yaml, .yml or .json files',
};

/** Why the system refused, without the call and the path that Node's message adds. */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
