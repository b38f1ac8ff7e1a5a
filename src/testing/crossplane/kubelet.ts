/** Plays the Deployment controller and the kubelet: runs what Deployments ask for, and says whether they are available. */
import { get } from 'node:http';
import { canonical, sameJson, type Json } from '../../json/value.js';
import type { V1Container } from '../../kube/built-in.js';
import { messageOf } from '../../kube/errors.js';
import { backoffMs, sleep } from '../../time.js';
import { podFor, type Node } from './container.js';
import { DEPLOYMENT, portOf, type Deployment, type PodTemplate } from './deployment.js';
import type { Network, Pod } from './network.js';

/** The pods of one version of a Deployment. */
interface ReplicaSet {
  readonly version: string;
  readonly template: PodTemplate;
  pods: Pod[];
  failures: number;
  retryAt: number;
  lastFailure?: string;
}

const INTERVAL_MS = 300;
const PROBE_LIMIT_MS = 5000;
const BACKOFF = { firstMs: 500, maxMs: 10_000 };

export class Kubelet {
  readonly #node: Node;
  readonly #network: Network;
  readonly #namespace: string;
  /** By the Deployment's UID. */
  readonly #sets = new Map<string, ReplicaSet>();
  readonly #lifetime = new AbortController();
  readonly #running: Promise<void>;

  constructor(node: Node, network: Network, namespace: string) {
    this.#node = node;
    this.#network = network;
    this.#namespace = namespace;
    this.#running = this.#run(this.#lifetime.signal);
  }

  /** The running pods that have all these labels. */
  select(labels: Readonly<Record<string, string>>): { readonly pod: Pod; readonly container: V1Container }[] {
    return [...this.#sets.values()]
      .filter(({ template }) => Object.entries(labels).every(([key, each]) => template.metadata.labels?.[key] === each))
      .flatMap(({ pods, template }) => pods.map((pod) => ({ pod, container: template.spec.containers[0] })))
      .filter(({ pod }) => pod.ending() === undefined);
  }

  /** Starts no more pods. Those that run end with their network. */
  async stop(): Promise<void> {
    this.#lifetime.abort();
    await this.#running;
  }

  async #run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // What fails here is a call to the API server, which the next round makes again.
      await this.#reconcileAll().catch(() => {});
      await sleep(INTERVAL_MS, signal);
    }
  }

  async #reconcileAll(): Promise<void> {
    const deployments = await this.#node.kube.list<Deployment>(DEPLOYMENT, { namespace: this.#namespace });
    const versions = new Map(deployments.map((each) => [each.metadata.uid, versionOf(each)]));
    for (const [uid, { version, pods, template }] of this.#sets) {
      if (versions.get(uid) === version) continue;
      this.#sets.delete(uid);
      await Promise.all(pods.map((pod) => pod.terminate(template.spec.terminationGracePeriodSeconds * 1000)));
    }
    for (const deployment of deployments) {
      const { metadata, spec } = deployment;
      const fresh = { version: versionOf(deployment), template: spec.template, pods: [], failures: 0, retryAt: 0 };
      const set = this.#sets.get(metadata.uid ?? '') ?? fresh;
      this.#sets.set(metadata.uid ?? '', set);
      await this.#replacePods(deployment, set);
      await this.#report(deployment, set);
    }
  }

  async #replacePods(deployment: Deployment, set: ReplicaSet): Promise<void> {
    const fail = (why: string): void => {
      set.lastFailure = why;
      set.retryAt = Date.now() + backoffMs(BACKOFF, set.failures++);
    };
    const ended = set.pods.filter((pod) => pod.ending() !== undefined);
    for (const pod of ended) fail(`${pod.name} ended (${pod.ending()}):\n${pod.lastLogLines()}`);
    set.pods = set.pods.filter((pod) => !ended.includes(pod));
    if (set.pods.length === deployment.spec.replicas || Date.now() < set.retryAt) return;
    try {
      const options = await podFor(deployment, this.#node);
      while (set.pods.length < deployment.spec.replicas) set.pods.push(this.#network.start(options));
    } catch (error) {
      fail(messageOf(error));
    }
  }

  async #report(deployment: Deployment, { pods, template, lastFailure }: ReplicaSet): Promise<void> {
    const answers = await Promise.all(pods.map((pod) => isReady(pod, template.spec.containers[0])));
    const ready = answers.filter(Boolean).length;
    const condition =
      ready === deployment.spec.replicas
        ? { status: 'True', reason: 'MinimumReplicasAvailable' }
        : { status: 'False', reason: 'MinimumReplicasUnavailable', message: lastFailure ?? 'its pods are starting' };
    const status = {
      observedGeneration: deployment.metadata.generation,
      // The API server leaves out a count of zero.
      ...(pods.length > 0 && { replicas: pods.length, updatedReplicas: pods.length }),
      ...(ready > 0 && { readyReplicas: ready, availableReplicas: ready }),
      conditions: [{ type: 'Available', lastUpdateTime: null, lastTransitionTime: null, ...condition }],
    };
    if (sameJson(status as Json, deployment.status as Json)) return;
    await this.#node.kube.updateStatus(DEPLOYMENT, { ...deployment, status });
  }
}

function versionOf({ spec }: Deployment): string {
  return canonical([spec.replicas, spec.template] as unknown as Json);
}

async function isReady(pod: Pod, container: V1Container): Promise<boolean> {
  const probe = container.readinessProbe?.httpGet;
  return !probe || isServing(pod.socketOf(portOf(container, probe.port) ?? 0), probe.path ?? '/');
}

/** An HTTP probe. */
export function isServing(socketPath: string, path: string): Promise<boolean> {
  return new Promise((resolve) => {
    get({ socketPath, path, agent: false, signal: AbortSignal.timeout(PROBE_LIMIT_MS) }, (response) => {
      resolve((response.resume().statusCode ?? 500) < 400);
    }).on('error', () => resolve(false));
  });
}
