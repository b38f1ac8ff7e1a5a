/** The App document. Each schema here is one that a CRD can hold. */
import type { ObjectSchema, Schema } from '../runtime/library/schema.js';
import { APP } from './api.js';

type Fields = Readonly<Record<string, Schema>>;

const STRINGS: Schema = { type: 'object', additionalProperties: { type: 'string' } };

export const ENTRY_NAME: RegExp = /^(?=.{1,32}$)[a-z][a-z\d]*(-[a-z\d]+)*$/;

/** What any entry can have, beside its module's inputs. */
export const ENTRY_FIELDS: Fields = {
  type: { type: 'string', description: 'The module that makes it, such as db.postgres.' },
  existing: { type: 'string', description: 'The ARM ID of a resource to observe, in place of making one.' },
  deleteData: { type: 'boolean', description: 'Delete its data from Azure when it leaves the App.' },
  adopt: { type: 'boolean', description: 'Take over its resources where they are in Azure already.' },
  originalName: {
    type: 'string',
    pattern: '^[a-z]([a-z0-9-]{0,30}[a-z0-9])?$',
    description: 'The name that it had before it was renamed, after which its resources are still named.',
  },
};

/** What only a host can have. */
export const HOST_FIELDS: Fields = {
  uses: { type: 'array', items: { type: 'string' }, description: 'The entries whose variables and roles it gets.' },
  access: { ...STRINGS, description: 'A level of access, such as read, by the name of an entry that it uses.' },
  env: { ...STRINGS, description: 'Variables of its own.' },
  secretEnv: {
    type: 'object',
    description: "Variables of its own, from Secrets in the App's namespace.",
    additionalProperties: {
      type: 'object',
      required: ['name', 'key'],
      properties: { name: { type: 'string', minLength: 1 }, key: { type: 'string', minLength: 1 } },
    },
  },
};

const ANYTHING: Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

const ADDRESS_SPACE: Schema = { type: 'string', description: 'The IPv4 range of its virtual network, from /8 to /23.' };

/** What an environment can set too. */
const SETTINGS: Fields = {
  location: { type: 'string', pattern: '^[A-Za-z][A-Za-z0-9 ]*$', description: 'A region, such as westeurope.' },
  resourceGroup: {
    type: 'string',
    description: 'The name of the group to make, or the ARM ID of one that exists. The default is a derived name.',
  },
  nameSeed: {
    type: 'string',
    minLength: 1,
    description: 'Stands for the namespace in its Azure names, which are then the same in any namespace.',
  },
  addressSpace: ADDRESS_SPACE,
  tags: { ...STRINGS, description: 'For every resource that takes tags.' },
  adopt: { type: 'boolean', description: 'Take over all its resources where they are in Azure already.' },
  providerConfigRef: {
    type: 'object',
    description: 'For every resource.',
    required: ['kind', 'name'],
    properties: {
      kind: { type: 'string', enum: ['ProviderConfig', 'ClusterProviderConfig'] },
      name: { type: 'string', minLength: 1 },
    },
  },
};

export const APP_SPEC: ObjectSchema = {
  type: 'object',
  required: ['location'],
  properties: {
    ...SETTINGS,
    addressSpace: { ...ADDRESS_SPACE, default: '10.0.0.0/16' },
    nameSalt: {
      type: 'string',
      minLength: 1,
      description: 'Any text that sets its Azure names apart from those of other Apps. They still differ by namespace.',
    },
    resources: {
      type: 'object',
      description: "Its entries, by name. Each has a type, and that type's inputs.",
      additionalProperties: {
        type: 'object',
        required: ['type'],
        properties: { ...ENTRY_FIELDS, ...HOST_FIELDS },
        'x-kubernetes-preserve-unknown-fields': true,
      },
    },
    environments: {
      type: 'object',
      description: 'What differs in a namespace, by the name of that namespace.',
      additionalProperties: {
        type: 'object',
        properties: {
          ...SETTINGS,
          resources: {
            type: 'object',
            description: "Fields that are laid over its entries' own.",
            additionalProperties: ANYTHING,
          },
        },
      },
    },
  },
};

/** As it is in a file, or in a cluster, where Crossplane and the API server add to it. */
export const APP_DOCUMENT: ObjectSchema = {
  type: 'object',
  required: ['apiVersion', 'kind', 'metadata', 'spec'],
  properties: {
    apiVersion: { type: 'string', enum: [APP.apiVersion] },
    kind: { type: 'string', enum: [APP.kind] },
    metadata: {
      ...ANYTHING,
      required: ['name'],
      properties: {
        name: {
          type: 'string',
          pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$',
          description: 'Up to 63 of a-z, 0-9 and inner hyphens.',
        },
        namespace: { type: 'string' },
      },
    },
    spec: { ...APP_SPEC, properties: { ...APP_SPEC.properties, crossplane: ANYTHING } },
    status: ANYTHING,
  },
};
