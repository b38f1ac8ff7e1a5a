import { isObject, mapMembers } from '../../json/value.js';
import { SOURCE_NAMES } from '../inputs.js';
import { flag, list, object, rules, text, type Fields, type Schema } from './schema.js';

const POINTER: Fields = {
  apiVersion: text("The target's API version. Comes together with kind."),
  kind: text("The target's kind. Comes together with apiVersion."),
  namespace: text('Another namespace, whose object must list this one in armature.crossplane.io/shared-with.'),
  policy: object('When and how to resolve.', {
    resolve: text('Always: win over a value that is set, and select anew on every reconcile.', {
      enum: ['Always', 'IfNotPresent'],
    }),
    resolution: text('Optional: leave the value unset if there is no target.', { enum: ['Required', 'Optional'] }),
  }),
};

const KIND_AND_VERSION = rules(['has(self.apiVersion) == has(self.kind)', 'give apiVersion and kind together']);

function reference(description: string): Schema {
  const name = text("The target's name.", { minLength: 1 });
  return object(description, { name, ...POINTER }, { required: ['name'], ...KIND_AND_VERSION });
}

function selector(description: string): Schema {
  const matchLabels = {
    type: 'object',
    description: 'Labels of the target.',
    additionalProperties: { type: 'string' },
  };
  const matchControllerRef = flag('Match only objects that have the same controller as this one.');
  return object(description, { matchLabels, matchControllerRef, ...POINTER }, KIND_AND_VERSION);
}

/** A field and its reference fields. */
export function referable(field: string, schema: Schema): Fields {
  return {
    [field]: schema,
    [`${field}Ref`]: reference(`Takes ${field} from another object, once that is Ready.`),
    [`${field}Selector`]: selector(`Takes ${field} from the one object that matches. The choice sticks.`),
  };
}

export interface ReferenceFieldFacts {
  readonly field: string;
  /** The kind that a reference means unless it names another. Without one, it must name one. */
  readonly target?: string | undefined;
  /** The field is no string. */
  readonly json: boolean;
  readonly required?: boolean | undefined;
}

/** A kind can have a hundred of these in its body, so they go without inner descriptions and without CEL rules. */
export function referenceFieldSchema(
  suffix: 'Ref' | 'Refs' | 'Selector' | 'SecretRef',
  facts: ReferenceFieldFacts,
): Schema {
  const { field, target, json, required } = facts;
  if (suffix === 'SecretRef') {
    const { properties, ...schema } = bare(keyReference('Secret'));
    const generate = json ? undefined : flag('Make up a password if the key is missing before the first create.');
    const description = `Takes ${field} from a Secret in this namespace${json ? ', as JSON' : ''}.${required ? ' Required for a create.' : ''}`;
    return { ...schema, description, properties: { ...(properties as Fields), generate } };
  }
  const names = [...(suffix === 'Selector' ? [] : ['name']), ...(target ? [] : ['apiVersion', 'kind'])];
  const pointer = {
    ...bare(suffix === 'Selector' ? selector('') : reference('')),
    required: names.length > 0 ? names : undefined,
  };
  const how = suffix === 'Selector' ? 'by label' : 'by name';
  const description = `Takes ${field} from ${target ? `${target} objects` : 'objects of the kind that it names'}, ${how}, once Ready.`;
  return suffix === 'Refs' ? list(description, pointer) : { ...pointer, description };
}

function bare({ description: _words, 'x-kubernetes-validations': _rules, properties, ...rest }: Schema): Schema {
  return {
    ...rest,
    properties: isObject(properties) ? mapMembers(properties, (inner) => bare(inner as Schema)) : undefined,
  };
}

function keyReference(kind: string): Schema {
  const fields = { name: text(`The ${kind}'s name.`, { minLength: 1 }), key: text('The key.', { minLength: 1 }) };
  return object(`A key of a ${kind} in this namespace.`, fields, { required: ['name', 'key'] });
}

const SOURCES: Record<(typeof SOURCE_NAMES)[number], Schema> = {
  secretKeyRef: keyReference('Secret'),
  configMapKeyRef: keyReference('ConfigMap'),
  resourceRef: reference('Another managed resource, once it is Ready.'),
  resourceSelector: selector('The one managed resource that matches, once it is Ready. The choice sticks.'),
};

const SOURCE: Fields = {
  ...SOURCES,
  fieldPath: text('What to take from the managed resource. The default is status.atProvider.id.'),
  encode: text('url: percent-encode the value.', { enum: ['url'] }),
};

function exactlyOneOf(fields: readonly string[]): Schema {
  const count = fields.map((field) => `(has(self.${field}) ? 1 : 0)`).join(' + ');
  return rules([`${count} == 1`, `give exactly one of ${fields.join(', ')}`]);
}

export const VALUES_FROM: Schema = list(
  'Fills paths of the body from elsewhere. The values are never written to this object.',
  object(
    'One value.',
    {
      path: text('Where it goes, such as properties.env[name=DB].value.', { minLength: 1 }),
      ...SOURCE,
      template: text('Text in which ${name} stands for one of values, and $${ for ${. Secret if any of them is.'),
      values: {
        type: 'object',
        description: 'The inputs of the template, by name.',
        maxProperties: 32,
        additionalProperties: object('One input.', SOURCE, exactlyOneOf(SOURCE_NAMES)),
      },
    },
    { required: ['path'], ...exactlyOneOf([...SOURCE_NAMES, 'template']) },
  ),
  { maxItems: 256 },
);
