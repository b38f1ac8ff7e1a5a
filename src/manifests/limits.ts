import { Flaw } from './manifest.js';

export const MIB = 1024 * 1024;

export const MAX_FILE_BYTES = 16 * MIB;
/** The text that all the aliases of one file stand for. */
export const MAX_ALIASED = 4 * MIB;
/** In one document. The parser keeps an object for each, so dense input costs far more than its size suggests. */
export const MAX_TOKENS = 1_000_000;
export const MAX_DEPTH = 100;

export function tooDeep(offset: number): Flaw {
  return new Flaw(offset, `the document is nested more than ${MAX_DEPTH} levels deep`, 'flatten it');
}
