/**
 * Whose turn it is, the most urgent first:
 *
 * - `edit`: a user has just changed something.
 * - `followUp`: an earlier pass asked to go on at this time.
 * - `ordinary`: something new, a retry, or a change elsewhere.
 * - `routine`: nothing is known to have changed.
 */
export const PRIORITIES = ['edit', 'followUp', 'ordinary', 'routine'] as const;

export type Priority = (typeof PRIORITIES)[number];

/** One turn in this many is given out of order, so that no priority can starve another. */
export const FAIR_TURN = 8;

export function outranks(a: Priority, b: Priority): boolean {
  return PRIORITIES.indexOf(a) < PRIORITIES.indexOf(b);
}
