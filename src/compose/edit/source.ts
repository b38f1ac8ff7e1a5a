/** A file that is read in order to be written back. */
import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../../json/decode.js';
import { MAX_FILE_BYTES, MIB } from '../../manifests/manifest.js';
import { reasonOf } from '../../manifests/problems.js';

export interface Source {
  readonly file: string;
  /** Absent for a file that does not exist yet. */
  readonly bytes: Buffer | undefined;
  /** Without the byte-order mark, and with the line endings as they are. */
  readonly text: string;
}

export function readSource(file: string): Source {
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found) return { file, bytes: undefined, text: '' };
    if (!found.isFile()) throw new Error('it is not a regular file');
    if (found.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / MIB} MiB`);
    const bytes = readFileSync(file);
    return { file, bytes, text: decodeText(bytes) };
  } catch (cause) {
    throw new Error(`cannot read ${file}: ${reasonOf(cause)}; check the path`, { cause });
  }
}

export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
