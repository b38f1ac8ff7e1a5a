import { createSecureContext } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';
import { type Dispatcher, Pool, ProxyAgent } from 'undici';
import type { Credentials } from './credentials.js';

export interface ConnectionOptions {
  readonly origin: string;
  readonly proxyUrl?: string;
  /** The most connections to open. Without it there is one for each request in flight. */
  readonly limit?: number;
}

/** A pool of connections to the API server, replaced when a certificate rotates. */
export class Connections {
  readonly #options: ConnectionOptions;
  readonly #open = new Set<Dispatcher>();
  #current: { readonly tls: Credentials['tls']; readonly pool: Dispatcher } | undefined;
  #closed = false;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  poolFor(tls: Credentials['tls']): Dispatcher {
    if (this.#closed) throw new Error('the client is closed');
    if (this.#current && isDeepStrictEqual(this.#current.tls, tls)) return this.#current.pool;

    if (this.#current) this.#retire(this.#current.pool);
    this.#current = { tls, pool: openPool(this.#options, tls) };
    this.#open.add(this.#current.pool);
    return this.#current.pool;
  }

  /** Fails whatever is in flight. */
  async close(): Promise<void> {
    this.#closed = true;
    const pools = [...this.#open];
    this.#open.clear();
    await Promise.all(pools.map((pool) => pool.destroy()));
  }

  /** Lets the requests in flight finish first. */
  #retire(pool: Dispatcher): void {
    const forget = (): boolean => this.#open.delete(pool);
    pool.close().then(forget, forget);
  }
}

function openPool({ origin, proxyUrl, limit }: ConnectionOptions, tls: Credentials['tls']): Dispatcher {
  // Over HTTP/2 a connection that stalls takes every request with it, and outlives their deadlines. Over HTTP/1.1,
  // giving up on a request closes its connection. Deadlines belong to the caller, so undici's own are off.
  const options = { connections: limit, allowH2: false, headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: 20_000 };
  // Without one to share, each connection parses the certificates again and keeps its own copy.
  const secured = { ...tls, secureContext: createSecureContext(tls) };
  return proxyUrl
    ? new ProxyAgent({ ...options, uri: proxyUrl, requestTls: { ...secured, allowH2: false } })
    : new Pool(origin, { ...options, connect: secured });
}
