import type { Json } from '../../json/value.js';

export type Method = 'GET' | 'HEAD' | 'PUT' | 'PATCH' | 'POST' | 'DELETE';

/** An answer from ARM, of any status, with the request that it answers. */
export interface ArmResponse {
  readonly method: Method;
  readonly url: string;
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  /** Parsed JSON, else the text, else nothing. */
  readonly body: Json | undefined;
}

const LONGEST_RETRY_AFTER = 3600;

/** `Retry-After` in seconds, from either of its forms. */
export function retryAfter({ headers }: Pick<ArmResponse, 'headers'>): number | undefined {
  const header = headers['retry-after']?.trim();
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.min(Math.max(seconds, 0), LONGEST_RETRY_AFTER);
}
