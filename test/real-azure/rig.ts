import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOG } from '../../dist/azure/catalog/catalog.js';
import { KubeClient } from '../../dist/kube/client.js';
import { loadKubeConfig } from '../../dist/kube/transport/config.js';
import { API_VERSION, PROVIDER_NAME } from '../../dist/provider/api.js';
import { crdNameOf } from '../../dist/kube/objects.js';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import { startControlPlane } from '../../dist/testing/control-plane/index.js';
import { createWorkspace } from '../../dist/testing/control-plane/workspace.js';
import { SYSTEM_NAMESPACE } from '../../dist/testing/crossplane/namespace.js';
import { configObjects } from '../../dist/testing/sandbox/config.js';
import { startProviderProcess } from '../../dist/testing/sandbox/provider-process.js';
import { providerRights } from '../../dist/testing/sandbox/rights.js';
import { armatureSubject } from '../../dist/testing/sandbox/subject.js';
import type { Account } from './account.ts';
import type { Member } from './estate.ts';
import { until, type Pace } from './pace.ts';

/** A local control plane, and on it the built provider with only the rights that Crossplane grants. */
export interface Rig {
  create(member: Member, moreSpec?: object): Promise<unknown>;
  patch(member: Member, spec: object): Promise<unknown>;
  delete(member: Member): Promise<void>;
  get(member: Member): Promise<ManagedResource | undefined>;
  /** The messages of the object's events that have this reason. */
  events(member: Member, reason: string): Promise<string[]>;
  /** All that the provider has sent to ARM, over restarts too, with paths in lower case. */
  requests(): { readonly method: string; readonly path: string }[];
  /** Kills the provider without warning, and starts another. */
  restartProvider(): Promise<void>;
  /** Repeats `check` until it stops throwing. Gives up at once if the provider has ended. */
  until<T>(check: () => Promise<T> | T): Promise<T>;
  stop(): Promise<void>;
}

interface Settings {
  readonly account: Account;
  readonly members: readonly Member[];
  readonly pace: Pace;
  readonly signal: AbortSignal;
  readonly progress: (message: string) => void;
}

const EVENTS = { apiVersion: 'v1', kind: 'Event', plural: 'events' };
const TAP = new URL('tap.ts', import.meta.url);
const REPORT_EVERY_MS = 30_000;

/** Starts with no managed resource, so a start that fails has changed nothing in Azure. */
export async function startRig({ account, members, pace, signal, progress }: Settings): Promise<Rig> {
  const cleanups: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };
  try {
    const kinds = members.map(({ type }) => crdNameOf(type));
    const { command, crds, types } = armatureSubject(CATALOG, kinds);
    const cluster = await startControlPlane({ crds, progress, signal });
    cleanups.push(cluster.stop);
    const { folder, remove } = await createWorkspace('azure');
    cleanups.push(remove);
    const kube = await KubeClient.connect(loadKubeConfig(cluster.kubeconfig));
    cleanups.push(() => kube.close());

    const rules = providerRights(types);
    const kubeconfig = await cluster.kubeconfigFor({ namespace: SYSTEM_NAMESPACE, name: PROVIDER_NAME, rules });
    const { endpoints, ...credentials } = account;
    await cluster.apply(...configObjects(API_VERSION, credentials, endpoints));
    const requestLog = join(folder, 'requests.log');
    writeFileSync(requestLog, '');
    const startProvider = (): ReturnType<typeof startProviderProcess> =>
      startProviderProcess([`--import=${TAP.href}`, ...command], kubeconfig, [`--poll=${pace.poll}ms`], folder);
    let provider = startProvider();
    cleanups.push(() => provider.stop());
    await provider.logged('Started controller', signal);

    const nameOf = ({ name }: Member): { namespace: string; name: string } => ({ namespace: 'default', name });
    return {
      create(member, moreSpec) {
        signal.throwIfAborted();
        const { apiVersion, kind } = member.type;
        const spec = { ...member.spec, ...moreSpec };
        return kube.create(member.type, { apiVersion, kind, metadata: nameOf(member), spec });
      },
      patch: (member, spec) => kube.patch(member.type, nameOf(member), { spec }),
      delete: (member) => kube.delete(member.type, nameOf(member)),
      get: (member) => kube.get(member.type, nameOf(member)),
      async events({ name }, reason) {
        const fieldSelector = `involvedObject.name=${name},reason=${reason}`;
        return (await kube.list<{ message: string }>(EVENTS, { fieldSelector })).map(({ message }) => message);
      },
      requests: () =>
        [...readFileSync(requestLog, 'utf8').matchAll(/^(\S+) (.*)\n/gm)].map(([, method = '', path = '']) => ({
          method,
          path: path.toLowerCase(),
        })),
      async restartProvider() {
        await provider.stop();
        provider = startProvider();
        await provider.logged('Started controller', signal);
      },
      until(check) {
        let reportedAt = Date.now();
        const meanwhile = (obstacle: string): void => {
          if (provider.ending()) throw new Error(`the provider ended:\n${provider.lastLogLines()}`);
          if (Date.now() - reportedAt < REPORT_EVERY_MS) return;
          reportedAt = Date.now();
          progress(`  waiting: ${obstacle}`);
        };
        return until(pace, check, { signal, meanwhile });
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
