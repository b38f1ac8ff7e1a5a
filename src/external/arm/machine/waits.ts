/** What an object waits for, and for how long. */
import { overridesFor } from '../../../azure/catalog/overrides.js';
import { provisioningPhase } from '../../../azure/http/operations.js';
import { NO_DEPLOYMENT } from '../deployments.js';
import { viaDeployment } from '../spec.js';
import { refuse, wait, type Facts, type Need, type Reporting } from './decision.js';
import { owns, type State, type Write } from './state.js';

/** How long a read may go on showing the world as it was before a write that has ended. */
const READ_LAG_SECONDS = 120;
/** How long an operation that cannot be read, or a state that does not end, is taken to be Azure at work. */
export const PATIENCE_MS = 60 * 60_000;

/** Seconds until the next look: as Azure says, or else a quarter of the time that it has taken so far. */
export function pollDelay(since: number, now: number, retryAfter?: number): number {
  return Math.max(retryAfter ?? Math.min((now - since) / 4000, 60), 1);
}

/** The slowest of Azure's creates take about six hours. */
const LONGEST_OPERATION_MS = 8 * PATIENCE_MS;

/** Waits for what Azure says is running. It is followed to its end, but one that takes too long is an error meanwhile. */
export function awaitOperation(
  state: State,
  message: string,
  since: number,
  now: number,
  retryAfter?: number,
): Reporting {
  const seconds = pollDelay(since, now, retryAfter);
  if (now - since < LONGEST_OPERATION_MS) return wait(state, message, seconds);
  const advice = "See the resource's activity log, and cancel the operation there or ask Azure's support to";
  return refuse(state, `still ${message}, after more than 8 hours. ${advice}`, { requeueAfterSeconds: seconds });
}

/** Waits if a `verb` ended so lately that reads may not show it yet. */
export function awaitLag(state: State, verb: Write['verb'], { target }: Facts, now: number): Reporting | undefined {
  const { readLagSeconds = READ_LAG_SECONDS } = overridesFor(target.type);
  if (state.phase !== 'verifying' || state.write.verb !== verb || now - state.since >= readLagSeconds * 1000)
    return undefined;
  return wait(state, `waiting for reads to show the ${verb}`, pollDelay(state.since, now));
}

/** Waits while Azure shows `busyState`, but not for ever: some states never end, and a write may be what ends them. */
export function awaitBusy(state: State, busyState: string, now: number): Reporting | undefined {
  const { busySince = now } = state;
  if (now - busySince >= PATIENCE_MS) return undefined;
  const seconds = 'since' in state ? pollDelay(state.since, now) : Math.max(pollDelay(busySince, now), 5);
  return wait({ ...state, busySince }, `waiting for Azure, which says that ${busyState}`, seconds);
}

export function awaitLock(state: State, { verb, call, lockedBy }: Facts): Reporting | undefined {
  if (lockedBy === undefined || call.readOnly) return undefined;
  const message = `waiting for the write to ${lockedBy}, since Azure takes one at a time there; this one follows by itself`;
  // A write that returns counts as sent, so one that was not has to fail.
  return verb === 'observe' ? wait(state, message, 1) : refuse(state, message, { requeueAfterSeconds: 1 });
}

/** What a write that is due has to wait for. Gives the state to go on with if that is nothing. */
export function awaitOthers(state: State, facts: Facts, now: number): State | Reporting | Need {
  const { verb, call } = facts;
  const watchesDeployment = verb === 'observe' && viaDeployment(call) && !call.readOnly;
  return awaitLock(state, facts) ?? (watchesDeployment ? awaitDeployment(state, facts, now) : state);
}

/** Notes how the resource's Deployment stands, and waits while it runs, whoever began it. */
export function awaitDeployment(state: State, { deployment }: Facts, now: number): State | Reporting | Need {
  if (!deployment) return { read: 'deployment' };
  // Before a first create, finding none is not worth storing: the intent follows at once.
  const isWorthStoring = owns(state) || deployment.state !== (state.deployment ?? NO_DEPLOYMENT);
  const next = isWorthStoring ? { ...state, deployment: deployment.state } : state;
  if (deployment.progress.phase !== 'running') return next;
  const { busySince = now } = state;
  const since = 'since' in state ? state.since : busySince;
  const message = "waiting for the resource's Deployment to end";
  return awaitOperation({ ...next, busySince }, message, since, now, 'since' in state ? undefined : 5);
}

export function mayBeDeploying({ deployment = NO_DEPLOYMENT }: State): boolean {
  return (
    deployment !== NO_DEPLOYMENT && provisioningPhase({ properties: { provisioningState: deployment } }) === 'running'
  );
}

/** Clocks of replicas disagree a little. No delay before a retry is longer than an hour. */
const AHEAD_MS = { since: 60_000, retryAt: 2 * PATIENCE_MS };

/** After the clock has stepped back, a stored time would hold a wait open until the clock caught up. So it starts anew. */
export function withoutFutureTimes<T extends object>(state: T, now: number): T {
  const members = Object.entries(state).map(([key, value]: [string, unknown]) => {
    if (key === 'known' || key === 'failure') return [key, value && withoutFutureTimes(value, now)];
    const aheadMs = key === 'retryAt' ? AHEAD_MS.retryAt : /since$/i.test(key) ? AHEAD_MS.since : Infinity;
    return [key, typeof value === 'number' && value > now + aheadMs ? now : value];
  });
  return Object.fromEntries(members) as T;
}
