import type { ErrorClass } from '../../arm/error-class.js';
import { redact, truncate } from '../../json/text.js';
import type { SecretInput } from '../client.js';
import type { Failure } from './state.js';

export interface Setback {
  readonly message: string;
  /** `ignored`: Azure said yes, and changed nothing. */
  readonly class: ErrorClass | 'ignored';
  readonly requeueAfterSeconds?: number | undefined;
}

/** Which attempt met the setback, and when. */
export interface Attempt {
  /** The same for as long as trying again would send the same. */
  readonly key: string;
  readonly secrets: readonly SecretInput[];
  /** All that no message may show: the secret inputs, and whatever else the request has in secret fields. */
  readonly texts: readonly string[];
  readonly now: number;
}

const MAX_MESSAGE_LENGTH = 1500;
const LOOK_AGAIN_SECONDS = 600;

export function nextFailure(last: Failure | undefined, setback: Setback, { key, texts, now }: Attempt): Failure {
  const count = last?.attempt === key ? last.count + 1 : 1;
  const seconds = Math.max(setback.requeueAfterSeconds ?? 0, backoffSeconds(setback.class, count));
  // Azure may quote the request, and this message is stored.
  const message = redact(setback.message, texts);
  return { message: truncate(message, MAX_MESSAGE_LENGTH), attempt: key, count, retryAt: now + seconds * 1000 };
}

function backoffSeconds(setback: Setback['class'], count: number): number {
  // A stale read, or someone changing the field straight back, looks the same once or twice.
  if (setback === 'ignored') return count < 3 ? 2 : 3600;
  return setback === 'terminal' ? Math.min(5 * 2 ** (count - 1), 600) : Math.min(2 ** (count - 1), 60);
}

/** The failure, unless it is beside the point of a write that is due for these reasons. */
export function standingFailure(failure: Failure | undefined, reasons: readonly string[]): Failure | undefined {
  const ignored = failure?.ignored ?? reasons;
  return reasons.length > 0 && reasons.every((path) => ignored.includes(path)) ? failure : undefined;
}

/** Throws the last failure again while it is too early to repeat the same attempt. */
export function checkBackoff(failure: Failure | undefined, { key, now }: Attempt): void {
  if (failure?.attempt === key && now < failure.retryAt) throw toError(failure, now);
}

export function toError({ message, retryAt }: Failure, now: number): Error {
  const requeueAfterSeconds = Math.min((retryAt - now) / 1000, LOOK_AGAIN_SECONDS);
  return Object.assign(new Error(message), { requeueAfterSeconds });
}
