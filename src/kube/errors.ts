import { textIn } from '../json/access.js';
import { member, tryParseJson } from '../json/value.js';

/** The API server answered, and refused. Any other error from the client leaves it unknown whether a write landed. */
export class KubeError extends Error {
  override readonly name = 'KubeError';
  /** The HTTP status code. */
  readonly status: number;
  /** The server's word for the failure, such as `AlreadyExists`. */
  readonly reason?: string;

  constructor(message: string, status: number, reason?: string) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof KubeError && error.status === status;
}

/** True for a stale `resourceVersion`, and for creating what already exists. */
export function isConflict(error: unknown): boolean {
  return hasStatus(error, 409);
}

export function isNotFound(error: unknown): boolean {
  return hasStatus(error, 404);
}

export const IF_IT_LASTS = "if this lasts, check the API server and the provider's network";

/** Reads a failed response, whose body is a `Status` from the API server or anything at all from a proxy. */
export function errorFromResponse(status: number, body: string): KubeError {
  const answer = tryParseJson(body);
  const [message, reason] = [textIn(answer, 'message'), textIn(answer, 'reason')];
  if (message) return new KubeError(message + nextStep(status), status, reason || undefined);
  const excerpt = body.trim().slice(0, 200);
  return new KubeError(
    `the Kubernetes API server answered ${status}${excerpt && `: ${excerpt}`}${nextStep(status)}`,
    status,
  );
}

/** The API server refuses with a `Status`, or in Go's own words for a path that it does not serve. */
export function isFromApiServer(body: string): boolean {
  return member(tryParseJson(body), 'kind') === 'Status' || body.trim() === '404 page not found';
}

/** The server's own words say what is wrong with a request that is invalid, stale, or for something missing. */
function nextStep(status: number): string {
  if (status === 401) return "; check the provider's Kubernetes credentials";
  if (status === 403) return "; check the provider's role, and the namespace's quotas and admission policies";
  return status === 429 || status >= 500 ? `; ${IF_IT_LASTS}` : '';
}

/** Describes whatever was thrown. A dial that failed on several addresses has a code but no message. */
export function messageOf(error: unknown): string {
  const { message, code } = (error ?? {}) as { message?: string; code?: string };
  return message || code || String(error);
}

export function ignoreNotFound(error: unknown): undefined {
  if (!isNotFound(error)) throw error;
  return undefined;
}
