import type { Catalog } from '../../azure/catalog/catalog.js';
import { expandApps } from '../../compose/expand.js';
import { locate } from '../../manifests/validate/finding.js';
import { convertAll } from '../convert/convert.js';
import type { JsonObject } from '../../json/value.js';
import { inNamespace, withoutNulls } from '../../manifests/apply.js';
import { changesObjects, isKustomization, notBuilt } from '../../manifests/kustomization.js';
import type { Contents, Manifest } from '../../manifests/manifest.js';
import { formatProblems, refusal, type ReportedProblem } from '../../manifests/problems.js';
import { validate } from '../../manifests/validate/validate.js';
import { toMember } from './member.js';
import { Stack } from './stack.js';

export interface ReadOptions {
  readonly catalog: Catalog;
  /** For the objects that name none. The default is `default`. */
  readonly namespace?: string | undefined;
}

export interface Reading {
  readonly stack: Stack;
  /** For people: what is in doubt about the ASO objects. */
  readonly warnings: string;
}

/** Reads manifests of either shape, and Apps, as one stack. Throws an error that lists all that is wrong with them. */
export async function readStack(
  files: AsyncIterable<Contents> | Iterable<Contents>,
  { catalog, namespace }: ReadOptions,
): Promise<Reading> {
  const contents: Contents[] = [];
  for await (const file of expandApps(files, namespace)) contents.push(file);
  const all = contents.flatMap(({ manifests }) => manifests);
  const [kustomizations, given] = [all.filter(isKustomization), all.filter((each) => !isKustomization(each))];
  refuse(kustomizations.filter(changesObjects).map(notBuilt));
  const origin = (index: number): Manifest => given[index] as Manifest;

  const applied = given.map(({ object }) => inNamespace(withoutNulls(object) as JsonObject, namespace));
  const converted = convertAll(applied, catalog);
  const found = (severity: 'error' | 'warning'): ReportedProblem[] =>
    converted.findings.filter((each) => each.severity === severity).map((each) => locate(each, origin(each.index)));
  refuse([...contents.flatMap(({ problems }) => problems), ...found('error')]);

  const manifests = converted.manifests.map(({ index, object }) => ({ ...origin(index), object }));
  const byFile = [...Map.groupBy(manifests, ({ file }) => file).values()].map((each) => ({
    manifests: each,
    problems: [],
  }));
  refuse((await validate(byFile, catalog)).problems);

  const read = manifests.map((manifest) => toMember(manifest, catalog));
  const members = read.filter((member) => member !== undefined);
  const others = manifests.filter((_, index) => !read[index]).map(({ object }) => object);
  return {
    stack: new Stack(members, others),
    warnings: formatProblems(
      [...kustomizations.map(notBuilt), ...found('warning')].map((each) => ({
        ...each,
        cause: `warning: ${each.cause}`,
      })),
    ),
  };
}

function refuse(problems: readonly ReportedProblem[]): void {
  if (problems.length > 0) throw refusal('the manifests', problems, 'have');
}
