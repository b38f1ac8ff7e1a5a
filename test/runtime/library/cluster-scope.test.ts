import { expect, test } from '@jest/globals';
import { createProvider, defineKind, type JsonObject } from '../../../src/index.js';
import { createTestCluster } from '../../../src/testing/in-memory/cluster.js';
import { synced } from './databases.js';

const apiVersion = 'dns.example.org/v1';
const text = { type: 'string' } as const;
const shared = { version: 'v1', atProvider: { type: 'object', properties: { id: text } } } as const;
const Zone = defineKind({
  ...shared,
  kind: 'Zone',
  scope: 'Cluster',
  forProvider: { type: 'object', properties: { key: { ...text, secret: true }, note: text } },
});
const Entry = defineKind({
  ...shared,
  kind: 'Entry',
  forProvider: { type: 'object', properties: { zoneId: { ...text, ref: 'Zone' }, note: text } },
});

function setUp() {
  const stored = new Map<string, JsonObject>();
  type Given = { externalName: string; forProvider: JsonObject };
  const write = ({ externalName, forProvider }: Given) => void stored.set(externalName, forProvider);
  const handlers = {
    observe: ({ externalName: id }: Given) =>
      stored.get(id) && { upToDate: true, atProvider: { id }, connectionDetails: { id } },
    create: write,
    update: write,
    delete: ({ externalName }: Given) => void stored.delete(externalName),
  };
  const provider = createProvider({ group: 'dns.example.org', connect() {} })
    .manage(Zone, handlers)
    .manage(Entry, handlers);
  return { provider, stored, cluster: createTestCluster(provider, { credentials: '' }) };
}

const zone = (spec: JsonObject = {}, metadata = {}) => ({
  apiVersion,
  kind: 'Zone',
  metadata: { name: 'shop', ...metadata },
  spec: { forProvider: { note: 'private' }, ...spec },
});
const entry = (namespace: string, forProvider: JsonObject, spec: JsonObject = {}) => ({
  apiVersion,
  kind: 'Entry',
  metadata: { namespace, name: `in-${namespace}` },
  spec: { forProvider, ...spec },
});
const secret = (namespace: string, name: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace, name },
});

test('only a cluster-scoped kind can name a namespace', () => {
  const crds = JSON.parse(JSON.stringify(setUp().provider.crds().slice(-2)));
  const facts = crds.map(({ spec }) => [
    spec.scope,
    spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.namespace?.default,
  ]);
  expect(facts).toEqual([
    ['Cluster', 'crossplane-system'],
    ['Namespaced', undefined],
  ]);
});

test('its Secrets are in the namespace that it names', async () => {
  const { cluster, stored } = setUp();
  const forProvider = { keySecretRef: { name: 'key', key: 'value', generate: true } };
  const object = await cluster.apply(
    zone({ namespace: 'dns', forProvider, writeConnectionSecretToRef: { name: 'shop' } }),
  );
  expect([synced(object), object.metadata.namespace]).toEqual(['True', undefined]);
  expect(stored.get('shop')).toEqual({ key: atob(cluster.get(secret('dns', 'key'))!.data!.value!) });
  expect(cluster.get(secret('dns', 'shop'))?.data).toEqual({ id: btoa('shop') });
  await cluster.delete(object);
  expect([stored.size, cluster.get(secret('dns', 'shop'))]).toEqual([0, undefined]);
});

test('references and selectors wait for it, from any namespace', async () => {
  const { cluster, stored } = setUp();
  await cluster.apply(entry('a', { zoneIdRef: { name: 'shop' } }));
  await cluster.apply(entry('b', { zoneIdSelector: { matchLabels: { team: 'web' } } }));
  await cluster.apply(zone({}, { labels: { team: 'web' } }));
  expect([stored.get('in-a'), stored.get('in-b')]).toEqual([{ zoneId: 'shop' }, { zoneId: 'shop' }]);
});

test('it shows a namespace no more than its status, and nothing to one that it does not list', async () => {
  const { cluster } = setUp();
  await cluster.apply(zone({ namespace: 'a' }, { annotations: { 'armature.crossplane.io/shared-with': 'a' } }));
  const resourceRef = { apiVersion, kind: 'Zone', name: 'shop' };
  const valuesFrom = [{ path: 'note', resourceRef, fieldPath: 'spec.forProvider.note' }];
  expect(synced(await cluster.apply(entry('a', {}, { valuesFrom })))).toContain('is not shared');
  expect(synced(await cluster.apply(entry('b', { zoneIdRef: { name: 'shop' } })))).toContain('does not exist');
});
