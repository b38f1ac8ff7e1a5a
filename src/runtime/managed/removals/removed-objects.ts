/**
 * The API server looks for finalizers once, when a DELETE arrives. If ours is added while that request is under way, both
 * succeed and the object is gone, although its create has begun. Its deletion is then carried out on a copy in memory.
 */
import { keyOf, type KubeObject } from '../../../kube/objects.js';
import type { KubeApi } from '../../cluster.js';
import { externalIdOf, hasFinalizer, isDeleting, type ManagedResource } from '../../resource.js';
import { MANAGED_FINALIZER, timestamp } from '../../wire.js';
import { wasBegunWithin } from '../record/create-stamps.js';
import type { KindContext } from '../reconciler.js';

/** The API server gives up on a request after one minute. */
const RACE_MS = 120_000;

export class RemovedObjects {
  readonly #context: KindContext;
  readonly #forget: (copy: ManagedResource) => void;
  readonly #copies = new Map<string, ManagedResource>();

  constructor(context: KindContext, forget: (copy: ManagedResource) => void) {
    this.#context = context;
    this.#forget = forget;
  }

  /** Takes an object as a watch showed it at its removal. Returns whether it needs a reconcile. */
  take(last: ManagedResource, now: number): boolean {
    if (!hasFinalizer(last) || isDeleting(last) || !wasBegunWithin(last, RACE_MS, now)) return false;
    const key = keyOf(last.metadata);
    const metadata = { ...last.metadata, deletionTimestamp: timestamp(now), finalizers: [MANAGED_FINALIZER] };
    this.#copies.set(key, { ...last, metadata });
    this.#context.log.warn(
      { kind: last.kind, key, resource: externalIdOf(last) },
      'An object was removed just as its create began; finishing its deletion. If this process ends first, check the resource',
    );
    return true;
  }

  /** What a reconcile over `key` works with. A new object of the same name ends the copy, and finds the resource as it is. */
  contextFor(key: string): KindContext {
    const copy = this.#copies.get(key);
    if (!copy) return this.#context;
    if (!this.#context.cache.get(key)) return this.#inMemory(key, copy);
    this.#end(key, copy);
    return this.#context;
  }

  #inMemory(key: string, first: ManagedResource): KindContext {
    let copy = first;
    const record = (next: ManagedResource): void => {
      copy = next;
      if (hasFinalizer(next)) this.#copies.set(key, next);
      else this.#end(key, next);
    };
    // A reconcile that deletes writes nothing but its own object's annotations, finalizers and status.
    const kube: KubeApi = {
      get: (...args) => this.#context.kube.get(...args),
      create: (...args) => this.#context.kube.create(...args),
      patch: async <T>(_type: unknown, _name: unknown, patch: object) => patched(copy, patch as KubeObject) as T,
      updateStatus: async (_type, object) => ({ ...copy, ...object }),
    };
    return { ...this.#context, kube, cache: { get: () => this.#copies.get(key), record } };
  }

  #end(key: string, copy: ManagedResource): void {
    this.#copies.delete(key);
    this.#forget(copy);
  }
}

function patched(copy: ManagedResource, { metadata: change }: KubeObject): ManagedResource {
  const annotations = { ...copy.metadata.annotations, ...change.annotations };
  const finalizers = change.finalizers ?? copy.metadata.finalizers;
  return { ...copy, metadata: { ...copy.metadata, annotations, finalizers } };
}
