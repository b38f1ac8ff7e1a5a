import type { Report, ReportedProblem } from './validate.js';

/** What could move a terminal's cursor, forge a line of a log, or hide or reorder the text around it. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** Each problem begins with `file:line:column`, which editors and terminals make into a link. */
export function formatText({ checked, skipped, problems }: Report): string {
  const others = skipped > 0 ? `, ${skipped} of other APIs skipped` : '';
  const summary = `${count(checked, 'object')} checked${others}: ${count(problems.length, 'problem')}`;
  return printable([...problems.flatMap(linesOf), summary]);
}

export function formatJson(report: Report): string {
  return printable(JSON.stringify(report, undefined, 2).split('\n'));
}

/** The problems alone, for commands whose result is something else. */
export function formatProblems(problems: readonly ReportedProblem[]): string {
  return printable(problems.flatMap(linesOf));
}

function linesOf({ file, line, column, object, path, cause, next }: ReportedProblem): string[] {
  const place = [file, line, column].filter(Boolean).join(':');
  return [[place, object, path, cause].filter(Boolean).join(': '), `  ${next}`];
}

/** The escapes are JSON's, so they leave JSON meaning the same. */
export function printable(lines: readonly string[]): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return lines
    .map((line) => `${line.replace(UNPRINTABLE, (found) => found.split('').map(escape).join(''))}\n`)
    .join('');
}

export function count(number: number, noun: string): string {
  return `${number || 'no'} ${noun}${number === 1 ? '' : 's'}`;
}
