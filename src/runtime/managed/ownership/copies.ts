import { sleep } from '../../../time.js';
import type { KubeApi } from '../../cluster.js';
import { annotation, externalIdOf, identityOf, type ManagedResource } from '../../resource.js';
import { SECRET, type DataObject } from '../../secrets.js';
import { CONFIRMED_OWNER } from '../../wire.js';
import type { OwnershipKey } from './ownership-key.js';

export interface ThisCluster {
  readonly id: string | undefined;
  /** Rejects, in words for a copy's condition, unless the cluster has been told that it is the owner now. */
  confirmOwner(copy: ManagedResource): Promise<void>;
}

const RECHECK_MS = 3000;

/** Holds back the objects that were copied from another cluster, until one annotation releases them all. */
export class Copies implements ThisCluster {
  readonly #kube: Pick<KubeApi, 'get'>;
  /** Identities. */
  readonly #waiting = new Set<string>();
  #key: OwnershipKey | undefined;

  constructor(kube: Pick<KubeApi, 'get'>) {
    this.#kube = kube;
  }

  get id(): string | undefined {
    return this.#key?.clusterId;
  }

  /** Call it before the first reconcile. Secrets are not watched, so it reads this one for as long as a copy waits. */
  async run(key: OwnershipKey | undefined, wake: (identities: string[]) => void, signal: AbortSignal): Promise<void> {
    this.#key = key;
    for (await sleep(RECHECK_MS, signal); !signal.aborted; await sleep(RECHECK_MS, signal)) {
      // A read that fails is reported by each copy, at its own next attempt.
      if (this.#waiting.size === 0 || !isConfirmed(await this.#read().catch(() => undefined))) continue;
      wake([...this.#waiting]);
      this.#waiting.clear();
    }
  }

  async confirmOwner(copy: ManagedResource): Promise<void> {
    const secret = await this.#read();
    if (isConfirmed(secret)) return;
    this.#waiting.add(identityOf(copy));
    throw new Error(
      `this object is a copy, and its original in another cluster may still manage ${externalIdOf(copy)}. ` +
        `If this cluster is the owner now, ${howToConfirm(secret)}. ` +
        'To leave the resource alone, set spec.managementPolicies to [Observe]',
    );
  }

  forget(resource: ManagedResource): void {
    this.#waiting.delete(identityOf(resource));
  }

  async #read(): Promise<DataObject | undefined> {
    return this.#key && this.#kube.get<DataObject>(SECRET, this.#key.secret);
  }
}

/** A backup has the annotation too, but with the UID of another Secret. */
function isConfirmed(secret: DataObject | undefined): boolean {
  return secret !== undefined && annotation(secret, CONFIRMED_OWNER) === secret.metadata.uid;
}

function howToConfirm(secret: DataObject | undefined): string {
  if (!secret) return 'let the provider make the Secret of its ownership key, and restart it';
  const { namespace, name, uid } = secret.metadata;
  const command = `kubectl annotate secret ${name} --namespace=${namespace} --overwrite ${CONFIRMED_OWNER}=${uid}`;
  return `say so once for all its objects with \`${command}\``;
}
