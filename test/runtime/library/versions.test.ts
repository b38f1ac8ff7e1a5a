import { expect, test } from '@jest/globals';
import { createProvider, defineKind, type JsonObject } from '../../../src/index.js';
import { createTestCluster } from '../../../src/testing/in-memory/cluster.js';
import { synced } from './databases.js';

const Topic = defineKind({
  kind: 'Topic',
  version: 'v1',
  olderVersions: ['v1alpha1'],
  forProvider: {
    type: 'object',
    required: ['region'],
    properties: {
      region: { type: 'string', formerly: 'location', 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] },
      retentionDays: { type: 'integer', default: 7, formerly: 'days' },
      readers: {
        type: 'array',
        items: { type: 'object', properties: { password: { type: 'string', secret: true, formerly: 'key' } } },
      },
    },
  },
});

function setUp() {
  const stored = new Map<string, JsonObject>();
  const provider = createProvider({ group: 'bus.example.org', connect: () => stored }).manage(Topic, {
    observe: ({ externalName, forProvider }) =>
      stored.get(externalName) && { upToDate: stored.get(externalName)!.retentionDays === forProvider.retentionDays },
    create: ({ externalName, forProvider }) => void stored.set(externalName, forProvider),
    update: ({ externalName, forProvider }) => void stored.set(externalName, forProvider),
    delete: ({ externalName }) => void stored.delete(externalName),
  });
  return { provider, stored, cluster: createTestCluster(provider, { credentials: '' }) };
}

const topic = (version: string, forProvider: JsonObject) => ({
  apiVersion: `bus.example.org/${version}`,
  kind: 'Topic',
  metadata: { name: 'orders' },
  spec: { forProvider },
});

test('an older version is served with the schema of the one that is stored', () => {
  const [current, older] = JSON.parse(JSON.stringify(setUp().provider.crds().at(-1))).spec.versions;
  expect(current).toMatchObject({ name: 'v1', served: true, storage: true });
  expect(older).toEqual({ ...current, name: 'v1alpha1', storage: false, deprecated: true });
  expect(JSON.stringify(current)).not.toContain('formerly');
});

test('a manifest moves to the new version and the new names, and keeps its resource', async () => {
  const { cluster, stored } = setUp();
  await cluster.apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'reader' },
    stringData: { key: 'sesame' },
  });
  const readers = [{ keySecretRef: { name: 'reader', key: 'key' } }];
  const old = topic('v1alpha1', { location: 'eu', days: 30, readers });
  expect(synced(await cluster.apply(old))).toBe('True');
  expect(stored.get('orders')).toEqual({ region: 'eu', retentionDays: 30, readers: [{ password: 'sesame' }] });

  expect(synced(await cluster.apply(topic('v1', { region: 'us' })))).toContain('region cannot be changed');
  expect(synced(await cluster.apply(topic('v1', {})))).toContain('region is a required parameter');
  expect(synced(await cluster.apply(topic('v1', { region: 'eu' })))).toBe('True');
  expect(stored.get('orders')).toEqual({ region: 'eu', retentionDays: 7 });
  await cluster.delete(old);
  expect(stored.size).toBe(0);
});
