/** Holds a document to a schema in the words of `armature validate`, and fills in its defaults. */
import { getAt } from '../../json/access.js';
import { formatPath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { closed, schemaAt, withDefaults, type Schema as CrdSchema } from '../../runtime/crds/strict.js';
import type { Schema } from '../../runtime/library/schema.js';
import type { Finding } from '../../manifests/validate/finding.js';
import { checkShape } from '../../manifests/validate/checks/shape.js';

export type Shape = (document: JsonObject) => { readonly filled: JsonObject; readonly findings: Finding[] };

export function shapeOf(open: Schema): Shape {
  const schema = closed(open as CrdSchema);
  return (document) => {
    const filled = withDefaults(document, schema);
    const found = checkShape(filled, { schema, descriptor: undefined });
    // A misspelt field is not also missing.
    const meant = new Set(found.flatMap((finding) => (finding.meant ? formatPath(finding.meant) : [])));
    const findings = found
      .filter(({ path }) => !meant.has(formatPath(path)) || getAt(filled, path) !== undefined)
      .map((finding) => described(finding, schema));
    return { filled, findings };
  };
}

/** A field's description says more than its pattern or its bounds do. */
function described({ keyword, ...finding }: Finding, root: CrdSchema): Finding {
  if (keyword === undefined) return finding;
  const { description } = (schemaAt(root, finding.path) ?? {}) as Schema;
  const next = description
    ? `correct it: ${description.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, '')}`
    : 'correct it';
  return { ...finding, cause: keyword === 'pattern' ? 'it has the wrong form' : finding.cause, next };
}
