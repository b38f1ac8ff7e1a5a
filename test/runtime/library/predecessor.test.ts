import { expect, test } from '@jest/globals';
import { database, setUp, synced } from './databases.js';

const REPLACES = { 'armature.crossplane.io/replaces': 'ConfigMap.v1/old' };
const secret = (name: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name } });

/** Any object will do for another provider's. It owns a connection Secret and a password. */
async function withPredecessor() {
  const rig = setUp();
  const old = await rig.cluster.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'old' } });
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', ...old.metadata, controller: true }];
  for (const [name, type] of Object.entries({ connection: 'connection.crossplane.io/v1alpha1', admin: 'Opaque' })) {
    const owned = { ...secret(name), type, metadata: { name, ownerReferences }, stringData: { value: 'kept' } };
    await rig.cluster.apply(owned);
  }
  const apply = (annotations: object) =>
    rig.cluster.apply(
      database(
        'new',
        { passwordSecretRef: { name: 'admin', key: 'value' } },
        { writeConnectionSecretToRef: { name: 'connection' } },
        { annotations },
      ),
    );
  return { ...rig, old, apply };
}

test("a predecessor's Secrets outlive it, and its connection Secret is then taken over", async () => {
  const { cluster, old, apply } = await withPredecessor();
  const ours = await apply(REPLACES);
  expect(synced(ours)).toBe('True');

  await cluster.delete(old);
  await cluster.reconcile(ours);
  const data = { value: btoa('kept') };
  expect(cluster.get(secret('admin'))).toMatchObject({ data, metadata: { ownerReferences: [] } });
  expect(cluster.get(secret('connection'))).toMatchObject({
    data,
    metadata: { ownerReferences: [{ name: 'new', controller: true }] },
  });
});

test('the connection Secret stays with the predecessor if the successor goes first', async () => {
  const { cluster, apply } = await withPredecessor();
  await cluster.delete(await apply(REPLACES));
  expect(cluster.get(secret('connection'))).toMatchObject({ metadata: { ownerReferences: [{ name: 'old' }] } });
});

test("another object's Secrets are left alone", async () => {
  const { cluster, apply } = await withPredecessor();
  const before = [cluster.get(secret('admin')), cluster.get(secret('connection'))];
  expect(synced(await apply({ 'armature.crossplane.io/replaces': 'ConfigMap.v1/other' }))).toMatch(/not controlled/);
  expect([cluster.get(secret('admin')), cluster.get(secret('connection'))]).toEqual(before);
});

test.each([
  ['is dropped from its Composition', REPLACES, {}, 1],
  ['goes with its composite', REPLACES, { 'crossplane.io/composite': 'shop' }, 0],
  ['is dropped from its Composition, and replaces nothing', {}, {}, 0],
])('only a successor hands its resource back: one that %s', async (_name, replaces, labels, left) => {
  const { cluster, stored } = setUp();
  const annotations = { ...replaces, 'crossplane.io/composition-resource-name': 'database' };
  expect(await cluster.delete(await cluster.apply(database('new', {}, {}, { annotations, labels })))).toBeUndefined();
  expect(stored.size).toBe(left);
});
