import type { Path } from '../json/path.js';
import type { JsonObject } from '../json/value.js';

/** Counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** One object from a user's file, as kubectl would read it. */
export interface Manifest {
  readonly file: string;
  readonly object: JsonObject;
  /** Where `path` is written, or else the nearest thing above it that is. */
  readonly locate: (path: Path) => Position;
}

/** Something wrong with a file. It never quotes the file's lines, since any of them may hold a secret. */
export interface Problem extends Partial<Position> {
  readonly file: string;
  readonly cause: string;
  /** What to do about it. */
  readonly next: string;
}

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
