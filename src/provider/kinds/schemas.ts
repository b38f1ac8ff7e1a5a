import type { Catalog } from '../../azure/catalog/catalog.js';
import { ENVELOPE } from '../../azure/catalog/conform.js';
import type { Descriptions, Descriptor, Field, Fields } from '../../azure/catalog/descriptor.js';
import {
  isSettable,
  isShown,
  placementOf,
  referenceFieldsOf,
  type ReferenceField,
} from '../../azure/catalog/reference-fields.js';
import { listSome } from '../../json/text.js';
import { referenceFieldSchema } from '../../runtime/crds/references.js';
import type { Schema } from '../../runtime/crds/schema.js';
import { targetOf } from './inputs.js';

/** One of the three ways in which a CRD shows a kind's fields. */
interface View {
  readonly includes: (field: Field) => boolean;
  /** `readOnly` is whether the field, or one above it, is. */
  readonly describe: (field: Field, path: string, readOnly: boolean) => string | undefined;
  /** Azure's answers are never held to an enumeration. */
  readonly enforcesEnums: boolean;
  readonly referenceField?: (referenceField: ReferenceField, field: Field) => Schema;
}

const PLACEMENT: Descriptions = {
  parentId: 'The ID of the parent resource or scope; / is the tenant.',
  resourceGroupName: "A resource group in the config's subscription.",
};

/** Nothing is `required` here: a field may come from a reference field, `initProvider` or `valuesFrom`, or never be needed. */
export function forProviderSchema(descriptor: Descriptor, prose: Descriptions, catalog: Catalog): Schema {
  const words = { ...prose, ...PLACEMENT };
  return objectSchema({ ...placementOf(descriptor), ...descriptor.fields }, '', false, {
    includes: isSettable,
    describe: (field, path) => describe(field, words[path]),
    enforcesEnums: true,
    referenceField: ({ of, suffix }, field) =>
      referenceFieldSchema(suffix, {
        field: of,
        target: targetOf(field, catalog)?.kind,
        json: field.type !== 'string',
        required: field.required,
      }),
  });
}

/** The words are in `forProvider` already, and would double the size. */
export function initProviderSchema({ fields }: Descriptor): Schema {
  return objectSchema(fields, '', false, { includes: isSettable, describe: () => undefined, enforcesEnums: true });
}

export function atProviderSchema({ fields }: Descriptor, prose: Descriptions): Schema {
  return objectSchema({ ...fields, ...ENVELOPE }, '', false, {
    includes: isShown,
    describe: (_field, path, readOnly) => (readOnly ? prose[path] : undefined),
    enforcesEnums: false,
  });
}

function objectSchema(fields: Fields, path: string, readOnly: boolean, view: View): Schema {
  const own = Object.entries(fields)
    .filter(([, field]) => view.includes(field))
    .map(([name, field]) => {
      const [at, below] = [path ? `${path}.${name}` : name, readOnly || field.readOnly === true];
      return [name, { ...valueSchema(field, at, below, view), description: view.describe(field, at, below) }] as const;
    });
  const referenceFields = referenceFieldsOf(fields).flatMap((referenceField) => {
    const field = fields[referenceField.of];
    return view.referenceField && field
      ? [[referenceField.name, view.referenceField(referenceField, field)] as const]
      : [];
  });
  return { type: 'object', properties: Object.fromEntries([...own, ...referenceFields]) };
}

function valueSchema(field: Field, path: string, readOnly: boolean, view: View): Schema {
  const items = (): Schema => valueSchema(field.items ?? { type: 'any' }, `${path}[*]`, readOnly, view);
  switch (field.type) {
    case 'any':
      return { 'x-kubernetes-preserve-unknown-fields': true };
    case 'object':
      return {
        ...objectSchema(field.fields ?? {}, path, readOnly, view),
        'x-kubernetes-preserve-unknown-fields': field.open,
      };
    case 'map':
      return { type: 'object', additionalProperties: items() };
    case 'array':
      return { type: 'array', items: items() };
    case 'string':
      return { type: 'string', enum: view.enforcesEnums ? field.enum : undefined };
    case 'number':
    case 'boolean':
      return { type: field.type };
  }
}

function describe({ required, known, items, children }: Field, words: string | undefined): string | undefined {
  const values = known ?? items?.known;
  const parts = [
    words && (/[.!?]$/.test(words) ? words : `${words}.`),
    values && `Known values: ${listSome(values, 12)}.`,
    required && 'Required for a create.',
    children && 'These are resources of their own: leave this out to manage them separately.',
  ];
  return parts.filter(Boolean).join(' ') || undefined;
}
