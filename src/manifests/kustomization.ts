import { execFile, type ExecFileException } from 'node:child_process';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { textIn } from '../json/access.js';
import { MAX_FILE_BYTES, type Contents, type Manifest, type Problem } from './manifest.js';
import { parseManifests } from './parse.js';

export const KUSTOMIZATION_FILE: RegExp = /^(kustomization\.ya?ml|Kustomization)$/;

/** What kubectl's kustomize builds of a folder. Positions are those of its output. */
export async function build(folder: string): Promise<Contents> {
  try {
    // Kustomize could take a relative path for a flag, or for a repository to clone.
    const { stdout } = await promisify(execFile)('kubectl', ['kustomize', resolve(folder)], {
      maxBuffer: MAX_FILE_BYTES,
    });
    return parseManifests(join(folder, '<kustomize>'), stdout);
  } catch (error) {
    const { code, stderr = '', message } = error as ExecFileException;
    // Its later lines can quote a manifest.
    const said = /^error: (.*)/im.exec(stderr)?.[1] ?? message.split('\n')[0];
    const [cause, next] =
      code === 'ENOENT'
        ? ['it has a kustomization, and kubectl is not on PATH', 'install kubectl, or pipe in what kustomize builds']
        : [`kustomize cannot build it: ${said}`, `correct that, until kubectl kustomize ${folder} works`];
    return { manifests: [], problems: [{ file: folder, cause, next }] };
  }
}

/** Kustomize, unlike kubectl, needs no `apiVersion` in its file. */
export function isKustomization({ file, object }: Manifest): boolean {
  const apiVersion = textIn(object, 'apiVersion');
  return apiVersion ? apiVersion.startsWith('kustomize.config.k8s.io/') : KUSTOMIZATION_FILE.test(basename(file));
}

/** Whether it does more than list files, so that the objects that are applied are not those in the files. */
export function changesObjects({ object }: Manifest): boolean {
  return Object.keys(object).some((field) => !['apiVersion', 'kind', 'metadata', 'resources'].includes(field));
}

export function notBuilt({ file }: Manifest): Problem {
  return {
    file,
    cause: 'the files are read as they are, and not as kustomize builds them',
    next: `pipe in the output of kubectl kustomize ${dirname(file)}, with - in place of the folder`,
  };
}
