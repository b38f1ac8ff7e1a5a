import type { ExternalClient } from '../../../src/external/client.js';
import type { KubeApi } from '../../../src/runtime/cluster.js';
import type { OpenedConfig } from '../../../src/runtime/configs/config.js';
import type { ManagedKind } from '../../../src/runtime/kind.js';
import { TimeLimit } from '../../../src/runtime/managed/client/time-limit.js';
import { OwnerIndex } from '../../../src/runtime/managed/ownership/owners.js';
import { readPolicies } from '../../../src/runtime/managed/policies.js';
import { Progress } from '../../../src/runtime/managed/reconcile/progress.js';
import { reconcile } from '../../../src/runtime/managed/reconcile/reconcile.js';
import { ObjectWriter } from '../../../src/runtime/managed/storage/object-writer.js';
import type { Reader } from '../../../src/runtime/inputs.js';
import type { ManagedResource } from '../../../src/runtime/resource.js';
import { MANAGED_FINALIZER, timestamp } from '../../../src/runtime/wire.js';

const TYPE = { apiVersion: 'example.org/v1', kind: 'Driven', plural: 'drivens' };

/** Runs the managed reconciler once over `client`, for an object that is in no cluster and stores nothing. */
export async function reconcileOnce(client: ExternalClient, { deleting = false, readOnly = false }) {
  const deletionTimestamp = deleting ? timestamp(0) : undefined;
  const resource: ManagedResource = {
    ...TYPE,
    metadata: { namespace: 'shop', name: 'driven', uid: 'driven', finalizers: [MANAGED_FINALIZER], deletionTimestamp },
    spec: {
      forProvider: {},
      managementPolicies: readOnly && !deleting ? ['Observe'] : ['*'],
      providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
    },
  };
  const kind: ManagedKind = { type: TYPE, deterministicName: true, gracePeriodMs: 0, connect: async () => client };
  const kube = { patch: async () => resource } as unknown as KubeApi;
  const limit = new TimeLimit(120_000, new AbortController().signal);
  const outcome = await reconcile({
    resource,
    kind,
    kube,
    limit,
    policies: readPolicies(resource.spec.managementPolicies, true),
    writer: new ObjectWriter(kube, TYPE, { get: () => resource, record: () => {} }, resource),
    progress: new Progress(() => {}),
    owners: new OwnerIndex(),
    reader: {} as Reader,
    pollMs: 0,
    openConfig: async () => ({ config: { metadata: {}, spec: {} } }) as OpenedConfig,
  });
  limit.end();
  return outcome;
}
