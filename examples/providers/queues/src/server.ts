/**
 * The service that this provider manages, in memory and on loopback. Every request needs `Authorization: Bearer <token>`.
 *
 *   POST   /queues        201: the queue, with an `id` of the server's choosing and an `accessKey` that is never shown again
 *   GET    /queues        200: an array of all queues
 *   GET    /queues/{id}   200: the queue
 *   PATCH  /queues/{id}   200: the queue. A field that is left out stays, and `null` clears it. The region cannot change
 *   DELETE /queues/{id}   204
 *
 * A refusal is 400, 401, 404 or 405, with `{"error": "..."}`. A password is never shown.
 */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface StoredQueue {
  id: string;
  url: string;
  accessKey: string;
  region: string;
  retentionDays: number;
  description?: string;
  password?: string;
  deadLetterQueueId?: string;
}

export interface LoggedRequest {
  readonly method: string;
  readonly path: string;
  readonly body: unknown;
  readonly status: number;
}

export interface QueueServer {
  /** What a config's Secret holds, as JSON. */
  readonly credentials: { readonly endpoint: string; readonly token: string };
  /** By ID, secrets included. Change it to act behind a provider's back. */
  readonly queues: Map<string, StoredQueue>;
  /** Every request so far, oldest first. */
  readonly requests: readonly LoggedRequest[];
  close(): Promise<void>;
}

type Answer = readonly [status: number, body?: unknown];

const SETTINGS = ['region', 'retentionDays', 'description', 'password', 'deadLetterQueueId'];

export async function startQueueServer({ port = 0, token = random(16) } = {}): Promise<QueueServer> {
  const queues = new Map<string, StoredQueue>();
  const requests: LoggedRequest[] = [];
  const server = createServer((request, response) => {
    void answer(request).then(
      ([status, body]) => response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      () => response.destroy(),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function answer(request: IncomingMessage): Promise<Answer> {
    const { method = '', url: path = '', headers } = request;
    const body = parse(await text(request));
    const result = headers.authorization === `Bearer ${token}` ? route(method, path, body) : refuse(401, 'wrong token');
    requests.push({ method, path, body, status: result[0] });
    return result;
  }

  function route(method: string, path: string, body: unknown): Answer {
    if (path === '/queues') {
      if (method === 'GET') return [200, [...queues.values()].map(shown)];
      if (method !== 'POST') return refuse(405, 'use GET or POST');
      const id = `q-${random(6)}`;
      return save({ id, url: `${endpoint}/queues/${id}`, accessKey: random(20) }, body);
    }
    const queue = queues.get(/^\/queues\/([^/]+)$/.exec(path)?.[1] ?? '');
    if (!queue) return refuse(404, 'no such queue');
    if (method === 'GET') return [200, shown(queue)];
    if (method === 'PATCH') return save(queue, body);
    if (method !== 'DELETE') return refuse(405, 'use GET, PATCH or DELETE');
    queues.delete(queue.id);
    return [204];
  }

  function save(before: Partial<StoredQueue>, changes: unknown): Answer {
    if (typeof changes !== 'object' || changes === null) return refuse(400, 'the body must be a JSON object');
    const stray = Object.keys(changes).find((field) => !SETTINGS.includes(field));
    if (stray !== undefined) return refuse(400, `${stray} is no setting of a queue`);
    const fields = Object.entries({ ...before, ...changes }).filter(([, value]) => value !== null);
    const after = Object.fromEntries(fields) as unknown as StoredQueue;
    const fault = faultOf(after, before);
    if (fault) return refuse(400, fault);
    const isNew = !queues.has(after.id);
    queues.set(after.id, after);
    return isNew ? [201, { ...shown(after), accessKey: after.accessKey }] : [200, shown(after)];
  }

  function faultOf({ retentionDays, ...texts }: StoredQueue, before: Partial<StoredQueue>): string | undefined {
    const { region, deadLetterQueueId: target } = texts;
    const mistyped = Object.entries(texts).find(([, value]) => typeof value !== 'string');
    if (mistyped) return `${mistyped[0]} must be a string`;
    if (!region) return 'region is required';
    if (before.region && region !== before.region) return 'region cannot change';
    if (!Number.isInteger(retentionDays) || retentionDays < 1) return 'retentionDays must be a whole number, 1 or more';
    if (target && target !== before.deadLetterQueueId && !queues.has(target)) return `there is no queue ${target}`;
    return undefined;
  }

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await once(server, 'close');
  }
  return { credentials: { endpoint, token }, queues, requests, close };
}

function shown({ accessKey: _key, password: _password, ...queue }: StoredQueue): object {
  return queue;
}

function refuse(status: number, error: string): Answer {
  return [status, { error }];
}

function parse(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function random(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}
