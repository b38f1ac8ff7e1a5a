import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CATALOG } from '../../dist/azure/catalog/catalog.js';
import { KubeClient } from '../../dist/kube/client.js';
import { crdNameOf } from '../../dist/kube/objects.js';
import { loadKubeConfig } from '../../dist/kube/transport/config.js';
import { PROVIDER_NAME } from '../../dist/provider/api.js';
import { createWorkspace } from '../../dist/testing/control-plane/workspace.js';
import { createCloud } from '../../dist/testing/emulator/cloud.js';
import { serveCloud } from '../../dist/testing/emulator/start.js';
import { startControlPlane, type ControlPlane } from '../../dist/testing/index.js';
import { defaultConfig } from '../../dist/testing/sandbox/index.js';
import { startProviderProcess, type ProviderProcess } from '../../dist/testing/sandbox/provider-process.js';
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
import { COPY, type World } from './world.ts';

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

type Cleanups = (() => unknown)[];

/** What all seeds share, since it costs more to start than to use. */
export interface Rig {
  readonly folder: string;
  /** Starts a control plane, and gives the provider its rights there. */
  readonly startCluster: (cleanups: Cleanups) => Promise<StartedCluster>;
  /** Holds the restored copies. */
  readonly second: StartedCluster;
}

interface StartedCluster {
  readonly cluster: ControlPlane;
  readonly kube: KubeClient;
  readonly kubeconfig: string;
}

export function withRig(work: (rig: Rig) => Promise<void>): Promise<void> {
  return withCleanups(async (cleanups) => {
    const { folder, remove } = await createWorkspace('chaos');
    cleanups.push(remove);
    // For the processes that the run starts. These trade some memory for CPU time.
    process.env['GOGC'] ??= '400';
    process.env['NODE_COMPILE_CACHE'] ??= join(folder, 'v8');
    const typed = Object.values(KINDS).filter((type) => type !== KINDS.any);
    const { crds, types } = armatureSubject(CATALOG, typed.map(crdNameOf));
    const account = { namespace: HOME, name: PROVIDER_NAME, rules: providerRights(types) };
    const startCluster = async (own: Cleanups): Promise<StartedCluster> => {
      const cluster = await startControlPlane({ crds });
      own.push(cluster.stop);
      const kube = await KubeClient.connect(loadKubeConfig(cluster.kubeconfig));
      own.push(() => kube.close());
      return { cluster, kube, kubeconfig: await cluster.kubeconfigFor(account) };
    };
    await work({ folder, startCluster, second: await startCluster(cleanups) });
  });
}

/** One seed, on a control plane and an emulator of its own. */
export function run(rig: Rig, trial: Trial, progress: (message: string) => void): Promise<Result> {
  const { seed, realWaits, removal } = trial;
  return withCleanups(async (cleanups) => {
    // Always at one path, by which V8 finds what it has compiled before.
    const folder = join(rig.folder, 'seed');
    cleanups.push(() => rm(folder, { recursive: true, force: true }));
    const command = await patchedBuild(folder, [...(realWaits ? [] : SHORT_WAITS), ...(removal ?? [])]);
    const { cluster, kube, kubeconfig } = await rig.startCluster(cleanups);
    const cloud = createCloud({ operationMs: OPERATION_MS, throttle: false });
    const azure = await serveCloud(cloud);
    cleanups.push(() => azure.close());

    const configFor = (clientId: string): object[] => {
      const credentials = { ...azure.credentials, clientId };
      const [secret, config] = defaultConfig({ ...azure, credentials }, KINDS.any.apiVersion) as [
        object,
        { spec: object },
      ];
      azure.addPrincipal(credentials);
      // An owner tag is a second proof of ownership, which must not hide a fault in the first.
      return [secret, { ...config, spec: { ...config.spec, ownerId: seed % 2 === 0 ? 'chaos' : undefined } }];
    };
    await cluster.apply(...configFor(azure.credentials.clientId));
    await rig.second.cluster.apply(...configFor(COPY));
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
    const world: World = {
      kube,
      azure,
      stacks,
      wishes: new Map(),
      absences: [],
      losses: [],
      portalEdits: new Map(),
      strangers: new Map(),
    };
    const watching = new AbortController();
    cleanups.push(() => watching.abort());
    const witness = new Witness(world, watching.signal);
    cloud.onAnswer = (request, body) => witness.onAnswer(request, body);
    populate(world);

    const copies: ProviderProcess[] = [];
    const startProvider = (): ProviderProcess => {
      const provider = startProviderProcess([command, 'run'], rig.second.kubeconfig, flags, folder);
      copies.push(provider);
      cleanups.push(() => provider.stop());
      return provider;
    };
    const second = { kube: rig.second.kube, startProvider };

    progress('the storm begins');
    const tally = await storm(world, { cluster, replicas, second }, seed);
    progress('the faults have stopped');
    const violations = await settle(world, PATIENCE_MS[realWaits ? 'real' : 'short']);
    const logs = [...replicas.all, ...copies].map((each) => each.log());
    violations.push(...witness.falseReports(), ...(await witness.disclosures(logs)));
    violations.push(...replicas.crashes().map((message) => ({ invariant: 'no crash', message }) as const));

    const evidence = violations.length > 0 && !removal ? await keepEvidence(seed, azure, witness, logs) : undefined;
    return {
      objects: stacks.flatMap(({ members }) => members).length,
      calls: azure.requests.length,
      tally,
      violations,
      evidence,
    };
  });
}

async function withCleanups<T>(work: (cleanups: Cleanups) => Promise<T>): Promise<T> {
  const cleanups: Cleanups = [];
  try {
    return await work(cleanups);
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}
