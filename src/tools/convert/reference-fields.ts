/** Where a manifest says that a value comes from elsewhere. */
import type { Fields } from '../../azure/catalog/descriptor.js';
import { fieldAt } from '../../azure/catalog/facts.js';
import { referenceFieldsOf, type ReferenceField } from '../../azure/catalog/reference-fields.js';
import { expand } from '../../json/access.js';
import { formatPath, type Path } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';

/** The one field with a reference field in the body of an `ArmResource`. */
const IDENTITIES = 'identity.userAssignedIdentities';

/** The path of the reference field of the field at `path`, if it has one. An `ArmResource` has no `fields`. */
export function referenceFieldAt(
  fields: Fields | undefined,
  path: Path,
  suffix: ReferenceField['suffix'],
): Path | undefined {
  if (!fields)
    return suffix === 'Refs' && formatPath(path) === IDENTITIES
      ? ['identity', 'userAssignedIdentitiesRefs']
      : undefined;
  const holder = fieldAt({ type: 'object', fields }, path.slice(0, -1));
  const referenceFields = holder?.secret ? [] : referenceFieldsOf(holder?.fields ?? {});
  const referenceField = referenceFields.find((each) => each.of === path.at(-1) && each.suffix === suffix);
  return referenceField && [...path.slice(0, -1), referenceField.name];
}

/** A path for `valuesFrom`. An element goes by its name where it has one, so that reordering the list does no harm. */
export function steadyPath(body: JsonObject, path: Path): string {
  const end = path.findLastIndex((step, depth) => typeof step === 'number' && depth < path.length - 1) + 1;
  const [element = path.slice(0, end)] = expand(body, path.slice(0, end));
  return formatPath([...element, ...path.slice(end)]);
}
