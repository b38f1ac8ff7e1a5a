import type { Logger } from 'pino';
import type { KubeClient } from '../client.js';
import { isConflict, messageOf } from '../errors.js';
import { LeaseLock } from './lease.js';
import { sleep, waitAtMost, withDeadline } from '../../time.js';

export interface LeaseTiming {
  /** How long the others wait, after the last renewal they saw, before they take over. */
  readonly leaseDurationMs: number;
  /** How long the leader carries on without a renewal. The rest of the duration is its time to stop. */
  readonly renewDeadlineMs: number;
  /** The pause between attempts to take or renew the lease. */
  readonly retryMs: number;
}

export interface LeaderOptions {
  readonly namespace: string;
  readonly name: string;
  /** Must differ between all candidates. */
  readonly identity: string;
  readonly log: Logger;
  readonly signal: AbortSignal;
  readonly timing?: Partial<LeaseTiming>;
}

const TIMING: LeaseTiming = { leaseDurationMs: 60_000, renewDeadlineMs: 50_000, retryMs: 2000 };
const RELEASE_TIMEOUT_MS = 5000;

interface Election extends LeaseTiming {
  readonly lock: LeaseLock;
  readonly identity: string;
  readonly log: Logger;
}

/**
 * Waits for the lease, then runs `lead` while holding it.
 *
 * On abort, `lead` is aborted too. The lease is renewed until `lead` has ended and only then released, so two leaders
 * never overlap. The result is that of `lead`.
 *
 * If the lease is lost, `lead` is aborted and this rejects: when `lead` has ended, or when a successor could start,
 * whichever is sooner. The process should then exit.
 */
export async function runAsLeader(
  client: KubeClient,
  { namespace, name, identity, log, signal, timing }: LeaderOptions,
  lead: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const { leaseDurationMs, renewDeadlineMs, retryMs } = { ...TIMING, ...timing };
  if (!(0 < retryMs && retryMs < renewDeadlineMs && renewDeadlineMs < leaseDurationMs)) {
    throw new RangeError('leader election needs 0 < retryMs < renewDeadlineMs < leaseDurationMs');
  }
  if (!identity) throw new Error('leader election needs an identity, such as the name of the pod');
  if (signal.aborted) return;

  const lease = `${namespace}/${name}`;
  const lock = new LeaseLock(client, { namespace, name }, identity, leaseDurationMs);
  const election = { lock, identity, log: log.child({ lease, identity }), leaseDurationMs, renewDeadlineMs, retryMs };

  const claimedAt = await acquire(election, signal);
  // A claim that the abort cut short may have landed all the same.
  if (claimedAt === undefined || signal.aborted) return release(election);
  election.log.info('Became the leader');

  const lost = new AbortController();
  const ended = new AbortController();
  const leading = (async () => lead(AbortSignal.any([signal, lost.signal])))();
  const end = (): void => ended.abort();
  leading.then(end, end);

  const loss = await hold(election, claimedAt, ended.signal);
  if (loss === undefined) {
    await release(election);
    return leading;
  }
  const error = new Error(`lost the leader lease ${lease}: ${loss}. Restart to stand for election again`);
  lost.abort(error);
  await waitAtMost(leaseDurationMs - renewDeadlineMs, leading);
  throw error;
}

/** Returns when the winning attempt began, which is no later than any rival can have seen it. Undefined on abort. */
async function acquire(election: Election, signal: AbortSignal): Promise<number | undefined> {
  const { lock, identity, log, renewDeadlineMs, retryMs } = election;
  let leader: string | undefined;
  while (!signal.aborted) {
    const began = performance.now();
    try {
      const holder = await withDeadline(renewDeadlineMs / 2, signal, (attempt) => lock.claim(attempt));
      if (holder === identity) return began;
      if (holder !== leader) log.info({ leader: holder }, 'Standing by');
      leader = holder;
    } catch (error) {
      const expected = signal.aborted || isConflict(error);
      if (!expected) log.warn({ error: messageOf(error) }, 'Cannot claim the leader lease; retrying');
    }
    await sleep(retryMs, signal);
  }
  return undefined;
}

/** Renews the lease until `ended`. If it is lost before that, returns why. */
async function hold(election: Election, claimedAt: number, ended: AbortSignal): Promise<string | undefined> {
  const { lock, identity, log, renewDeadlineMs, retryMs } = election;
  let deadline = claimedAt + renewDeadlineMs;
  let problem = 'the process was paused';
  for (;;) {
    await sleep(Math.min(retryMs, Math.max(0, deadline - performance.now())), ended);
    if (ended.aborted) return undefined;
    const began = performance.now();
    if (began >= deadline) return `it was not renewed for ${renewDeadlineMs / 1000} s (${problem})`;

    try {
      // One stalled connection must leave time to try another.
      const timeoutMs = Math.min(renewDeadlineMs / 3, deadline - began);
      const holder = await withDeadline(timeoutMs, ended, (attempt) => lock.claim(attempt));
      if (holder !== identity) return `${holder} has taken it`;
      deadline = began + renewDeadlineMs;
      problem = 'the process was paused';
    } catch (error) {
      problem = messageOf(error);
      if (!ended.aborted) log.warn({ error: problem }, 'Cannot renew the leader lease; retrying');
    }
  }
}

async function release({ lock, log }: Election): Promise<void> {
  try {
    await withDeadline(RELEASE_TIMEOUT_MS, undefined, (signal) => lock.release(signal));
  } catch (error) {
    log.warn({ error: messageOf(error) }, 'Cannot release the leader lease; it will expire');
  }
}
