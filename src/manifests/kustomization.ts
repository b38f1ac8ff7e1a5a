import { basename, dirname } from 'node:path';
import { textIn } from '../json/access.js';
import type { Manifest, Problem } from './manifest.js';

/** Kustomize, unlike kubectl, needs no `apiVersion` in its file. */
export function isKustomization({ file, object }: Manifest): boolean {
  const apiVersion = textIn(object, 'apiVersion');
  return apiVersion ? apiVersion.startsWith('kustomize.config.k8s.io/') : /^kustomization\.ya?ml$/.test(basename(file));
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
