import { CATALOG } from '../../dist/catalog/catalog.js';
import { KubeClient } from '../../dist/kube/client.js';
import { loadKubeConfig } from '../../dist/kube/config.js';
import { crdNameOf, PROVIDER_NAME } from '../../dist/provider/api.js';
import { createWorkspace } from '../../dist/testing/control-plane/workspace.js';
import { startControlPlane, startEmulator } from '../../dist/testing/index.js';
import { defaultConfig } from '../../dist/testing/sandbox/index.js';
import { startProviderProcess } from '../../dist/testing/sandbox/provider-process.js';
import { providerRights } from '../../dist/testing/sandbox/rights.js';
import { armatureSubject } from '../../dist/testing/sandbox/subject.js';
import type { Violation } from './check.ts';
import { KINDS, stack, STACK_SIZE } from './estate.ts';
import { keepEvidence } from './evidence.ts';
import { patchedBuild, SHORT_WAITS, type Patch } from './patches.ts';
import { HOME, Replicas } from './replicas.ts';
import { settle } from './settle.ts';
import { storm, type Tally } from './storm.ts';
import { OPERATION_MS, populate } from './strangers.ts';
import { Witness } from './witness.ts';
import type { World } from './world.ts';

export interface Trial {
  readonly seed: number;
  /** Rounded up to whole stacks. */
  readonly objects: number;
  readonly realWaits: boolean;
  /** Takes a safeguard out of the provider. */
  readonly removal?: readonly Patch[];
}

export interface Result {
  readonly objects: number;
  readonly calls: number;
  readonly tally: Tally;
  readonly violations: readonly Violation[];
  /** The folder that holds the logs of a run that should have passed, and did not. */
  readonly evidence: string | undefined;
}

const FLAGS = ['--leader-election', `--leader-election-namespace=${HOME}`, '--debug'];
const POLLS_PER_SECOND = 30;
const SHORT_FLAGS = ['--timeout=12s', '--unanswered-create-wait=8s'];
/** Longer than the longest wait: of Kubernetes's garbage collector after a restart, or for an unanswered create. */
const PATIENCE_MS = { short: 75_000, real: 20 * 60_000 };

/** One seed, on a control plane and an emulator of its own. */
export async function run(trial: Trial, progress: (message: string) => void): Promise<Result> {
  const { seed, realWaits, removal } = trial;
  const cleanups: (() => unknown)[] = [];
  try {
    const { folder, remove } = await createWorkspace('chaos');
    cleanups.push(remove);
    const command = await patchedBuild(folder, [...(realWaits ? [] : SHORT_WAITS), ...(removal ?? [])]);
    const { crds, types } = armatureSubject(
      CATALOG,
      Object.values(KINDS)
        .filter((type) => type !== KINDS.any)
        .map(crdNameOf),
    );
    const cluster = await startControlPlane({ crds });
    cleanups.push(cluster.stop);
    const azure = await startEmulator({ operationMs: OPERATION_MS, throttle: false });
    cleanups.push(() => azure.close());
    const kube = await KubeClient.connect(loadKubeConfig(cluster.kubeconfig));
    cleanups.push(() => kube.close());

    const kubeconfig = await cluster.kubeconfigFor({
      namespace: HOME,
      name: PROVIDER_NAME,
      rules: providerRights(types),
    });
    const [credentials, config] = defaultConfig(azure, KINDS.any.apiVersion) as [object, { spec: object }];
    // A mark in Azure is a second proof of ownership, which must not hide a fault in the first.
    await cluster.apply(credentials, {
      ...config,
      spec: { ...config.spec, ownerId: seed % 2 === 0 ? 'chaos' : undefined },
    });
    const flags = [
      ...FLAGS,
      `--poll=${Math.ceil(trial.objects / POLLS_PER_SECOND)}s`,
      ...(realWaits ? [] : SHORT_FLAGS),
    ];
    const replicas = new Replicas(
      kube,
      () => startProviderProcess([command, 'run'], kubeconfig, flags, folder),
      realWaits,
    );
    cleanups.push(() => replicas.stop());

    const subscription = `/subscriptions/${azure.credentials.subscriptionId}`;
    const stacks = Array.from({ length: Math.ceil(trial.objects / STACK_SIZE) }, (_, index) =>
      stack(subscription, index),
    );
    const world: World = { kube, azure, stacks, wishes: new Map(), absences: [], strangers: new Map() };
    const watching = new AbortController();
    cleanups.push(() => watching.abort());
    const witness = new Witness(world, watching.signal);
    populate(world);

    progress('the storm begins');
    const tally = await storm(world, cluster, replicas, seed);
    progress('the faults have stopped');
    const violations = await settle(world, PATIENCE_MS[realWaits ? 'real' : 'short']);
    const logs = replicas.all.map((each) => each.log());
    violations.push(...(await witness.disclosures(logs)));
    violations.push(...replicas.crashes().map((message) => ({ invariant: 'no crash', message }) as const));

    const evidence = violations.length > 0 && !removal ? await keepEvidence(seed, azure, witness, logs) : undefined;
    return {
      objects: stacks.flatMap(({ members }) => members).length,
      calls: azure.requests.length,
      tally,
      violations,
      evidence,
    };
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}
