import type { Descriptor, Field, Fields } from './descriptor.js';

/** A member of `forProvider` that is ours and not ARM's, and says where the value of the field `of` comes from. */
export interface ReferenceField {
  readonly name: string;
  readonly of: string;
  readonly suffix: 'Ref' | 'Refs' | 'Selector' | 'SecretRef';
}

/** The reference fields of one object's fields. Where ARM already uses a reference field's name, ARM's field wins. */
export function referenceFieldsOf(fields: Fields): ReferenceField[] {
  return Object.entries(fields)
    .flatMap(([of, field]) => suffixesOf(field).map((suffix) => ({ name: of + suffix, of, suffix })))
    .filter(({ name }) => !Object.hasOwn(fields, name));
}

function suffixesOf({ readOnly, secret, ref, type }: Field): ReferenceField['suffix'][] {
  if (readOnly) return [];
  if (secret) return ['SecretRef'];
  return ref === undefined ? [] : [type === 'string' ? 'Ref' : 'Refs', 'Selector'];
}

/** Whether a user writes this field itself. A secret has only its reference field. */
export function isSettable({ readOnly, secret }: Field): boolean {
  return !readOnly && !secret;
}

/** Whether `status.atProvider` has this field. */
export function isShown({ writeOnly, secret }: Field): boolean {
  return !writeOnly && !secret;
}

/** The members of `forProvider` that say where the resource sits. They have reference fields like any other ID. */
export function placementOf({ type, scopes, fixedParentName }: Descriptor): Fields {
  const segments = type.split('/');
  if (segments.length > 2) {
    // Under a parent with a fixed name, what users have an object for is mostly the grandparent.
    const parent = segments.slice(0, fixedParentName !== undefined && segments.length > 3 ? -2 : -1).join('/');
    return { parentId: { type: 'string', ref: parent } };
  }
  if (!scopes.includes('resourceGroup')) return { parentId: { type: 'string', ref: true } };
  const group = { type: 'string', ref: 'Microsoft.Resources/resourceGroups' } as const;
  return { parentId: scopes.includes('resource') ? { type: 'string', ref: true } : group, resourceGroupName: group };
}
