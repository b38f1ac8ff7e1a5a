import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { tar, writeFiles } from '../files.js';
import type { Image } from './image.js';
import type { Job } from '../job.js';
import { toLayout } from './layout.js';
import { push } from './registry.js';

/** Writes a package to `file`, then uploads it if there is a reference. Returns the digest that a registry gives it. */
export async function publish(
  images: readonly Image[],
  { file, reference }: { readonly file: string; readonly reference: string | undefined },
  job: Job,
): Promise<string> {
  const { files, digest } = toLayout(images);
  const archive = await tar(files);
  job.signal.throwIfAborted();
  await replaceFile(file, archive);
  if (reference !== undefined) {
    job.progress(`Pushing ${file} to ${reference}`);
    await writeFiles(join(job.folder, 'image'), files);
    await push('image', reference, job);
  }
  return digest;
}

/** A full disk must not cost the package that was there. */
async function replaceFile(file: string, contents: Buffer): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, contents);
    await rename(draft, file);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw new Error(`cannot write ${file} (${(cause as NodeJS.ErrnoException).code}): choose another --out`, { cause });
  }
}
