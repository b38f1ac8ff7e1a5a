import type { Catalog } from '../../azure/catalog/catalog.js';
import type { Descriptor, Field, Fields } from '../../azure/catalog/descriptor.js';
import { isSettable, placementOf, referenceFieldsOf } from '../../azure/catalog/reference-fields.js';
import { RESOURCE_GROUP } from '../../identifiers/types.js';
import { EVERY, formatPath, type Path } from '../../json/path.js';
import type { InputRules, ReferableField, SecretField, TargetKind } from '../../runtime/inputs.js';
import { ARM_RESOURCE, typeOf } from '../api.js';

export const DEPENDS_ON = 'arm.dependsOn';

/** The kind that a reference to this field means unless it names another. Nothing, where that is not fixed. */
export function targetOf({ ref }: Field, catalog: Catalog): TargetKind | undefined {
  const [kind, another] = typeof ref === 'string' ? catalog.ofType(ref) : [];
  // A user's catalogue may have no kind for groups, and they should still be easy to refer to.
  if (!kind && ref === RESOURCE_GROUP) return ARM_RESOURCE;
  return kind && !another ? typeOf(kind) : undefined;
}

/** Tells the runtime where a kind's reference fields are. */
export function inputsOf(descriptor: Descriptor, catalog: Catalog): InputRules {
  const references: ReferableField[] = [];
  const secrets: SecretField[] = [];

  function visitObject(fields: Fields, at: Path): void {
    const referenceFields = referenceFieldsOf(fields);
    for (const [name, field] of Object.entries(fields)) {
      const path = formatPath([...at, name]);
      const suffixes = referenceFields.filter(({ of }) => of === name).map(({ suffix }) => suffix);
      if (suffixes.includes('SecretRef')) secrets.push({ path, json: field.type !== 'string' });
      else if (suffixes.length > 0) {
        const many = field.type === 'array' ? 'list' : field.type === 'map' ? 'keys' : undefined;
        references.push({ path, suffixes, many, targets: [targetOf(field, catalog) ?? []].flat() });
      }
      if (isSettable(field)) visit(field, [...at, name]);
    }
  }
  function visit({ fields, items }: Field, at: Path): void {
    if (fields) visitObject(fields, at);
    if (items) visit(items, [...at, EVERY]);
  }

  visitObject({ ...placementOf(descriptor), ...descriptor.fields }, []);
  return { references, secrets, dependsOn: DEPENDS_ON };
}

/** For an `ArmResource`, a reference that names no kind means another `ArmResource`, or a group of either kind. */
export function armResourceInputs(catalog: Catalog): InputRules {
  return {
    references: [
      { path: 'parentId', targets: [ARM_RESOURCE] },
      { path: 'resourceGroupName', targets: [...catalog.ofType(RESOURCE_GROUP).map(typeOf), ARM_RESOURCE] },
      // The one reference field inside a body: these IDs are the keys of a map, which valuesFrom cannot fill.
      { path: 'body.identity.userAssignedIdentities', suffixes: ['Refs'], many: 'keys', targets: [ARM_RESOURCE] },
    ],
    valuesRoot: 'body',
    valuesTarget: ARM_RESOURCE,
    dependsOn: DEPENDS_ON,
  };
}
