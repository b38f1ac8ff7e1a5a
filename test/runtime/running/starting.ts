import { describe, expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { cluster, conditionsOf } from '../support/cluster.js';
import { crdOf, TOPIC } from '../support/kinds.js';
import { apply, cloud, latest, provider, startProvider, untilReady } from '../support/provider.js';

const started = () => provider.current.lines.filter(({ msg }) => msg === 'Started controller').map(({ kind }) => kind);

describe('starting', () => {
  test("a kind's controller starts when its CRD appears, and the provider is ready without it", async () => {
    const parent = await untilReady(await apply());
    const health = provider.current.lines.find(({ msg }) => msg === 'Started')?.health as string;
    expect(await (await fetch(`${health}/readyz`)).text()).toBe('ok\n');
    expect(started()).toEqual(['Queue.queues.example.org']);

    await cluster.plane.apply(crdOf(TOPIC));
    const spec = { forProvider: { parentIdRef: { name: parent.metadata.name } } };
    await untilReady(await eventually(() => apply({ spec }, TOPIC)));
    expect(started()).toEqual(['Queue.queues.example.org', 'Topic.queues.example.org']);
  });

  test('after a restart, who owns what is known before the first pass', async () => {
    const annotations = { 'crossplane.io/external-name': 'owned' };
    await untilReady(await apply({ metadata: { name: 'z-owner', annotations } }));
    await provider.current.stop();
    expect(provider.current.lines.filter(({ level }) => level === 'error')).toEqual([]);

    const rival = await apply({ metadata: { name: 'a-rival', annotations }, spec: { forProvider: { size: 2 } } });
    provider.current = startProvider();
    await eventually(async () =>
      expect(conditionsOf(await latest(rival)).Synced).toContain('already managed by Queue default/z-owner'),
    );
    expect(cloud.resources.get('owned')).toEqual({});
  });
});
