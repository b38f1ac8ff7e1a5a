/**
 * The API server looks for finalizers once, when a DELETE arrives. If ours is added while that request is under way,
 * both succeed and the object is gone, although its create has begun. Its deletion is then carried out on a copy in
 * memory.
 *
 * Only the watch event of the removal tells this from a user who took the finalizer off. So before a create, a point in
 * the kind's history is stored, and a process that finds one has the API server play the events from there again.
 */
import { merged, type JsonObject } from '../../../json/value.js';
import type { KubeClient } from '../../../kube/client.js';
import { messageOf } from '../../../kube/errors.js';
import { keyOf } from '../../../kube/objects.js';
import { sleep } from '../../../time.js';
import type { KubeApi } from '../../cluster.js';
import { externalIdOf, groupKind, hasFinalizer, isDeleting, type ManagedResource } from '../../resource.js';
import { MANAGED_FINALIZER, timestamp } from '../../wire.js';
import type { KindContext } from '../reconciler.js';
import { isCreateIncomplete, wasBegunSince } from '../record/create-stamps.js';
import type { Checkpoint, JournalEntry, RemovalJournal } from './journal.js';

/** The API server gives up on a request after one minute. */
const RACE_MS = 70_000;
/** A kind's creates share a checkpoint for this long, so that they cost two writes between them. */
const CHECKPOINT_MS = 30_000;
/** Events that are played again come in one burst, in which a later one may undo an earlier. */
const REPLAY_MS = 1000;

interface Surroundings {
  readonly kube: KubeClient;
  readonly journal: RemovalJournal;
  readonly enqueue: (key: string) => void;
  readonly forget: (copy: ManagedResource) => void;
}

export class RemovedObjects {
  readonly #context: KindContext;
  readonly #surroundings: Surroundings;
  readonly #copies = new Map<string, ManagedResource>();
  /** UIDs. The watch and the replay can both show one removal. */
  readonly #seen = new Set<string>();
  /** Oldest first. */
  readonly #checkpoints: Checkpoint[] = [];
  #current: Promise<void> | undefined;
  #signal: AbortSignal | undefined;

  constructor(context: KindContext, surroundings: Surroundings) {
    this.#context = { ...context, beforeCreate: () => (this.#current ??= this.#newCheckpoint()) };
    this.#surroundings = surroundings;
  }

  /** Takes up what the last process left. Call it before the first reconcile. Never rejects. */
  async resume({ checkpoint, removed }: JournalEntry = { removed: [] }, signal: AbortSignal): Promise<void> {
    this.#signal = signal;
    for (const copy of removed) this.#keep(copy, 0);
    if (!checkpoint) return;
    this.#hold(checkpoint);
    const { kind, log } = this.#context;
    try {
      const events = this.#surroundings.kube.watch<ManagedResource>(kind.type, checkpoint.resourceVersion, { signal });
      for await (const event of events) {
        if (event.type === 'ADDED') this.#end(keyOf(event.object.metadata));
        if (event.type === 'DELETED') this.#take(event.object, checkpoint.time, REPLAY_MS);
      }
    } catch (error) {
      if (signal.aborted) return;
      log.warn(
        { kind: kind.type.kind, since: timestamp(checkpoint.time), error: messageOf(error) },
        'Cannot tell whether an object was removed just as its create began; check the resources made at that time',
      );
    }
  }

  /** Takes an object as the watch showed it at its removal. */
  onRemoval(last: ManagedResource): void {
    // An event can come late.
    this.#take(last, Date.now() - 2 * RACE_MS, 0);
  }

  /**
   * What a reconcile of `key` works with. A new object of the same name ends the copy, and finds the resource as it is.
   */
  contextFor(key: string): KindContext {
    if (this.#context.cache.get(key)) this.#end(key);
    const copy = this.#copies.get(key);
    return copy ? this.#inMemory(key, copy) : this.#context;
  }

  #take(last: ManagedResource, begunSince: number, delayMs: number): void {
    const { kind, log } = this.#context;
    const isRace = hasFinalizer(last) && !isDeleting(last) && wasBegunSince(last, begunSince);
    if (!isRace || this.#seen.has(last.metadata.uid)) return;
    const details = { kind: last.kind, key: keyOf(last.metadata), resource: externalIdOf(last) };
    if (isCreateIncomplete(last) && !kind.deterministicName) {
      return log.warn(details, 'An object was removed just as its create began, and before it had a name; look for it');
    }
    log.warn(details, 'An object was removed just as its create began; finishing its deletion');
    const metadata = { ...last.metadata, deletionTimestamp: timestamp(Date.now()), finalizers: [MANAGED_FINALIZER] };
    this.#keep({ ...last, metadata, status: undefined }, delayMs);
    void this.#save();
  }

  #keep(copy: ManagedResource, delayMs: number): void {
    const key = keyOf(copy.metadata);
    this.#seen.add(copy.metadata.uid);
    this.#copies.set(key, copy);
    this.#after(delayMs, () => this.#surroundings.enqueue(key));
  }

  #end(key: string): void {
    const copy = this.#copies.get(key);
    if (!copy) return;
    this.#copies.delete(key);
    this.#surroundings.forget(copy);
    void this.#save();
  }

  async #newCheckpoint(): Promise<void> {
    this.#after(CHECKPOINT_MS, () => (this.#current = undefined));
    const { kind, log } = this.#context;
    // Stamps have whole seconds.
    const time = Date.now() - 1000;
    try {
      const nothing = { fieldSelector: 'metadata.name=none', metadataOnly: true };
      const { resourceVersion } = await this.#surroundings.kube.snapshot(kind.type, () => undefined, nothing);
      this.#hold({ resourceVersion, time });
      if (this.#checkpoints.length === 1) await this.#save();
    } catch (error) {
      log.warn({ error: messageOf(error) }, 'Cannot keep track of recent creates across a restart');
    }
  }

  #hold(checkpoint: Checkpoint): void {
    this.#checkpoints.push(checkpoint);
    this.#after(CHECKPOINT_MS + RACE_MS, () => {
      this.#checkpoints.shift();
      void this.#save();
    });
  }

  #save(): Promise<void> {
    const entry = { checkpoint: this.#checkpoints[0], removed: [...this.#copies.values()] };
    return this.#surroundings.journal.save(groupKind(this.#context.kind.type), entry);
  }

  /** After a shutdown the journal is the next process's. */
  #after(ms: number, act: () => unknown): void {
    void sleep(ms, this.#signal).then(() => this.#signal?.aborted || act());
  }

  #inMemory(key: string, first: ManagedResource): KindContext {
    let copy = first;
    const record = (next: ManagedResource): void => {
      copy = next;
      if (hasFinalizer(next)) this.#copies.set(key, next);
      else this.#end(key);
    };
    // A reconcile that deletes writes nothing but its own object's annotations, finalizers and status.
    const kube: KubeApi = {
      get: (...args) => this.#context.kube.get(...args),
      create: (...args) => this.#context.kube.create(...args),
      patch: async <T>(_type: unknown, _name: unknown, patch: object) =>
        merged(copy as unknown as JsonObject, patch as JsonObject) as T,
      updateStatus: async (_type, object) => ({ ...copy, ...object }),
    };
    return { ...this.#context, kube, cache: { get: () => this.#copies.get(key), record } };
  }
}
