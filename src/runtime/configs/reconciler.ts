import { sameJson } from '../../json/value.js';
import type { Requeue } from '../../kube/controller/controller.js';
import { nameOf } from '../../kube/objects.js';
import type { Events, KubeApi } from '../cluster.js';
import { setConditions, type NewCondition } from '../conditions.js';
import { groupKind, hasFinalizer, isDeleting } from '../resource.js';
import { IN_USE_FINALIZER } from '../wire.js';
import type { ConfigTypes, ProviderConfig } from './config.js';
import type { Configs } from './configs.js';

export interface ConfigContext {
  readonly kube: KubeApi;
  readonly events: Events;
  readonly configs: Configs;
  readonly types: ConfigTypes;
}

const BLOCKED =
  'Blocking deletion while usages still exist; delete the objects that use it, or give them another config';
const IN_USE: NewCondition = { type: 'Terminating', status: 'True', reason: 'InUse', message: BLOCKED };

/** Counts a config's users, and keeps it from being deleted while it has any. `id` is from `configId`. */
export async function reconcileConfig({ kube, events, configs, types }: ConfigContext, id: string): Promise<Requeue> {
  const key = id.slice(id.indexOf(' ') + 1);
  const scope = nameOf(key).namespace === undefined ? 'cluster' : 'namespaced';
  const [type, cache] = [types[scope], configs[scope]];
  let config = cache.get(key);
  if (!config) return { after: 'change' };

  const users = configs.countUsers(id);
  const deleting = isDeleting(config);
  const isReleased = deleting && !configs.isInUse(id, config);
  const held = hasFinalizer(config, IN_USE_FINALIZER);
  if (deleting ? held && isReleased : !held) {
    const { resourceVersion, finalizers: all = [] } = config.metadata;
    const finalizers = deleting ? all.filter((name) => name !== IN_USE_FINALIZER) : [...all, IN_USE_FINALIZER];
    config = await kube.patch<ProviderConfig>(type, config.metadata, { metadata: { resourceVersion, finalizers } });
    cache.record(config);
  }
  if (isReleased) return { after: 'change' };

  const last = config.status ?? {};
  const conditions = deleting
    ? setConditions(last.conditions ?? [], [IN_USE], config.metadata.generation, Date.now())
    : last.conditions;
  const status = { conditions, users: users || undefined };
  if (sameJson(status, last)) return { after: 'change' };
  cache.record(await kube.updateStatus(type, { ...config, status }));
  const component = `providerconfig/${groupKind(config).toLowerCase()}`;
  if (deleting) events.record(config, { type: 'Warning', reason: 'UsageAccounting', message: BLOCKED, component });
  return { after: 'change' };
}
