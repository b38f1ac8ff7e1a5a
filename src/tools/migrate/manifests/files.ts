import { count } from '../../../json/printable.js';
import { formatObjects } from '../../../json/yaml.js';
import type { Contents, Manifest } from '../../../manifests/manifest.js';
import { formatProblems, NOTHING_FOUND, type ReportedProblem } from '../../../manifests/problems.js';
import { upjetKindOf } from '../../../manifests/upjet.js';
import { locate } from '../../../manifests/validate/finding.js';
import { withComments } from './comments.js';
import { migrateObjects } from './objects.js';

export interface Outcome {
  readonly text: string;
  /** For people: each finding with its place, and then the totals. */
  readonly report: string;
  /** Every document that was given has its counterpart in `text`. */
  readonly complete: boolean;
}

/** `namespace` is for the objects that name none. */
export async function migrateManifests(
  files: AsyncIterable<Contents> | Iterable<Contents>,
  output: 'yaml' | 'json',
  namespace?: string,
): Promise<Outcome> {
  const contents: Contents[] = [];
  for await (const file of files) contents.push(file);
  const given = contents.flatMap(({ manifests }) => manifests);
  const unread: ReportedProblem[] = contents.flatMap(({ problems }) => problems);
  if (given.length + unread.length === 0) unread.push(NOTHING_FOUND);

  const objects = given.map(({ object }) => object);
  const translation = await migrateObjects(objects, namespace);
  const { manifests, folded, findings } = translation;
  const located = findings.map(({ index, severity, ...finding }) => {
    const cause = `${severity === 'error' ? 'not translated' : 'warning'}: ${finding.cause}`;
    return locate({ ...finding, cause }, given[index] as Manifest);
  });

  const errors = findings.filter(({ severity }) => severity === 'error');
  const refused = new Set(errors.map(({ index }) => index));
  const upjet = objects.filter(upjetKindOf).length;
  const failed = objects.filter((_, index) => refused.has(index) || refused.has(folded.get(index) ?? index)).length;
  const others = upjet < given.length ? `, ${given.length - upjet} of other APIs passed through` : '';
  const warnings = count(findings.length - errors.length, 'warning');
  const totals = `${upjet - failed} of ${count(upjet, 'upjet object')} translated${others}: ${warnings}\n`;
  return {
    text:
      output === 'yaml'
        ? withComments(translation, given)
        : formatObjects(
            manifests.map(({ object }) => object),
            output,
          ),
    report: formatProblems([...unread, ...located]) + (upjet > 0 ? totals : `no upjet objects found${others}\n`),
    complete: failed + unread.length === 0,
  };
}
