import type { Catalog } from '../../azure/catalog/catalog.js';
import { expandApps } from '../../compose/expand.js';
import { convertAll } from '../convert/convert.js';
import { isObject, type JsonObject } from '../../json/value.js';
import { withoutNulls } from '../../manifests/apply.js';
import type { Contents, Manifest } from '../../manifests/manifest.js';
import { formatProblems, refusal, type ReportedProblem } from '../../manifests/problems.js';
import { locate } from '../../manifests/validate/locate.js';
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
  const given = contents.flatMap(({ manifests }) => manifests);
  const origin = (index: number): Manifest => given[index] as Manifest;

  const converted = convertAll(
    given.map(({ object }) => asApplied(object, namespace)),
    catalog,
  );
  const found = (severity: 'error' | 'warning'): ReportedProblem[] =>
    converted.findings.filter((each) => each.severity === severity).map((each) => locate(each, origin(each.index)));
  refuse([...contents.flatMap(({ problems }) => problems), ...found('error')]);

  const manifests = converted.manifests.map(({ index, object }) => ({ ...origin(index), object }));
  const byFile = [...Map.groupBy(manifests, ({ file }) => file).values()];
  const report = await validate(
    byFile.map((each) => ({ manifests: each, problems: [] })),
    catalog,
  );
  refuse(report.problems);

  const members = manifests.map((manifest) => toMember(manifest, catalog));
  const others = manifests.filter((_, index) => !members[index]).map(({ object }) => object);
  return {
    stack: new Stack(
      members.filter((member) => member !== undefined),
      others,
    ),
    warnings: formatProblems(found('warning').map((each) => ({ ...each, cause: `warning: ${each.cause}` }))),
  };
}

/** As `kubectl apply --namespace` would send it. */
function asApplied(written: JsonObject, namespace: string | undefined): JsonObject {
  const object = withoutNulls(written) as JsonObject;
  const { metadata } = object;
  if (!isObject(metadata)) return object;
  const { namespace: own, ...rest } = metadata;
  const chosen = own === undefined || own === '' ? namespace : own;
  return { ...object, metadata: chosen === undefined ? rest : { ...rest, namespace: chosen } };
}

function refuse(problems: readonly ReportedProblem[]): void {
  if (problems.length > 0) throw refusal('the manifests', problems, 'have');
}
