import type { JsonObject } from '../../../../src/json/value.js';
import { formatPath } from '../../../../src/json/path.js';
import type { TestObject } from '../../../../src/testing/in-memory/cluster.js';
import { migrateObjects } from '../../../../src/tools/migrate/manifests/objects.js';

export const IN_GROUP = { resourceGroupName: 'shop', location: 'West Europe' };

/** A cluster-scoped object of upjet's, by `group/Kind`. */
export function upjet(type: string, name: string, forProvider: object, spec: object = {}, metadata: object = {}) {
  const [group, kind] = type.split('/');
  const apiVersion = `${group === 'azure' ? '' : `${group}.`}azure.upbound.io/v1beta1`;
  return { apiVersion, kind, metadata: { name, ...metadata }, spec: { forProvider, ...spec } } as JsonObject;
}

export async function translate(...objects: JsonObject[]) {
  const { manifests, findings } = await migrateObjects(objects, 'default');
  const all = manifests.map(({ object }) => object as unknown as TestObject & { spec: JsonObject });
  return {
    all,
    spec: all.at(-1)?.spec,
    said: findings.map(({ index, severity, path, cause }) => `${index} ${severity} ${formatPath(path)}: ${cause}`),
  };
}
