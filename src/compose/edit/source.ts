/** A file that is read in order to be written back. */
import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../../json/decode.js';
import { reasonOf } from '../../manifests/files.js';
import { MAX_FILE_BYTES, MIB } from '../../manifests/limits.js';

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

const ENCODERS: readonly ((text: string) => Buffer)[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

/** `text` in the encoding that gives `source` back byte for byte. If none does, reading it lost something. */
export function encodeLike({ file, bytes, text: original }: Source, text: string): Buffer {
  const encode = ENCODERS.find((each) => !bytes || each(original).equals(bytes));
  if (!encode) throw new Error(`${file} is not UTF-8 text, so an edit would garble it; save it as UTF-8`);
  return encode(text);
}

export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
