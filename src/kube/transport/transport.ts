import type { Dispatcher } from 'undici';
import { tryParseJson } from '../../json/value.js';
import { Connections } from './connections.js';
import type { KubeConfig } from './config.js';
import { CredentialSource } from './credentials.js';
import { errorFromResponse, IF_IT_LASTS, isFromApiServer, KubeError, messageOf } from '../errors.js';
import { splitLines } from './lines.js';
import { abortable, Deadline, sleep, withDeadline } from '../../time.js';

export interface Request {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
  /** Covers everything: credentials, waiting for a connection, retries and reading the answer. */
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

const MAX_THROTTLED_RETRIES = 5;

/** JSON over HTTP to one API server. Throws `KubeError` for a refusal, and a plain error when there was no answer. */
export class Transport {
  readonly #origin: string;
  readonly #pathPrefix: string;
  readonly #userAgent: string;
  readonly #credentials: CredentialSource;
  readonly #calls: Connections;
  /** A watch holds its connection for as long as it lasts, so watches must not draw on the limited pool. */
  readonly #watches: Connections;

  constructor(config: KubeConfig, options: { connections: number; userAgent: string }) {
    const { cluster } = config;
    const url = URL.parse(cluster.server);
    if (!url || !['https:', 'http:'].includes(url.protocol)) {
      throw new Error(`the kubeconfig's server "${cluster.server}" is not a URL of the form https://host:port`);
    }
    this.#origin = url.origin;
    this.#pathPrefix = url.pathname.replace(/\/+$/, '');
    this.#userAgent = options.userAgent;
    this.#credentials = new CredentialSource(config);
    this.#calls = new Connections({ origin: url.origin, proxyUrl: cluster.proxyUrl, limit: options.connections });
    this.#watches = new Connections({ origin: url.origin, proxyUrl: cluster.proxyUrl });
  }

  /** Fails now on credentials that would fail every request. */
  async checkCredentials(timeoutMs: number): Promise<void> {
    await this.#credentials.current(timeoutMs);
  }

  call(request: Request): Promise<unknown> {
    return withDeadline(request.timeoutMs, request.signal, async (signal) => {
      const { body } = await this.#send(this.#calls, request, signal);
      return parseJson(await body.text());
    }).catch((error: unknown) => Promise.reject(this.#explain(error, request)));
  }

  /** Yields each line of the answer as it arrives. Leaving the loop closes the connection. */
  async *stream(request: Request): AsyncGenerator<unknown, void> {
    const deadline = new Deadline(request.timeoutMs, request.signal);
    try {
      const { body } = await this.#send(this.#watches, request, deadline.signal);
      for await (const line of splitLines(body)) yield parseJson(line);
    } catch (error) {
      throw this.#explain(error, request);
    } finally {
      deadline.clear();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#calls.close(), this.#watches.close()]);
  }

  /** Repeats a request only after a 401 or a 429. Both come before the server acts, so that is safe for writes too. */
  async #send(connections: Connections, request: Request, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    const { method, path } = request;
    const headers = {
      accept: 'application/json',
      'user-agent': this.#userAgent,
      ...(request.body && { 'content-type': 'application/json' }),
      ...request.headers,
    };
    const sent = { origin: this.#origin, method, path: this.#pathPrefix + path, body: JSON.stringify(request.body) };
    let reauthenticated = false;
    let throttled = 0;
    for (;;) {
      const credentials = await abortable(this.#credentials.current(), signal);
      const pool = connections.poolFor(credentials.tls);
      const sending = pool.request({ ...sent, headers: { ...headers, ...credentials.headers }, signal });
      // undici notices an abort only once a request has a connection.
      const response = await abortable(sending, signal);
      if (response.statusCode < 300) return response;

      const body = await response.body.text();
      const refusal = errorFromResponse(response.statusCode, body);
      // A proxy's 404 would pass for a missing Secret, a free Lease or a finished deletion.
      if (refusal.status === 404 && !isFromApiServer(body)) throw new Error('something else answered 404 in its place');
      if (refusal.status === 401 && !reauthenticated) {
        reauthenticated = true;
        this.#credentials.reject(credentials);
      } else if (refusal.status === 429 && throttled++ < MAX_THROTTLED_RETRIES) {
        const seconds = Number(response.headers['retry-after']);
        await sleep(seconds >= 0 ? seconds * 1000 : 1000, signal);
        if (signal.aborted) throw refusal;
      } else {
        throw refusal;
      }
    }
  }

  #explain(error: unknown, { method, path, signal }: Request): unknown {
    if (error instanceof KubeError) return error;
    if (signal?.aborted) return signal.reason;
    const call = `${method} ${path.split('?')[0]}`;
    const message = `${call} to the Kubernetes API server at ${this.#origin} failed: ${messageOf(error)}`;
    return new Error(`${message}; ${IF_IT_LASTS}`, { cause: error });
  }
}

/** The parser's own message would quote the text, which may be part of a Secret. */
function parseJson(text: string): unknown {
  const value = tryParseJson(text);
  if (value === undefined) throw new Error('the answer is not JSON');
  return value;
}
