import { truncate } from '../json/text.js';

const MAX_NAME_LENGTH = 260;

/**
 * Says why `name` cannot be one segment of an ARM ID, or nothing if it can. Characters that are merely unusual
 * (`#`, `:`, `@`, a space) pass, because real resources have them and URLs encode them. The ones refused here are
 * those that a proxy or gateway might read as structure even after encoding.
 */
export function nameProblem(name: string): string | undefined {
  if (name === '') return 'is empty';
  if (name === '.' || name === '..') return 'is a relative path';
  if (name.length > MAX_NAME_LENGTH) return `is longer than ${MAX_NAME_LENGTH} characters`;
  if (name !== name.trim()) return 'begins or ends with white space';
  const forbidden = /[/\\?%\p{Cc}\p{Cs}]/u.exec(name);
  return forbidden ? `contains ${JSON.stringify(forbidden[0])}` : undefined;
}

export const NAME_FORM = `1 to ${MAX_NAME_LENGTH} characters without / \\ ? % or control characters`;

export function checkGroupName(name: string): void {
  if (/^[\p{L}\p{M}\p{N}_().-]{1,90}$/u.test(name) && !name.endsWith('.')) return;
  throw new Error(
    `${quoted(name)} is not a resource group name: expected 1 to 90 letters, digits or - _ ( ) . with no final dot`,
  );
}

/** User input as it appears in a message: unambiguous, and bounded. */
export function quoted(text: string): string {
  return JSON.stringify(truncate(text, 400));
}
