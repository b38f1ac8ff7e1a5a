import { describe, expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { cluster, conditionsOf } from '../support/cluster.js';
import { QUEUE, SECRET } from '../support/kinds.js';
import { apply, cloud, latest, provider, untilGone, untilReady } from '../support/provider.js';

const EVENT = { apiVersion: 'v1', kind: 'Event', plural: 'events' };

describe('a running provider', () => {
  test('creates, updates and deletes a resource, and its connection Secret goes with it', async () => {
    const secret = { namespace: 'default', name: 'orders' };
    const queue = await apply({
      metadata: secret,
      spec: { forProvider: { size: 1 }, writeConnectionSecretToRef: { name: 'orders' } },
    });
    await untilReady(queue);
    expect(await cluster.user.get(SECRET, secret)).toMatchObject({ data: { url: btoa('orders') } });

    await cluster.user.patch(QUEUE, queue.metadata, { spec: { forProvider: { size: 2 } } });
    await eventually(() => expect(cloud.resources.get('orders')).toEqual({ size: 2 }));

    await cluster.user.delete(QUEUE, queue.metadata);
    await untilGone(queue);
    expect(cloud.resources.has('orders')).toBe(false);
    await eventually(async () => expect(await cluster.user.get(SECRET, secret)).toBeUndefined());
  });

  test('records events as Crossplane does', async () => {
    const { metadata } = await untilReady(await apply());
    const event = expect.objectContaining({
      reason: 'CreatedExternalResource',
      source: { component: 'managed/queue.queues.example.org' },
      involvedObject: expect.objectContaining({ uid: metadata.uid }),
      metadata: expect.objectContaining({ annotations: { 'external-name': metadata.name } }),
    });
    await eventually(async () =>
      expect(await cluster.user.list(EVENT, { namespace: 'default' })).toContainEqual(event),
    );
  });

  test('frees an ID when its owner is orphaned', async () => {
    const annotations = { 'crossplane.io/external-name': 'contested' };
    const first = await untilReady(
      await apply({ metadata: { annotations }, spec: { managementPolicies: ['Observe', 'Create'] } }),
    );
    const second = await apply({ metadata: { annotations }, spec: { forProvider: { size: 2 } } });
    await eventually(async () => expect(conditionsOf(await latest(second)).Synced).toContain('is already managed by'));
    expect(cloud.resources.get('contested')).toEqual({});

    await cluster.user.delete(QUEUE, first.metadata);
    await eventually(() => expect(cloud.resources.get('contested')).toEqual({ size: 2 }));
  });

  test('counts the objects that exist, are ready and are synced', async () => {
    await apply({ spec: { managementPolicies: [] } });
    const url = provider.current.lines.find(({ msg }) => msg === 'Started')?.metrics as string;
    await eventually(async () => {
      const text = await (await fetch(`${url}/metrics`)).text();
      const all = (await cluster.user.list(QUEUE)).length;
      for (const [name, count] of Object.entries({ exists: all, ready: all - 1, synced: all - 1 })) {
        expect(text).toContain(
          `crossplane_managed_resource_${name}{gvk="queues.example.org/v1, Kind=Queue"} ${count}\n`,
        );
      }
    });
  });
});
