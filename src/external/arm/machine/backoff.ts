import type { ErrorClass } from '../../../azure/http/errors/error-class.js';
import { redact } from '../../../json/redact.js';
import { truncate } from '../../../json/text.js';
import { digest } from '../../../json/value.js';
import { refuse, type Facts, type Reporting } from './decision.js';
import { enter, failureOf, type AtRest, type Failure, type State, type Write } from './state.js';

export interface Cause {
  readonly message: string;
  /** `ignored`: Azure said yes, and changed nothing. */
  readonly class: ErrorClass | 'ignored';
  readonly requeueAfterSeconds?: number | undefined;
}

const MAX_MESSAGE_LENGTH = 1500;
const LOOK_AGAIN_SECONDS = 600;

/** The same for as long as trying again would send the same. */
export function attemptOf({ wanted, call }: Facts): string {
  return wanted?.attempt ?? digest(['delete', call.requestToken]);
}

/** The failure that follows the last one in `state`. A write that was under way counts against its own attempt. */
export function nextFailure(state: State, cause: Cause, facts: Facts, now: number): Failure {
  const attempt = ('write' in state ? state.write.attempt : undefined) ?? attemptOf(facts);
  const last = failureOf(state);
  const count = last?.attempt === attempt ? last.count + 1 : 1;
  const seconds = Math.max(cause.requeueAfterSeconds ?? 0, backoffSeconds(cause.class, count));
  // Azure may quote the request, and this message is stored.
  const message = truncate(redact(cause.message, facts.wanted?.secrets ?? []), MAX_MESSAGE_LENGTH);
  return { message, attempt, count, retryAt: now + seconds * 1000 };
}

function backoffSeconds(cause: Cause['class'], count: number): number {
  // A stale read, or someone changing the field straight back, looks the same once or twice.
  if (cause === 'ignored') return count < 3 ? 2 : 3600;
  return cause === 'terminal' ? Math.min(5 * 2 ** (count - 1), 600) : Math.min(2 ** (count - 1), 60);
}

/** A write was accepted, and then failed. */
export function fail(state: State, known: AtRest, { verb }: Write, cause: Cause, facts: Facts, now: number): State {
  return enter(state, {
    phase: 'backingOff',
    failure: nextFailure(state, cause, facts, now),
    known: known.phase === 'claimed' && verb === 'create' ? { ...known, failed: true } : known,
    failedDelete: verb === 'delete' || undefined,
  });
}

/** Repeats the last failure while it is too early to make the same attempt again. */
export function backOff(state: State, facts: Facts, now: number): Reporting | undefined {
  if (state.phase !== 'backingOff') return undefined;
  const { attempt, retryAt } = state.failure;
  return attempt === attemptOf(facts) && now < retryAt ? reportFailure(state, state.failure, now) : undefined;
}

export function reportFailure(next: State, { message, retryAt }: Failure, now: number): Reporting {
  return refuse(next, message, { requeueAfterSeconds: Math.min((retryAt - now) / 1000, LOOK_AGAIN_SECONDS) });
}

/** The failure, unless it is beside the point of a write that is due for these reasons. */
export function relevantFailure(failure: Failure | undefined, reasons: readonly string[]): Failure | undefined {
  const ignored = failure?.ignored ?? reasons;
  return reasons.length > 0 && reasons.every((path) => ignored.includes(path)) ? failure : undefined;
}
