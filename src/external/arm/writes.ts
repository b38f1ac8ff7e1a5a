/**
 * The life of one write, as pure steps from state to state:
 *
 *     intend ─▶ unanswered ─▶ running ─▶ done | lost | failed ─▶ settle (with the next read)
 */
import type { ArmError } from '../../arm/errors.js';
import type { Progress } from '../../arm/operations.js';
import { toEntries, unexplained, wasHonoured } from '../../drift/baseline.js';
import type { Difference } from '../../drift/compare.js';
import { ignoring, pathsOf } from '../../drift/drift.js';
import { unite } from '../../drift/shape.js';
import { getAt } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { sameJson, type JsonObject } from '../../json/value.js';
import { nextFailure, type Attempt, type Setback } from './failures.js';
import { toRemovals } from './removals.js';
import type { ArmState, Inputs, Write } from './state.js';
import type { Wanted } from './wanted.js';

/** How long a read may go on showing the world as it was before a write that has ended. */
const READ_LAG_MS = 2 * 60_000;

export interface Create {
  readonly body: JsonObject;
  /** It brings back a soft-deleted resource as that was, so an update has to follow. */
  readonly recovers: boolean;
}

export function intendCreate(state: ArmState, wanted: Wanted, { body, recovers }: Create, now: number): ArmState {
  const openCreateSince = mayLandSince(state);
  const earlier = openCreateSince === undefined ? undefined : state;
  const sent = inputsSent(wanted, (path) => getAt(body, path) !== undefined);
  const inputs = recovers || (earlier && !sameJson(earlier.write?.inputs, sent)) ? undefined : sent;
  return {
    apiVersion: wanted.apiVersion,
    write: { verb: 'create', phase: 'unanswered', since: now, attempt: wanted.attempt, inputs },
    openCreateSince,
    // Until it has been read back, Azure has not been seen to honour any part of it.
    baseline: { paths: unite(earlier?.baseline?.paths, pathsOf(wanted)), differences: unexplained([[]]) },
    failure: state.failure,
    deployment: state.deployment,
  };
}

export interface Update {
  readonly drift: readonly Difference[];
  readonly echoesSecrets: true | undefined;
}

export function intendUpdate(state: ArmState, wanted: Wanted, { drift, echoesSecrets }: Update, now: number): ArmState {
  const { baseline } = state;
  const repairs = toEntries(drift.filter((difference) => wasHonoured(baseline, difference)));
  const unproven = drift.filter((difference) => !wasHonoured(baseline, difference)).map(({ path }) => path);
  const isIgnored = ignoring(wanted);
  const inputs = inputsSent(wanted, (path) => !isIgnored(path));
  const repeat = state.write?.phase === 'lost' || undefined;
  return {
    ...state,
    apiVersion: wanted.apiVersion,
    write: {
      verb: 'update',
      phase: 'unanswered',
      since: now,
      attempt: wanted.attempt,
      inputs,
      repairs,
      removals: toRemovals(wanted, state, drift),
      repeat,
      echoesSecrets,
    },
    // From here on the new paths may be in Azure, and must be taken out again if the spec drops them.
    baseline: {
      paths: unite(baseline?.paths, pathsOf(wanted)),
      differences: { ...baseline?.differences, ...unexplained(unproven) },
    },
  };
}

/** A secret that a write leaves out must not be recorded as given to Azure, or it would be published as the password. */
function inputsSent({ inputs }: Wanted, isSent: (path: Path) => boolean): Inputs {
  const secrets = Object.entries(inputs.secrets).filter(([path]) => isSent(parsePath(path)));
  return { ...inputs, secrets: Object.fromEntries(secrets) };
}

export function intendDelete(state: ArmState, now: number): ArmState {
  return { ...state, write: { verb: 'delete', phase: 'unanswered', since: now } };
}

export function intendPurge(state: ArmState, now: number): ArmState {
  return { ...state, write: { verb: 'purge', phase: 'unanswered', since: now }, openCreateSince: mayLandSince(state) };
}

/** The same intent, through the resource's Deployment. */
export function asDeployed(intent: ArmState): ArmState {
  return { ...intent, write: intent.write && { ...intent.write, deployed: true }, deployment: 'Accepted' };
}

/** Takes in what Azure said of the write, in its first answer or in a poll. */
export function advance(state: ArmState, progress: Progress, attempt: Attempt): ArmState {
  const { write } = state;
  if (!write) return state;
  if (progress.phase === 'failed') return fail(state, quotable(progress.error, write, attempt), attempt);
  const since = progress.phase === write.phase ? write.since : attempt.now;
  const operation = progress.phase === 'running' ? progress.operation : undefined;
  return { ...state, write: { ...write, phase: progress.phase, since, operation } };
}

/**
 * Azure may quote the request, and only secrets that are at hand can be taken out of its words. They are not once they
 * have been rotated, or while deleting, or if they were Azure's own.
 */
function quotable(error: ArmError, { verb, inputs, echoesSecrets }: Write, { secrets }: Attempt): Setback {
  const atHand = (sent: string): boolean => secrets.some(({ fingerprint }) => fingerprint === sent);
  if (
    verb === 'delete' ||
    verb === 'purge' ||
    (inputs && !echoesSecrets && Object.values(inputs.secrets).every(atHand))
  )
    return error;
  const codes = error.codes.join(', ') || 'no error code';
  const message = `the ${verb} failed with ${codes}. Azure's words are left out, as they may quote a secret; the resource's activity log has them`;
  return { class: error.class, message };
}

/** The write was accepted, and then failed. */
export function fail(state: ArmState, setback: Setback, attempt: Attempt): ArmState {
  const { write } = state;
  return {
    ...state,
    write: write && { verb: write.verb, phase: 'failed', since: attempt.now },
    failedCreate: write?.verb === 'create' || state.failedCreate,
    failure: nextFailure(state.failure, setback, { ...attempt, key: write?.attempt ?? attempt.key }),
  };
}

/** When a create that nobody saw end was last heard of. A 404 says nothing about it: many are invisible while they run. */
export function mayLandSince({ write, openCreateSince }: ArmState): number | undefined {
  const open = write?.verb === 'create' && (write.phase === 'unanswered' || write.phase === 'lost');
  return open ? write.since : openCreateSince;
}

/** Whether a `verb` was accepted and ended so lately that reads may not show it yet. */
export function mayNotShowYet(write: Write | undefined, verb: Write['verb'], now: number): boolean {
  const ended = write?.verb === verb && (write.phase === 'done' || write.phase === 'lost');
  return ended && now - write.since < READ_LAG_MS;
}

/** Seconds until the next look: as Azure says, or else a quarter of the time that it has taken so far. */
export function pollDelay(write: Write | undefined, now: number, retryAfter?: number): number {
  const patience = write ? Math.min((now - write.since) / 4000, 60) : 5;
  return Math.max(retryAfter ?? patience, 1);
}
