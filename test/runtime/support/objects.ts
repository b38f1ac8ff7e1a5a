/** Objects and a reader for tests that need no cluster. Like manifests in files, the objects have no UIDs. */
import type { Reader } from '../../../src/runtime/inputs.js';
import type { ManagedResource } from '../../../src/runtime/resource.js';
import type { DataObject } from '../../../src/runtime/secrets.js';
import { manifest, QUEUE, type Parts } from './kinds.js';

export function object({ metadata, spec, status }: Parts & { status?: object } = {}, type = QUEUE) {
  const providerConfigRef = { kind: 'ClusterProviderConfig', name: 'default' };
  return {
    ...manifest({ metadata, spec: { providerConfigRef, ...spec } }, type),
    status,
  } as unknown as ManagedResource;
}

/** An object that is Ready, and whose ID is `id-<name>`. */
export function ready(name: string, metadata: object = {}, type = QUEUE) {
  const status = { conditions: [{ type: 'Ready', status: 'True' }], atProvider: { id: `id-${name}`, port: 5432 } };
  return object({ metadata: { name, ...metadata }, status }, type);
}

export function dataObject(kind: 'Secret' | 'ConfigMap', name: string, data: Record<string, string>, metadata = {}) {
  return { apiVersion: 'v1', kind, metadata: { namespace: 'default', name, uid: `uid-${name}`, ...metadata }, data };
}

export function readerOf(objects: readonly DataObject[]): Reader {
  const list = (kind: string, namespace: string) =>
    objects.filter((each) => each.kind === kind && each.metadata.namespace === namespace);
  const get = (kind: string, namespace: string, name: string) =>
    list(kind, namespace).find(({ metadata }) => metadata.name === name);
  return {
    get: ({ kind }, namespace, name) => get(kind, namespace, name),
    list: ({ kind }, namespace) => list(kind, namespace),
    secret: async (namespace, name) => get('Secret', namespace, name),
    configMap: async (namespace, name) => get('ConfigMap', namespace, name),
  };
}
