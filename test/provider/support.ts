/** The real provider on the in-memory cluster, against the emulator. */
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { JsonObject } from '../../src/json/value.js';
import { createAzureProvider } from '../../src/provider/custom.js';
import type { EmulatorOptions } from '../../src/testing/emulator/index.js';
import { createTestCluster, type TestObject } from '../../src/testing/in-memory/cluster.js';
import { advance } from '../external/support/clock.js';
import { startRig } from '../testing/emulator/rig.js';

export const conditionOf = (object: TestObject | undefined, type: string) =>
  object?.status?.conditions?.find((condition) => condition.type === type);

export const isDone = (object: TestObject | undefined) =>
  ['Ready', 'Synced'].every((type) => conditionOf(object, type)?.status === 'True');

/** Its provider has the kinds that `manifests` use. */
export async function startCluster(manifests: readonly object[], options: EmulatorOptions = {}) {
  return clusterOn(await startRig({ retryAfterSeconds: 0, throttle: false, ...options }), manifests);
}

/** Several control planes can share one Azure. */
export function clusterOn(rig: Awaited<ReturnType<typeof startRig>>, manifests: readonly object[]) {
  const { url, ca, credentials } = rig.emulator;
  const objects = manifests as readonly TestObject[];
  const used = new Set(objects.map(({ apiVersion, kind }) => `${apiVersion.split('.')[0]}/${kind}`));
  const kinds = CATALOG.kinds
    .filter(({ service, kind }) => used.has(`${service}/${kind}`) || kind === 'ResourceGroup')
    .map((kind) => CATALOG.descriptor(kind));
  const cluster = createTestCluster(createAzureProvider({ group: 'arm.m.crossplane.io', kinds }), {
    credentials: JSON.stringify(credentials),
    config: { endpoints: { resourceManager: url, authority: url, caBundle: ca } },
  });

  /** Polls, a minute apart, those that `isPending` picks. Gives what each that remains says. */
  async function poll(all: readonly TestObject[], isPending: (object: TestObject) => boolean, rounds: number) {
    const pending = () => all.flatMap((each) => cluster.get(each) ?? []).filter(isPending);
    for (let round = 0; round < rounds && pending().length > 0; round++) {
      advance(60);
      for (const each of pending()) if (cluster.get(each)) await cluster.reconcile(each);
    }
    return Object.fromEntries(pending().map((each) => [each.metadata.name, conditionOf(each, 'Synced')?.message]));
  }

  return {
    ...rig,
    cluster,
    /** Edits the provider config. */
    async configure(fields: JsonObject) {
      const kind = 'ClusterProviderConfig';
      const stored = cluster.get({ apiVersion: 'arm.m.crossplane.io/v1beta1', kind, metadata: { name: 'default' } })!;
      await cluster.apply({ ...stored, spec: { ...stored.spec, ...fields } });
    },
    async apply(some: readonly object[] = objects, rounds = 10) {
      await Promise.all((some as TestObject[]).map((each) => cluster.apply(each)));
      return poll(some as TestObject[], (each) => 'spec' in each && !isDone(each), rounds);
    },
    async remove(some: readonly object[] = objects, rounds = 10) {
      await Promise.all((some as TestObject[]).map((each) => cluster.delete(each)));
      return poll(some as TestObject[], () => true, rounds);
    },
    /** Each as its method and the last segment of its path. */
    writes: () =>
      rig.emulator.requests
        .filter(({ method, path }) => !/GET|HEAD/.test(method) && !/\/list\w+$/.test(path))
        .map(({ method, path }) => `${method} ${path.split('/').at(-1)}`),
  };
}
