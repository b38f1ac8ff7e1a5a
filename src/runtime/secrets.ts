import type { KubeObject, ResourceType } from '../kube/objects.js';

export const SECRET: ResourceType = { apiVersion: 'v1', kind: 'Secret', plural: 'secrets' };
export const CONFIG_MAP: ResourceType = { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps' };

/** A Secret, whose values are in base64, or a ConfigMap. They are read when needed: a cache would hold everybody's. */
export interface DataObject extends KubeObject {
  readonly type?: string;
  readonly data?: Readonly<Record<string, string>>;
}

/** The stored text under `key`, or an error that says what is missing. */
export function valueIn(object: DataObject | undefined, described: string, key: string): string {
  if (!object) throw new Error(`${described} does not exist; create it, or correct the reference`);
  const { data = {} } = object;
  const value = Object.hasOwn(data, key) ? data[key] : undefined;
  if (value !== undefined) return value;
  throw new Error(`${described} has no key ${JSON.stringify(key)}; add it, or correct the reference`);
}
