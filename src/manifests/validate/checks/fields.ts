import type { Descriptor, Field } from '../../../azure/catalog/descriptor.js';
import type { ReferenceField } from '../../../azure/catalog/reference-fields.js';
import type { Path } from '../../../json/path.js';
import type { Json } from '../../../json/value.js';

export const FOR_PROVIDER: Path = ['spec', 'forProvider'];

/** What the descriptor says of a path into the body. Unlike the CRD, it knows the fields that a user cannot write. */
export function fieldAt({ fields }: Descriptor, path: Path): Field | undefined {
  return path.reduce<Field | undefined>(
    (field, step) =>
      typeof step === 'string' && field?.fields && Object.hasOwn(field.fields, step)
        ? field.fields[step]
        : field?.items,
    { type: 'object', fields },
  );
}

export function referenceFieldOf(field: Path, suffix: ReferenceField['suffix']): Path {
  return [...field.slice(0, -1), (field.at(-1) as string) + suffix];
}

/** An `ArmResource`'s `type` without its API version, however faulty it is. */
export function bareTypeOf(versioned: Json | undefined): string {
  return typeof versioned === 'string' ? versioned.replace(/@.*/s, '') : '';
}
