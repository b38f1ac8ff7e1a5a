/** One way to get a missing program, and what stands in its way now. */
export interface Choice {
  readonly remedy: string;
  readonly obstacle: string;
}

/** The one message for a machine on which every way has failed. */
export function noChoiceLeft(need: string, choices: readonly Choice[]): Error {
  const lines = choices.map(({ remedy, obstacle }) => `  - ${remedy}\n    (${obstacle.replaceAll('\n', '\n    ')})`);
  return new Error([`${need} Do one of these, then try again:`, ...lines].join('\n'));
}
