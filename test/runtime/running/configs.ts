import { describe, expect, test } from '@jest/globals';
import type { KubeObject } from '../../../src/kube/objects.js';
import type { ProviderConfig } from '../../../src/runtime/configs/config.js';
import { eventually } from '../../support/eventually.js';
import { cluster, conditionsOf, createSecret } from '../support/cluster.js';
import { API_VERSION, CONFIGS, QUEUE } from '../support/kinds.js';
import {
  apply,
  cloud,
  createConfig,
  latest,
  observationsOf,
  provider,
  untilGone,
  untilReady,
} from '../support/provider.js';

const using = ({ kind, metadata }: KubeObject) => ({ spec: { providerConfigRef: { kind, name: metadata.name } } });
const usageOf = ({ metadata }: KubeObject) => cluster.user.get(CONFIGS.usage, { ...metadata, name: metadata.uid! });
const untilUsers = (config: ProviderConfig, users: number | undefined) =>
  eventually(async () => expect((await latest(config))?.status?.users).toBe(users));

describe('configs', () => {
  test('a usage names the object and its config, and moves when the reference does', async () => {
    const [first, second] = [await createConfig({}), await createConfig({ namespace: 'default' })];
    const queue = await untilReady(await apply(using(first)));
    expect(await usageOf(queue)).toMatchObject({
      metadata: {
        labels: {
          'crossplane.io/provider-config': first.metadata.name,
          'crossplane.io/provider-config-kind': 'ClusterProviderConfig',
        },
        ownerReferences: [{ uid: queue.metadata.uid, controller: true }],
      },
      providerConfigRef: { kind: 'ClusterProviderConfig', name: first.metadata.name },
      resourceRef: { apiVersion: API_VERSION, kind: 'Queue', name: queue.metadata.name },
    });
    await untilUsers(first, 1);

    await cluster.user.patch(QUEUE, queue.metadata, using(second));
    await untilUsers(second, 1);
    await untilUsers(first, undefined);
    expect(await usageOf(queue)).toMatchObject(using(second).spec);
  });

  test('one that is in use outlives its deletion, until its last user has gone', async () => {
    const config = await createConfig({});
    const queue = await untilReady(await apply(using(config)));
    await untilUsers(config, 1);
    await cluster.user.delete(CONFIGS.cluster, config.metadata);
    const Terminating = expect.stringMatching(/^True InUse: Blocking deletion while usages still exist; delete/);
    await eventually(async () => expect(conditionsOf(await latest(config))).toEqual({ Terminating }));
    expect((await latest(config))?.metadata.finalizers).toEqual(['in-use.crossplane.io']);

    await cluster.user.delete(QUEUE, queue.metadata);
    await untilGone(config);
    expect(cloud.resources.has(queue.metadata.name)).toBe(false);
  });

  test('a namespace that it does not serve cannot keep it from deletion', async () => {
    const config = await createConfig({});
    const annotations = { 'armature.crossplane.io/shared-with': 'system' };
    await cluster.user.patch(CONFIGS.cluster, config.metadata, { metadata: { annotations } });
    await apply(using(config));
    await untilUsers(config, 1);
    await cluster.user.delete(CONFIGS.cluster, config.metadata);
    await eventually(async () => expect(await latest(config)).toBeUndefined());
  });

  test('an object whose usage has gone still counts', async () => {
    const config = await createConfig({});
    const queue = await untilReady(await apply(using(config)));
    // Paused, so that no reconcile writes the usage again.
    await cluster.user.patch(QUEUE, queue.metadata, { spec: { managementPolicies: [] } });
    await eventually(async () => expect(conditionsOf(await latest(queue)).Synced).toBe('False ReconcilePaused'));
    await cluster.user.delete(CONFIGS.usage, { ...queue.metadata, name: queue.metadata.uid });
    await untilReady(await apply(using(config)));
    await untilUsers(config, 2);
    expect(await usageOf(queue)).toBeUndefined();
  });

  test('a usage with no owner holds nothing up', async () => {
    const config = await createConfig({});
    const resourceRef = { apiVersion: API_VERSION, kind: 'Queue', name: 'none' };
    const metadata = { namespace: 'default', name: 'ownerless' };
    await cluster.user.create(CONFIGS.usage, {
      apiVersion: API_VERSION,
      kind: 'ProviderConfigUsage',
      metadata,
      resourceRef,
      ...using(config).spec,
    });
    const queue = await untilReady(await apply(using(config)));
    await untilUsers(config, 1);
    await cluster.user.delete(CONFIGS.cluster, config.metadata);
    await cluster.user.delete(QUEUE, queue.metadata);
    await untilGone(config);
    expect(await cluster.user.get(CONFIGS.usage, metadata)).toBeDefined();
  });

  test('a fault that stops all its objects is one warning in the log', async () => {
    const secretRef = { namespace: 'system', name: 'absent', key: 'key' };
    const config = await createConfig({}, { source: 'Secret', secretRef });
    const queues = await Promise.all([1, 2, 3, 4, 5].map(() => apply(using(config))));
    for (const queue of queues)
      await eventually(async () => expect(conditionsOf(await latest(queue)).Synced).toContain('absent'));
    const said = provider.current.lines.filter(
      (line) =>
        line.config === `ClusterProviderConfig ${config.metadata.name}` && String(line.error).includes('absent'),
    );
    expect(said).toMatchObject([
      { level: 'warn', error: expect.stringContaining('Secret system/absent does not exist') },
    ]);
    for (const queue of queues) await cluster.user.delete(QUEUE, queue.metadata);
  });

  test('one whose name is too long for a label can be used', async () => {
    const config = await createConfig({ name: `${'a'.repeat(62)}.long` });
    await untilReady(await apply(using(config)));
    await eventually(async () => expect((await latest(config))?.status?.users).toBe(1));
  });

  test('a namespaced one serves its own namespace alone, from its own Secret, and is not trusted', async () => {
    await createSecret({ namespace: 'default', name: 'cloud' }, { key: 'ours' });
    await createSecret({ namespace: 'system', name: 'cloud' }, { key: 'theirs' });
    const secretRef = { namespace: 'system', name: 'cloud', key: 'key' };
    const config = await createConfig({ namespace: 'default', name: 'team' }, { source: 'Secret', secretRef });
    const queue = await untilReady(await apply(using(config)));
    expect(observationsOf(queue)[0]).toMatchObject({ credentials: 'ours', trusted: false });

    const stranger = await apply({ metadata: { namespace: 'system' }, ...using(config) });
    await eventually(async () =>
      expect(conditionsOf(await latest(stranger)).Synced).toContain(
        'connect failed: ProviderConfig system/team does not exist',
      ),
    );
  });
});
