import type { KubeClient } from '../client.js';
import type { KubeObject, ObjectName, ResourceType } from '../objects.js';
import { objectPath } from '../paths.js';

/** Lets many callers share one GET, yet gives none an answer that was asked for before it called. */
export class SharedReads {
  readonly #client: Pick<KubeClient, 'get'>;
  /** A path is here while a read is under way, with the next read if anyone is waiting for one. */
  readonly #next = new Map<string, PromiseWithResolvers<unknown> | undefined>();

  constructor(client: Pick<KubeClient, 'get'>) {
    this.#client = client;
  }

  /** The object is shared too, and must not be changed. */
  async get<T = KubeObject>(type: ResourceType, name: ObjectName): Promise<T | undefined> {
    const path = objectPath(type, name);
    if (!this.#next.has(path)) return this.#read(path, () => this.#client.get<T>(type, name));
    const next = this.#next.get(path) ?? Promise.withResolvers();
    this.#next.set(path, next);
    return next.promise as Promise<T | undefined>;
  }

  #read<T>(path: string, fetch: () => Promise<T>): Promise<T> {
    this.#next.set(path, undefined);
    return fetch().finally(() => {
      const next = this.#next.get(path);
      if (next) next.resolve(this.#read(path, fetch));
      else this.#next.delete(path);
    });
  }
}
