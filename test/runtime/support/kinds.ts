import { configTypes } from '../../../src/runtime/configs/config.js';
import { configCrds } from '../../../src/runtime/crds/configs.js';
import { managedCrd } from '../../../src/runtime/crds/managed.js';
import { referable } from '../../../src/runtime/crds/references.js';
import { freeForm, text } from '../../../src/runtime/crds/schema.js';

export const API_VERSION = 'queues.example.org/v1';
export const QUEUE = { apiVersion: API_VERSION, kind: 'Queue', plural: 'queues' };
export const TOPIC = { apiVersion: API_VERSION, kind: 'Topic', plural: 'topics' };
export const CONFIGS = configTypes(API_VERSION);
export const SECRET = { apiVersion: 'v1', kind: 'Secret', plural: 'secrets' };
export const FINALIZER = 'finalizer.managedresource.crossplane.io';

export const CONFIG_CRDS = configCrds({
  apiVersion: API_VERSION,
  category: 'example',
  sources: ['None', 'Secret', 'Environment', 'Filesystem'],
  spec: {},
});

export function crdOf(type: typeof QUEUE) {
  const forProvider = { ...freeForm('Anything.'), properties: referable('parentId', text('Its parent.')) };
  return managedCrd({
    type,
    description: 'A made-up kind.',
    category: 'example',
    spec: { forProvider },
    atProvider: freeForm('Anything.'),
  });
}

let named = 0;

export function uniqueName(prefix: string) {
  return `${prefix}-${++named}`;
}

export interface Parts {
  metadata?: object;
  spec?: object;
}

export function manifest({ metadata, spec }: Parts = {}, { apiVersion, kind } = QUEUE) {
  return {
    apiVersion,
    kind,
    metadata: { namespace: 'default', name: uniqueName(kind.toLowerCase()), ...metadata },
    spec: { forProvider: {}, ...spec },
  };
}
