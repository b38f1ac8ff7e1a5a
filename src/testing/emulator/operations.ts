import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import type { Address } from './address.js';
import type { ErrorDetail } from './api.js';
import { gatewayRefusal, refusal, type Call, type Headers, type Reply, type Watcher } from './http.js';

/** Work that ends by the clock, whether or not anyone polls it. */
export interface Work {
  readonly address: Address;
  readonly ms: number;
  /** Why it is going to fail, if it is. */
  readonly error: ErrorDetail | undefined;
  /** Makes the final change, and returns what a synchronous call would have answered. */
  readonly finish: () => Reply;
}

export interface Operation extends Work {
  readonly id: string;
  readonly startedAt: number;
  readonly watchers: Watcher[];
  result?: Reply;
}

export type PollHeader = 'azure-asyncoperation' | 'location';

const PATH = /^(?:\/subscriptions\/[^/]+)?\/providers\/[^/]+\/locations\/[^/]+\/operation(Statuses|Results)\/([^/]+)$/i;

/** How long a finished operation can still be polled. Azure forgets them too, and does not say when. */
const REMEMBERED_MS = 2 * 3_600_000;

export function isOperationPath(path: string): boolean {
  return PATH.test(path);
}

/** Long-running operations and their URLs. There are no timers: whoever is about to look calls `catchUp` first. */
export class Operations {
  readonly retryAfter: Headers;
  /** What is still to happen, soonest first. */
  readonly #agenda: { readonly at: number; readonly happen: () => void }[] = [];
  readonly #pollable = new Map<string, Operation>();
  /** When each finished operation ended, oldest first. On the agenda, they would slow every insertion. */
  readonly #endedAt = new Map<string, number>();
  /** Stands in for the certificate that makes ARM's operation URLs about 3 KB long. */
  readonly #certificate = randomBytes(2100).toString('base64url');
  #replaying: number | undefined;
  #epoch = 0;

  constructor(retryAfterSeconds: number) {
    this.retryAfter = { 'retry-after': String(retryAfterSeconds) };
  }

  /** The present or, while catching up, the moment being replayed: so work that follows other work needs no polls. */
  get now(): number {
    return this.#replaying ?? Date.now();
  }

  /** Moves on whenever the URLs issued so far expire. */
  get epoch(): number {
    return this.#epoch;
  }

  after(ms: number, happen: () => void): void {
    const at = this.now + ms;
    this.#agenda.splice(this.#agenda.findLastIndex((event) => event.at <= at) + 1, 0, { at, happen });
  }

  begin(work: Work): Operation {
    const operation: Operation = { ...work, id: randomUUID(), startedAt: this.now, watchers: [] };
    this.#pollable.set(operation.id, operation);
    this.after(work.ms, () => {
      operation.result = operation.finish();
      this.#endedAt.set(operation.id, this.now);
      for (const watcher of operation.watchers) watcher(operation.error);
    });
    return operation;
  }

  /** Finishes what is due, in the order in which it fell due, and forgets what finished long ago. */
  catchUp(): void {
    const now = Date.now();
    try {
      for (let next = this.#agenda[0]; next && next.at <= now; next = this.#agenda[0]) {
        this.#agenda.shift();
        this.#replaying = next.at;
        next.happen();
      }
    } finally {
      this.#replaying = undefined;
    }
    for (const [id, endedAt] of this.#endedAt) {
      if (now - endedAt < REMEMBERED_MS) break;
      this.#endedAt.delete(id);
      this.#pollable.delete(id);
    }
  }

  expire(): void {
    this.#pollable.clear();
    this.#epoch += 1;
  }

  /** The headers that tell a caller where to poll, and when. */
  announce(call: Call, operation: Operation, headers: readonly PollHeader[]): Headers {
    if (headers.length === 0) return {};
    const { subscriptionId, namespace } = operation.address;
    const scope = subscriptionId === undefined ? '' : `/subscriptions/${subscriptionId}`;
    const base = `${call.origin}${scope}/providers/${encodeURIComponent(namespace)}/locations/global`;
    const query = new URLSearchParams({ 'api-version': call.query.get('api-version') ?? '', ...this.#sign(operation) });
    const url = (header: PollHeader): string =>
      `${base}/operation${header === 'location' ? 'Results' : 'Statuses'}/${operation.id}?${query.toString()}`;
    return { ...Object.fromEntries(headers.map((header) => [header, url(header)])), ...this.retryAfter };
  }

  poll(call: Call, expired: boolean): Reply {
    const [, style = '', id = ''] = PATH.exec(call.path) ?? [];
    const operation = this.#pollable.get(id);
    if (!operation || expired) throw refusal(404, 'OperationNotFound', `The operation '${id}' was not found.`);
    if (Object.entries(this.#sign(operation)).some(([name, value]) => call.query.get(name) !== value)) {
      throw gatewayRefusal(400, 'InvalidOperationSignature', 'The operation URL is not as it was issued.');
    }
    return style.toLowerCase() === 'results' ? this.#result(call, operation) : this.#status(operation);
  }

  #result(call: Call, operation: Operation): Reply {
    const { result, error } = operation;
    if (!result) return { status: 202, headers: this.announce(call, operation, ['location']) };
    return error ? { status: 400, body: { error } } : result;
  }

  #status(operation: Operation): Reply {
    const { id, startedAt, result, error } = operation;
    const body = { name: id, startTime: new Date(startedAt).toISOString() };
    if (!result) return { status: 200, headers: this.retryAfter, body: { ...body, status: 'InProgress' } };
    const endTime = new Date(startedAt + operation.ms).toISOString();
    return { status: 200, body: { ...body, endTime, status: error ? 'Failed' : 'Succeeded', error } };
  }

  #sign({ id, startedAt }: Operation): Record<string, string> {
    const mac = (algorithm: string): string => createHmac(algorithm, this.#certificate).update(id).digest('base64url');
    return { t: String(startedAt), c: this.#certificate, s: mac('sha512'), h: mac('sha256') };
  }
}
