import type { JsonObject } from '../../json/value.js';
import type { ResourceType } from '../../kube/objects.js';

/** An OpenAPI schema, as a CRD holds it. */
export type Schema = JsonObject;
export type Fields = Readonly<Record<string, Schema>>;

export function text(description: string, more: Schema = {}): Schema {
  return { type: 'string', description, ...more };
}

export function flag(description: string): Schema {
  return { type: 'boolean', description };
}

export function integer(description: string): Schema {
  return { type: 'integer', format: 'int64', description };
}

export function list(description: string, items: Schema, more: Schema = {}): Schema {
  return { type: 'array', description, items, ...more };
}

export function object(description: string, properties: Fields, more: Schema = {}): Schema {
  return { type: 'object', description, properties, ...more };
}

export function freeForm(description: string): Schema {
  return { type: 'object', description, 'x-kubernetes-preserve-unknown-fields': true };
}

/** CEL rules, each with the message for when it does not hold. */
export function rules(...pairs: readonly (readonly [rule: string, message: string])[]): Schema {
  if (pairs.length === 0) return {};
  return { 'x-kubernetes-validations': pairs.map(([rule, message]) => ({ rule, message })) };
}

export const CONDITIONS: Schema = list(
  'The conditions of the object.',
  object(
    'One aspect of its state.',
    {
      type: text('What the condition is about.'),
      status: text('True, False or Unknown.'),
      reason: text('One word for the cause.'),
      message: text('The cause, and the next step.'),
      lastTransitionTime: text('When the condition last changed.', { format: 'date-time' }),
      observedGeneration: integer('The generation of the spec that the condition describes.'),
    },
    { required: ['type', 'status', 'reason', 'lastTransitionTime'] },
  ),
  { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] },
);

export const AGE_COLUMN: JsonObject = { name: 'AGE', type: 'date', jsonPath: '.metadata.creationTimestamp' };

export function column(name: string, jsonPath: string, priority?: number): JsonObject {
  return { name, type: 'string', jsonPath, priority };
}

export interface CrdParts {
  readonly type: ResourceType;
  /** Served beside the version of `type`, which is the one that is stored. */
  readonly olderVersions?: readonly string[] | undefined;
  readonly scope: 'Namespaced' | 'Cluster';
  readonly description: string;
  readonly categories: readonly string[];
  readonly columns: readonly JsonObject[];
  /** The top-level fields. All but `status` are required. */
  readonly fields: Fields;
}

/**
 * All versions have one schema. With no webhook to convert it, an object that is edited at one version would lose the
 * fields that only another has.
 */
export function crd(parts: CrdParts): JsonObject {
  const { type, olderVersions = [], scope, description, categories, columns, fields } = parts;
  const { kind, plural } = type;
  const [group, version] = type.apiVersion.split('/');
  const envelope = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  const required = Object.keys(fields).filter((field) => field !== 'status');
  const shared = {
    subresources: fields.status && { status: {} },
    additionalPrinterColumns: columns,
    schema: { openAPIV3Schema: object(description, { ...envelope, ...fields }, { required }) },
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase(), categories },
      versions: [
        { name: version, served: true, storage: true, ...shared },
        ...olderVersions.map((name) => ({ name, served: true, storage: false, deprecated: true, ...shared })),
      ],
    },
  };
}
