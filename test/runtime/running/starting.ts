import { describe, expect, test } from '@jest/globals';
import { providerRights } from '../../../src/testing/sandbox/rights.js';
import { eventually } from '../../support/eventually.js';
import { cluster, conditionsOf } from '../support/cluster.js';
import { CONFIGS, crdOf, QUEUE, SECRET, TOPIC } from '../support/kinds.js';
import { apply, cloud, latest, provider, startProvider, untilReady } from '../support/provider.js';

const started = () => provider.current.lines.filter(({ msg }) => msg === 'Started controller').map(({ kind }) => kind);
const said = (text: string) => provider.current.lines.filter(({ msg }) => msg.includes(text));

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

  test('after a restart, who owns what is known before the first reconcile', async () => {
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

  test('before its role is bound, it waits, and still gets its ownership key', async () => {
    await provider.current.stop();
    const rules = [{ apiGroups: ['coordination.k8s.io'], resources: ['leases'], verbs: ['*'] }];
    const account = { namespace: 'early', name: 'unbound', rules };
    provider.current = startProvider(await cluster.plane.kubeconfigFor(account));
    await eventually(() => expect(said('Cannot list or watch').length).toBeGreaterThan(3));
    expect(started()).toEqual([]);

    await cluster.plane.kubeconfigFor({ ...account, rules: providerRights([...Object.values(CONFIGS), QUEUE, TOPIC]) });
    await untilReady(await apply());
    expect(said('Cannot keep an ownership key')).toEqual([]);
    expect(
      await cluster.user.get(SECRET, { namespace: 'early', name: 'provider-example-ownership-key' }),
    ).toBeDefined();
  });

  test('a kind that is served, but that its package no longer has, holds up no other', async () => {
    await provider.current.stop();
    await cluster.plane.apply(crdOf(TOPIC));
    await eventually(() => cluster.user.list(TOPIC));
    const rules = providerRights([...Object.values(CONFIGS), QUEUE]);
    provider.current = startProvider(await cluster.plane.kubeconfigFor({ namespace: 'system', name: 'next', rules }));
    await untilReady(await apply());
    expect(started()).toEqual(['Queue.queues.example.org']);
    expect(said('May not read a kind')).toMatchObject([{ level: 'warn', kind: 'Topic.queues.example.org' }]);
  });
});
