/** Each kind's handlers, through the real reconciler and with no cluster. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestCluster, type TestObject } from 'crossplane-armature/testing';
import { provider } from '../src/provider.ts';
import { apiVersion, RESOURCES } from './resources.ts';
import { startServer } from './server.ts';

function assertReady({ status }: TestObject): void {
  const unmet = status?.conditions?.filter((condition) => condition.status !== 'True');
  assert.deepEqual(unmet, []);
}

for (const resource of RESOURCES) {
  await test(`${resource.kind}: create, update and delete`, async (t) => {
    const { stored, credentials, close } = await startServer([resource]);
    t.after(close);
    const cluster = createTestCluster(provider, { credentials });
    const object = { apiVersion, kind: resource.kind, metadata: { name: 'example' } };
    const forProvider = resource.forProvider('example');

    assertReady(await cluster.apply({ ...object, spec: { forProvider } }));
    assertReady(await cluster.apply({ ...object, spec: { forProvider: { ...forProvider, ...resource.update } } }));
    assert.equal(stored.size, 1);
    assert.partialDeepStrictEqual([...stored.values()][0], resource.update ?? {});

    await cluster.delete(object);
    assert.equal(stored.size, 0);
  });
}
