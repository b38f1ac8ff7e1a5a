import type { Path } from '../json/path.js';
import type { JsonObject } from '../json/value.js';
import type { ReportedProblem } from './problems.js';

/** Counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** One object from a user's file, as kubectl would read it. */
export interface Manifest {
  readonly file: string;
  readonly object: JsonObject;
  /** As it is written, with the comments above it. An item of a `List` has none. */
  readonly text?: string;
  /** Where `path` is written, or else the nearest thing above it that is. */
  readonly locate: (path: Path) => Position;
}

/** Something wrong with a file. It never quotes the file's lines, since any of them may hold a secret. */
export type Problem = ReportedProblem & { readonly file: string };

export interface Contents {
  readonly manifests: readonly Manifest[];
  readonly problems: readonly Problem[];
}

/** A problem at an offset into one document. Thrown where the rest of the document cannot be read. */
export class Flaw extends Error {
  readonly offset: number;
  readonly next: string;

  constructor(offset: number, cause: string, next: string) {
    super(cause);
    this.offset = offset;
    this.next = next;
  }
}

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
