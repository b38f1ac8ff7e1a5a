import type { Catalog } from '../../azure/catalog/catalog.js';
import { count } from '../../json/printable.js';
import { isKustomization } from '../kustomization.js';
import type { Contents } from '../manifest.js';
import { formatProblems, NOTHING_FOUND, type ReportedProblem } from '../problems.js';
import { locate } from './finding.js';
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

/** Checks manifests as the API server and the provider would, with neither. */
export async function validate(files: AsyncIterable<Contents> | Iterable<Contents>, catalog: Catalog): Promise<Report> {
  const kinds = kindsOf(catalog);
  const problems: ReportedProblem[] = [];
  let [checked, skipped] = [0, 0];
  for await (const file of files) {
    const found: (readonly ReportedProblem[])[] = [file.problems];
    for (const manifest of file.manifests) {
      const findings = isKustomization(manifest) ? undefined : await checkObject(manifest.object, kinds);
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

function byPosition(a: ReportedProblem, b: ReportedProblem): number {
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

export function formatText({ checked, skipped, problems }: Report): string {
  const others = skipped > 0 ? `, ${skipped} of other APIs skipped` : '';
  const summary = `${count(checked, 'object')} checked${others}: ${count(problems.length, 'problem')}`;
  return `${formatProblems(problems)}${summary}\n`;
}
