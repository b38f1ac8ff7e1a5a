/**
 * What is reconciled next, the most urgent first:
 *
 * - `edit`: a user has just changed something.
 * - `followUp`: an earlier reconcile, which did not fail, asked to go on at this time.
 * - `ordinary`: something new, or a change elsewhere.
 * - `retry`: another attempt at what has failed.
 * - `routine`: nothing is known to have changed: a poll, or one more retry of what keeps failing.
 */
export const PRIORITIES = ['edit', 'followUp', 'ordinary', 'retry', 'routine'] as const;

export type Priority = (typeof PRIORITIES)[number];

/** One key in this many is taken out of order, so that no priority can starve another. */
export const OUT_OF_ORDER_EVERY = 8;

export function outranks(a: Priority, b: Priority): boolean {
  return PRIORITIES.indexOf(a) < PRIORITIES.indexOf(b);
}
