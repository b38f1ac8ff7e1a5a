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

/** Reads a failed response, whose body is a `Status` from the API server or anything at all from a proxy. */
export function errorFromResponse(status: number, body: string): KubeError {
  const { message, reason } = parseStatus(body);
  if (typeof message === 'string' && message) {
    return new KubeError(message, status, typeof reason === 'string' ? reason : undefined);
  }
  const excerpt = body.trim().slice(0, 200);
  return new KubeError(`the Kubernetes API server answered ${status}${excerpt && `: ${excerpt}`}`, status);
}

function parseStatus(body: string): { message?: unknown; reason?: unknown } {
  try {
    return (JSON.parse(body) as object | null) ?? {};
  } catch {
    return {};
  }
}

/** Describes whatever was thrown. A dial that failed on several addresses has a code but no message. */
export function messageOf(error: unknown): string {
  const { message, code } = (error ?? {}) as { message?: string; code?: string };
  return message || code || String(error);
}
