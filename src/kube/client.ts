import { hasStatus, ignoreNotFound, KubeError } from './errors.js';
import type { KubeObject, ObjectName, ResourceType } from './objects.js';
import { collectionPath, objectPath, withQuery } from './paths.js';
import { jitter, sleep } from '../time.js';
import type { KubeConfig } from './transport/config.js';
import { type Request, Transport } from './transport/transport.js';

export interface ClientOptions {
  /** The deadline of each request. Default: 30 s. */
  readonly timeoutMs?: number;
  /** The limit on first loading the credentials, for which a person may have to enter a code. Default: 5 minutes. */
  readonly signInMs?: number;
  /** The longest that one watch lasts, and so about the longest that a dead one goes unnoticed. Default: 60 s. */
  readonly watchSeconds?: number;
  /** How many requests may be in flight, watches aside. Default: 16. */
  readonly connections?: number;
  /** Up to its first slash, this is also the field manager's name in `managedFields`. */
  readonly userAgent?: string;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
}

export interface WatchOptions extends CallOptions {
  /** Asks for each object's `metadata` and nothing else. */
  readonly metadataOnly?: boolean | undefined;
}

export interface ListOptions extends WatchOptions {
  /** Default: all namespaces. */
  readonly namespace?: string;
  readonly labelSelector?: string;
  readonly fieldSelector?: string;
  readonly pageSize?: number;
}

/** A kind's objects at one moment, and the version from which a watch carries on. */
export interface Snapshot<T> {
  readonly items: T[];
  readonly resourceVersion: string;
}

export type WatchEvent<T> =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED'; readonly resourceVersion: string; readonly object: T }
  | { readonly type: 'BOOKMARK'; readonly resourceVersion: string };

interface Page<T> {
  readonly items: readonly T[] | null;
  readonly metadata: { readonly resourceVersion: string; readonly continue?: string };
}

type WatchLine<T> =
  | { readonly type: WatchEvent<T>['type']; readonly object: T }
  | { readonly type: 'ERROR'; readonly object: { message: string; code: number; reason?: string } };

const SIGN_IN_MS = 5 * 60_000;
const PAGE_SIZE = 500;
const MAX_LIST_RESTARTS = 3;
const WATCH_GRACE_MS = 10_000;
/** Each watch may need a TLS handshake. Spaced out, those of a hundred kinds do not hold up the first reconciles. */
const BETWEEN_WATCHES_MS = 15;

/** The Kubernetes API as plain JSON. Every call has a deadline, and a refusal is a `KubeError`. */
export class KubeClient {
  readonly #transport: Transport;
  readonly #timeoutMs: number;
  readonly #watchSeconds: number;
  #lastWatchAt = -Infinity;

  /** Loads the credentials but sends nothing, so a process can start while the API server is down. */
  static async connect(config: KubeConfig, options: ClientOptions = {}): Promise<KubeClient> {
    const { timeoutMs = 30_000, watchSeconds = 60, connections = 16, userAgent = 'armature' } = options;
    const transport = new Transport(config, { connections, userAgent });
    await transport.checkCredentials(options.signInMs ?? SIGN_IN_MS);
    return new KubeClient(transport, timeoutMs, watchSeconds);
  }

  private constructor(transport: Transport, timeoutMs: number, watchSeconds: number) {
    this.#transport = transport;
    this.#timeoutMs = timeoutMs;
    this.#watchSeconds = watchSeconds;
  }

  async get<T = KubeObject>(type: ResourceType, name: ObjectName, options?: CallOptions): Promise<T | undefined> {
    return this.#call<T>({ method: 'GET', path: objectPath(type, name), ...options }).catch(ignoreNotFound);
  }

  async list<T = KubeObject>(type: ResourceType, options: ListOptions = {}): Promise<T[]> {
    return (await this.snapshot(type, (object: T) => object, options)).items;
  }

  async create<T extends KubeObject>(type: ResourceType, object: T, options?: CallOptions): Promise<T> {
    const path = collectionPath(type, object.metadata.namespace);
    return this.#call({ method: 'POST', path, body: object, ...options });
  }

  /** Fails with a conflict if the object's `resourceVersion` is no longer the latest. */
  async update<T extends KubeObject>(type: ResourceType, object: T, options?: CallOptions): Promise<T> {
    return this.#call({ method: 'PUT', path: objectPath(type, object.metadata), body: object, ...options });
  }

