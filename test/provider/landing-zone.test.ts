import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { readManifests } from '../../src/manifests/read.js';
import type { TestObject } from '../../src/testing/in-memory/cluster.js';
import { readStack } from '../../src/tools/stack/read.js';
import { inRepository } from '../runtime/library/support.js';
import { plannerFor } from '../tools/plan/support.js';
import { startCluster } from './support.js';

test('the landing zone comes up from one apply as planned, stays quiet, and goes with one delete', async () => {
  const { stack } = await readStack(readManifests([inRepository('examples/landing-zone')]), { catalog: CATALOG });
  // Backwards, so that each comes before what it needs.
  const objects = stack.members.map(({ written }) => written as unknown as TestObject).reverse();
  const rig = await startCluster(objects);
  const { emulator } = rig;
  const before = emulator.ids();
  const plan = await plannerFor(emulator)(objects);
  expect(plan.objects.filter(({ action }) => action !== 'create')).toEqual([]);

  expect(await rig.apply(objects, 20)).toEqual({});
  const lower = (ids: unknown[]) => ids.map((id) => String(id).toLowerCase());
  const known = plan.objects.map(({ id }) => id).filter((id) => !id?.includes('known after apply'));
  expect(lower(emulator.ids())).toEqual(expect.arrayContaining(lower(known)));
  const idOf = (kind: string) => plan.objects.find((entry) => entry.kind === kind)!.id!;
  expect(emulator.get(idOf('StorageAccount'))).toHaveProperty('properties.encryption.keySource', 'Microsoft.Keyvault');
  expect(idOf('Subscription')).toMatch(`/corp/subscriptions/${emulator.credentials.subscriptionId}`);

  const writes = rig.writes();
  for (const object of objects) await rig.cluster.reconcile(object);
  expect(rig.writes()).toEqual(writes);

  // Data goes only when the spec says that it may.
  const holders = objects.filter(({ kind }) => ['FlexibleServer', 'Workspace'].includes(kind));
  await rig.apply(
    holders.map((each) => ({
      ...each,
      spec: { ...each.spec, arm: { ...(each.spec?.arm as object), deleteContents: true } },
    })),
  );
  expect(await rig.remove(objects.toReversed(), 20)).toEqual({});
  expect(emulator.ids()).toEqual(before);
  expect(
    emulator.requests.filter(
      ({ method, status, path }) => method === 'DELETE' && status === 409 && /orders|hub/.test(path),
    ),
  ).toEqual([]);
});
