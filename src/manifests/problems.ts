import { getSystemErrorMap } from 'node:util';
import { count, printable } from '../json/printable.js';

export interface ReportedProblem {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The kind, then `namespace/name` or `name`. */
  readonly object?: string;
  readonly path?: string;
  readonly cause: string;
  /** What to do about it. */
  readonly next: string;
}

/** Each problem begins with `file:line:column`, which editors and terminals make into a link. */
export function formatProblems(problems: readonly ReportedProblem[]): string {
  return printable(problems.flatMap(linesOf));
}

/** An error that lists all of `problems`, under a heading such as "app.yaml has 2 problems". */
export function refusal(subject: string, problems: readonly ReportedProblem[], verb = 'has'): Error {
  return new Error(`${subject} ${verb} ${count(problems.length, 'problem')}:\n${formatProblems(problems).trimEnd()}`);
}

function linesOf({ file, line, column, object, path, cause, next }: ReportedProblem): string[] {
  const place = [file, line, column].filter(Boolean).join(':');
  return [[place, object, path, cause].filter(Boolean).join(': '), `  ${next}`];
}

export const NOTHING_FOUND: ReportedProblem = {
  cause: 'no manifest was found',
  next: 'name files that hold Kubernetes objects, or directories with .yaml, .yml or .json files',
};

/** Why the system refused, without the call and the path that Node's message adds. */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
