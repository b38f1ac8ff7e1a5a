import { describe, expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { cluster, conditionsOf } from '../support/cluster.js';
import { CONFIGS, QUEUE } from '../support/kinds.js';
import { apply, cloud, createConfig, latest, observationsOf, untilReady } from '../support/provider.js';

describe('waking', () => {
  test("the provider's own writes cause no reconcile, and a request causes one", async () => {
    const queue = await untilReady(await apply());
    // Changes to one kind arrive in order, so once a later object is Ready, all of this one's have been seen.
    await untilReady(await apply());
    expect(observationsOf(queue)).toHaveLength(2);

    const annotations = { 'crossplane.io/reconcile-requested-at': 'now' };
    await cluster.user.patch(QUEUE, queue.metadata, { metadata: { annotations } });
    await eventually(async () => expect((await latest(queue))?.status?.lastHandledReconcileAt).toBe('now'));
    await untilReady(await apply());
    expect(observationsOf(queue)).toHaveLength(3);
  });

  test('a dependant waits for its target, follows it, and keeps its spec', async () => {
    const valuesFrom = [{ path: 'size', resourceRef: { name: 'source' }, fieldPath: 'status.atProvider.size' }];
    const forProvider = { parentIdRef: { name: 'source' } };
    const dependant = await apply({ metadata: { name: 'dependant' }, spec: { forProvider, valuesFrom } });
    await eventually(async () =>
      expect(conditionsOf(await latest(dependant)).Synced).toContain('default/source does not exist'),
    );

    const source = await apply({ metadata: { name: 'source' }, spec: { forProvider: { size: 1 } } });
    await untilReady(dependant);
    await cluster.user.patch(QUEUE, source.metadata, { spec: { forProvider: { size: 2 } } });
    await eventually(() => expect(cloud.resources.get('dependant')).toMatchObject({ parentId: '/source', size: 2 }));
    expect((await latest(dependant))?.spec.forProvider).toEqual(forProvider);
  });

  test("a selector's choice is remembered from reconcile to reconcile", async () => {
    const labels = { role: 'parent' };
    await untilReady(await apply({ metadata: { name: 'chosen', labels } }));
    const child = await untilReady(
      await apply({ spec: { forProvider: { parentIdSelector: { matchLabels: labels } } } }),
    );
    await untilReady(await apply({ metadata: { name: 'another', labels } }));
    await cluster.user.patch(QUEUE, child.metadata, { spec: { forProvider: { size: 2 } } });
    await eventually(() =>
      expect(cloud.resources.get(child.metadata.name)).toMatchObject({ parentId: '/chosen', size: 2 }),
    );
  });

  test('an edit of a config wakes its users', async () => {
    process.env.RUNTIME_TEST_CREDENTIALS = 'rotated';
    const { kind, metadata } = await createConfig({});
    const queue = await untilReady(await apply({ spec: { providerConfigRef: { kind, name: metadata.name } } }));
    const credentials = { source: 'Environment', env: { name: 'RUNTIME_TEST_CREDENTIALS' } };
    await cluster.user.patch(CONFIGS.cluster, metadata, { spec: { credentials } });
    await eventually(() =>
      expect(observationsOf(queue).at(-1)).toMatchObject({ credentials: 'rotated', trusted: true }),
    );
  });
});
