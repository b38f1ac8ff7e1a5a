/** What commands print. Any of it may come from a user's file or from Azure. */

/** What could move a terminal's cursor, forge a line of a log, or hide or reorder the text around it. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** The escapes are JSON's, so they leave JSON meaning the same. */
export function printable(lines: readonly string[]): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return lines
    .map((line) => `${line.replace(UNPRINTABLE, (found) => found.split('').map(escape).join(''))}\n`)
    .join('');
}

export function printableJson(value: object): string {
  return printable(JSON.stringify(value, undefined, 2).split('\n'));
}

/** Says something to the user, on standard error. */
export function tell(message: string): void {
  process.stderr.write(printable(message.split(/\r?\n/)));
}

export function count(number: number, noun: string): string {
  return `${number || 'no'} ${noun}${number === 1 ? '' : 's'}`;
}

/** Indented, with each column as wide as its widest cell. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  const width = (column: number): number =>
    (widths[column] ??= Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}
