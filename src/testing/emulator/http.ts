import type { ErrorDetail } from './api.js';

export type Headers = Readonly<Record<string, string>>;

/** A request, read to its end. */
export interface Call {
  /** Where the emulator listens, for the URLs that it hands out. */
  readonly origin: string;
  readonly method: string;
  readonly url: string;
  /** The non-empty segments of the path, each decoded once. Undefined if one cannot be. */
  readonly segments: readonly string[] | undefined;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly headers: Headers;
  readonly text: string;
}

export interface Reply {
  readonly status: number;
  readonly headers?: Headers;
  readonly body?: unknown;
  /** Present if the work goes on after this reply. A deployment adds itself, where a client would poll. */
  readonly watchers?: Watcher[];
}

/** Is told when some work has ended, and why if it failed. */
export type Watcher = (error: ErrorDetail | undefined) => void;

/** What becomes of a call: a reply, a cut connection, or silence. */
export type Outcome = Reply | 'drop' | 'hang';

export function toCall(origin: string, method: string, url: string, headers: Headers, text: string): Call {
  // Not `new URL`, which would take a leading `//` for a host and resolve dot segments that a client must never send.
  const [rawPath = '', ...query] = url.split('?');
  const segments = decodeSegments(rawPath);
  const path = segments ? `/${segments.join('/')}` : rawPath;
  return { origin, method, url, segments, path, query: new URLSearchParams(query.join('?')), headers, text };
}

function decodeSegments(rawPath: string): string[] | undefined {
  try {
    return rawPath.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    return undefined;
  }
}

export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export function withHeaders(reply: Reply, headers: Headers): Reply {
  return { ...reply, headers: { ...headers, ...reply.headers } };
}

/** Thrown to answer with ARM's error envelope. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(status: number, error: ErrorDetail, headers: Headers = {}) {
    super(error.message);
    this.reply = { status, headers, body: { error } };
  }
}

/** A refusal by the resource provider that owns the type. */
export function refusal(status: number, code: string, message: string): Refusal {
  return new Refusal(status, { code, message });
}

/** A refusal by ARM itself, before any resource provider saw the call. */
export function gatewayRefusal(status: number, code: string, message: string, headers: Headers = {}): Refusal {
  return new Refusal(status, { code, message }, { 'x-ms-failure-cause': 'gateway', ...headers });
}

/** A 429 that is not throttling: the resource provider is busy with something that the write depends on. */
export function retryableRefusal(cause: ErrorDetail, headers: Headers = {}): Refusal {
  return new Refusal(
    429,
    { code: 'RetryableError', message: 'A retryable error occurred.', details: [cause] },
    headers,
  );
}

export function replyOrRefusal(answer: () => Reply): Reply {
  try {
    return answer();
  } catch (error) {
    if (error instanceof Refusal) return error.reply;
    throw error;
  }
}
