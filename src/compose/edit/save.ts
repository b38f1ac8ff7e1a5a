import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { encodeLike } from '../../json/decode.js';
import { reasonOf } from '../../manifests/problems.js';
import { ENDING_SIGNALS } from '../../runtime/library/command/signals.js';
import { readSource, type Source } from './source.js';

export interface Revision {
  readonly source: Source;
  /** Without any, the file is deleted. */
  readonly text: string | undefined;
}

/**
 * Writes every new text beside its file, and only then moves them into place, in order. So a full disk changes nothing,
 * and no file is ever half written. Commands that name the same `subject` exclude each other.
 */
export function save(revisions: readonly Revision[], subject: string): void {
  if (revisions.length === 0) return;
  const lock = beside(subject, 'lock');
  const leftovers: string[] = [];
  // With a listener, a signal waits for the event loop, and nothing here yields to it.
  const wait = (): void => {};
  for (const signal of ENDING_SIGNALS) process.on(signal, wait);
  try {
    writing(dirname(subject), () => fs.mkdirSync(dirname(subject), { recursive: true }));
    writing(subject, () => fs.writeFileSync(lock, '', { flag: 'wx' }), lock);
    leftovers.push(lock);
    const steps = revisions.map((revision) => prepare(revision, leftovers));
    for (const { source } of revisions) refuseIfChanged(source);
    for (const step of steps) step();
  } finally {
    for (const file of leftovers.reverse()) fs.rmSync(file, { force: true });
    for (const signal of ENDING_SIGNALS) process.off(signal, wait);
  }
}

/** Returns the step that makes the revision visible. */
function prepare({ source, text }: Revision, leftovers: string[]): () => void {
  const { file, bytes } = source;
  if (text === undefined) return () => writing(file, () => fs.rmSync(file));
  // If its own text does not give the file back byte for byte, reading it lost something.
  if (bytes && !encodeLike(bytes, source.text).equals(bytes)) {
    throw new Error(`${file} is not UTF-8 text, so an edit would garble it; save it as UTF-8`);
  }
  return writing(file, () => {
    // A link stays a link, and a rename must not get round a file's being read-only.
    const real = bytes ? fs.realpathSync(file) : file;
    if (bytes) fs.accessSync(real, fs.constants.W_OK);
    const draft = beside(real, 'tmp');
    fs.rmSync(draft, { force: true });
    leftovers.push(draft);
    fs.writeFileSync(draft, bytes ? encodeLike(bytes, text) : text, { flag: 'wx', flush: true });
    if (bytes) fs.chmodSync(draft, fs.statSync(real).mode);
    return () => writing(file, () => fs.renameSync(draft, real));
  });
}

function refuseIfChanged({ file, bytes }: Source): void {
  const now = readSource(file).bytes;
  if (now && bytes ? now.equals(bytes) : now === bytes) return;
  throw new Error(`${file} changed in the meantime, so nothing was written; run the command again`);
}

function beside(file: string, extension: string): string {
  return join(dirname(file), `.${basename(file).replace(/^\./, '')}.${extension}`);
}

function writing<T>(file: string, step: () => T, lock?: string): T {
  try {
    return step();
  } catch (cause) {
    const isLocked = lock !== undefined && (cause as NodeJS.ErrnoException).code === 'EEXIST';
    const problem = isLocked
      ? `another command is writing it; try again, or if none is running, delete ${lock}`
      : `${reasonOf(cause)}; put that right, and run the command again`;
    throw new Error(`cannot write ${file}: ${problem}`, { cause });
  }
}
