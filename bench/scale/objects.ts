import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import type { KubeClient } from '../../dist/kube/client.js';
import { listAndWatch } from '../../dist/kube/watch/list-watch.js';
import type { KubeObject, ResourceType } from '../../dist/kube/objects.js';
import { conditionOf, isTrue, type Conditioned } from '../../dist/runtime/conditions.js';
import type { Manifests } from './manifests.ts';
import type { Member } from './mix.ts';

const WRITERS = 16;
/** Several times the longest backoff. */
const STALL_MS = 240_000;
const PROGRESS_MS = 30_000;

interface Readiness {
  readonly name: string;
  readonly isReady: boolean;
  readonly complaint: string | undefined;
}

/** The benchmark as a user of the cluster: it creates and edits objects, and watches them become Ready. */
export class Objects {
  /** Its own, which are not the provider's. */
  writes = 0;
  readonly #kube: KubeClient;
  readonly #manifests: Manifests;
  readonly #signal: AbortSignal;
  readonly #readyAt = new Map<string, number>();
  readonly #complaints = new Map<string, string>();

  constructor(kube: KubeClient, manifests: Manifests, signal: AbortSignal) {
    this.#kube = kube;
    this.#manifests = manifests;
    this.#signal = signal;
    for (const type of manifests.types) this.#watch(type);
  }

  #watch(type: ResourceType): void {
    void listAndWatch<KubeObject & Conditioned, Readiness>(
      this.#kube,
      type,
      {
        keep: (object) => ({
          name: object.metadata.name,
          isReady: isTrue(object, 'Ready'),
          complaint: conditionOf(object, 'Synced')?.message,
        }),
        listed: ({ items }) => items.forEach((each) => this.#note(each)),
        changed: (event) => event.type !== 'BOOKMARK' && this.#note(event.object),
      },
      { log: pino({ enabled: false }), signal: this.#signal },
    );
  }

  /** In order, several at a time. */
  async create(members: readonly Member[]): Promise<void> {
    const manifests = this.#manifests;
    const queue = members.values();
    const write = async (): Promise<void> => {
      for (const member of queue) {
        await this.#kube.create(manifests.typeOf(member), manifests.objectOf(member), { signal: this.#signal });
        this.writes += 1;
      }
    };
    await Promise.all(Array.from({ length: WRITERS }, write));
  }

  async edit(member: Member, body: object): Promise<void> {
    const patch = this.#manifests.editOf(member, body);
    await this.#kube.patch(this.#manifests.typeOf(member), member, patch, { signal: this.#signal });
    this.writes += 1;
  }

  /** When the last of them was first seen Ready, in milliseconds since the epoch. */
  async ready(members: readonly Member[]): Promise<number> {
    let waiting = members;
    let [movedAt, toldAt] = [Date.now(), Date.now()];
    while (waiting[0]) {
      if (Date.now() - movedAt > STALL_MS) {
        const { name } = waiting.find((each) => this.#complaints.has(each.name)) ?? waiting[0];
        const why = this.#complaints.get(name) ?? 'it reports no error';
        throw new Error(`${waiting.length} objects do not become Ready, such as ${name}: ${why}`);
      }
      if (Date.now() - toldAt > PROGRESS_MS) {
        toldAt = Date.now();
        console.error(`  ${members.length - waiting.length} of ${members.length} are Ready`);
      }
      await sleep(100, undefined, { signal: this.#signal });
      const rest = waiting.filter(({ name }) => !this.#readyAt.has(name));
      if (rest.length < waiting.length) movedAt = Date.now();
      waiting = rest;
    }
    return members.reduce((last, { name }) => Math.max(last, this.#readyAt.get(name) ?? 0), 0);
  }

  /** Waits until each has reported an error. */
  async failed(members: readonly Member[]): Promise<void> {
    while (!members.every(({ name }) => this.#complaints.has(name)))
      await sleep(100, undefined, { signal: this.#signal });
  }

  /** The size of these kinds' objects as JSON, which is how etcd holds them. */
  async bytesOf(types: readonly ResourceType[]): Promise<number> {
    const sizeOf = (object: object): number => Buffer.byteLength(JSON.stringify(object));
    const lists = await Promise.all(types.map((type) => this.#kube.snapshot(type, sizeOf, { signal: this.#signal })));
    return lists.flatMap(({ items }) => items).reduce((sum, size) => sum + size, 0);
  }

  #note({ name, isReady, complaint }: Readiness): void {
    if (isReady && !this.#readyAt.has(name)) this.#readyAt.set(name, Date.now());
    if (complaint) this.#complaints.set(name, complaint);
    else this.#complaints.delete(name);
  }
}
