import type { Catalog } from '../catalog/catalog.js';
import { getAt } from '../json/access.js';
import { formatPath } from '../json/path.js';
import { truncate } from '../json/text.js';
import type { JsonObject } from '../json/value.js';
import type { Contents, Manifest, Problem } from '../manifests/manifest.js';
import type { Finding } from './finding.js';
import { kindsOf } from './kinds.js';
import { checkObject } from './object.js';

export interface Report {
  readonly valid: boolean;
  /** How many objects were held to our rules. */
  readonly checked: number;
  /** How many belong to other APIs. */
  readonly skipped: number;
  /** By file, in the order of reading, and then by position. */
  readonly problems: readonly ReportedProblem[];
}

export interface ReportedProblem extends Omit<Problem, 'file'> {
  readonly file?: string;
  /** The kind, then `namespace/name` or `name`. */
  readonly object?: string;
  readonly path?: string;
}

const MAX_SHOWN = 400;
const NOTHING_FOUND: ReportedProblem = {
  cause: 'no manifest was found',
  next: 'name files that hold Kubernetes objects, or directories with .yaml, .yml or .json files',
};

/** Checks manifests as the API server and the provider would, with neither. */
export async function validate(files: AsyncIterable<Contents> | Iterable<Contents>, catalog: Catalog): Promise<Report> {
  const kinds = kindsOf(catalog);
  const problems: ReportedProblem[] = [];
  let [checked, skipped] = [0, 0];
  for await (const file of files) {
    const found: (readonly ReportedProblem[])[] = [file.problems];
    for (const manifest of file.manifests) {
      const findings = await checkObject(manifest.object, kinds);
      if (findings) checked += 1;
      else skipped += 1;
      found.push(findings?.map((finding) => locate(finding, manifest)) ?? []);
    }
    for (const problem of found.flat().sort(byPosition)) problems.push(problem);
  }
  // A wrong path in a pipeline must not pass as a clean result.
  if (checked + skipped + problems.length === 0) problems.push(NOTHING_FOUND);
  return { valid: problems.length === 0, checked, skipped, problems };
}

/** A finding, with where in its file it is. */
export function locate({ path, cause, next }: Finding, manifest: Manifest): ReportedProblem {
  const { file, object } = manifest;
  return {
    file,
    ...manifest.locate(path),
    object: nameOf(object),
    path: truncate(formatPath(path), MAX_SHOWN),
    cause,
    next,
  };
}

function nameOf(object: JsonObject): string | undefined {
  const [kind, namespace, name] = [['kind'], ['metadata', 'namespace'], ['metadata', 'name']].map((path) => {
    const value = getAt(object, path);
    return typeof value === 'string' ? truncate(value, MAX_SHOWN) : '';
  });
  return [kind, namespace && name ? `${namespace}/${name}` : name].filter(Boolean).join(' ') || undefined;
}

function byPosition(a: ReportedProblem, b: ReportedProblem): number {
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}