  async updateStatus<T extends KubeObject>(type: ResourceType, object: T): Promise<T> {
    return this.#call({ method: 'PUT', path: `${objectPath(type, object.metadata)}/status`, body: object });
  }

  /** Applies a JSON merge patch. Put `metadata.resourceVersion` in it to make it conditional. */
  async patch<T = KubeObject>(
    type: ResourceType,
    name: ObjectName,
    mergePatch: object,
    options?: CallOptions,
  ): Promise<T> {
    const headers = { 'content-type': 'application/merge-patch+json' };
    return this.#call({ method: 'PATCH', path: objectPath(type, name), body: mergePatch, headers, ...options });
  }

  /** Succeeds if the object is already gone. */
  async delete(type: ResourceType, name: ObjectName): Promise<void> {
    await this.#call({ method: 'DELETE', path: objectPath(type, name) }).catch(ignoreNotFound);
  }

  /** Reads a path that is not an object's, such as discovery's. */
  async getPath<T>(path: string, accept: string, options?: CallOptions): Promise<T> {
    return this.#call({ method: 'GET', path, headers: { accept }, ...options });
  }

  /**
   * Lists the latest state, page by page. Each object goes through `keep` as its page arrives, so what `keep` leaves
   * out is never all in memory at once.
   */
  async snapshot<T, Kept>(
    type: ResourceType,
    keep: (object: T) => Kept,
    options: ListOptions,
  ): Promise<Snapshot<Kept>> {
    const { namespace, labelSelector, fieldSelector, metadataOnly, signal } = options;
    const headers = metadataOnly ? accepting('PartialObjectMetadataList') : undefined;
    const collection = collectionPath(type, namespace);
    let limit = options.pageSize ?? PAGE_SIZE;
    let items: Kept[] = [];
    let token: string | undefined;
    for (let restarts = 0; ;) {
      try {
        const path = withQuery(collection, { labelSelector, fieldSelector, limit, continue: token });
        const page = await this.#call<Page<T>>({ method: 'GET', path, headers, signal });
        // Listed objects of built-in kinds come without their type.
        for (const item of page.items ?? [])
          items.push(keep({ apiVersion: type.apiVersion, kind: type.kind, ...item }));
        token = page.metadata.continue;
        if (!token) return { items, resourceVersion: page.metadata.resourceVersion };
      } catch (error) {
        if (!token || !hasStatus(error, 410) || restarts++ === MAX_LIST_RESTARTS) throw error;
        // The moment being listed was compacted away. Start again, with fewer pages to get through in time.
        items = [];
        token = undefined;
        limit *= 4;
      }
    }
  }

  /**
   * Yields the changes in all namespaces after `resourceVersion`. The server is asked to end the watch after a while,
   * which makes a connection that has died silently easy to tell: it is the one that does not end.
   */
  async *watch<T extends KubeObject>(
    type: ResourceType,
    resourceVersion: string,
    { metadataOnly, signal }: WatchOptions = {},
  ): AsyncGenerator<WatchEvent<T>, void> {
    const now = performance.now();
    this.#lastWatchAt = Math.max(now, this.#lastWatchAt + BETWEEN_WATCHES_MS);
    if (this.#lastWatchAt > now) await sleep(this.#lastWatchAt - now, signal);

    const timeoutSeconds = Math.ceil(jitter(this.#watchSeconds));
    const query = { watch: 'true', allowWatchBookmarks: 'true', resourceVersion, timeoutSeconds };
    const path = withQuery(collectionPath(type), query);
    const timeoutMs = timeoutSeconds * 1000 + Math.min(this.#timeoutMs, WATCH_GRACE_MS);
    const headers = metadataOnly ? accepting('PartialObjectMetadata') : undefined;
    for await (const json of this.#transport.stream({ method: 'GET', path, headers, timeoutMs, signal })) {
      const line = json as WatchLine<T>;
      if (line.type === 'ERROR') throw new KubeError(line.object.message, line.object.code, line.object.reason);
      yield { ...line, resourceVersion: line.object.metadata.resourceVersion ?? '' };
    }
  }

  /** Closes every connection, and fails whatever is in flight. */
  async close(): Promise<void> {
    await this.#transport.close();
  }

  async #call<T>(request: Omit<Request, 'timeoutMs'>): Promise<T> {
    return (await this.#transport.call({ ...request, timeoutMs: this.#timeoutMs })) as T;
  }
}

function accepting(kind: string): Record<string, string> {
  return { accept: `application/json;as=${kind};g=meta.k8s.io;v=v1` };
}
