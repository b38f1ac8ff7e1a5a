/** What a reconcile does once it is connected. Each step ends the reconcile. */
import type { InProgress, Observation, WriteResult } from '../../../external/client.js';
import { excess, fit } from '../../../json/size.js';
import { listSome } from '../../../json/text.js';
import { entries, sameJson, unsetIn, type JsonObject } from '../../../json/value.js';
import { ignoreNotFound, isConflict } from '../../../kube/errors.js';
import {
  AVAILABLE,
  conditionOf,
  CREATING,
  DELETING,
  handedOver,
  isUsable,
  reconcileFrozen,
  reconcilePending,
  SUCCESS,
  UNAVAILABLE,
  updateRestricted,
  UPDATING,
  type NewCondition,
} from '../../conditions.js';
import { configId } from '../../configs/config.js';
import { AT_PROVIDER, LISTED_PATHS, MEASURED_PATHS } from '../../limits.js';
import { notGenerated, storeSecrets, type NewSecret } from '../../references/generated.js';
import { checkDependencies } from '../../references/order.js';
import { hasFinalizer, isDeleting, namespaceOf } from '../../resource.js';
import { MANAGED_FINALIZER } from '../../wire.js';
import type { Session } from '../client/session.js';
import { keepInputSecrets } from '../ownership/predecessor.js';
import { outcomeStamp, pendingStamp, stampsSetBack, wasCreatedWithin } from '../record/create-stamps.js';
import { isAsPublished, publish } from '../storage/connection-secret.js';
import type { DurableState } from '../storage/durable-state.js';
import type { ReconcileContext } from './context.js';
import { inputsOf, lastStatusOf, steadyStates, type SteadyState } from './glances.js';
import { delayAskedBy, failed, normal, type Outcome } from './outcome.js';
import { isQuietCreate } from './quiet.js';

interface Connected extends ReconcileContext {
  readonly session: Session;
  readonly durable: DurableState;
  /** Values in the session's spec that were made up for this reconcile, and are stored nowhere yet. */
  readonly newSecrets: readonly NewSecret[];
}

const DEFAULT_GRACE_MS = 30_000;
/** A create that was left out of status is followed up well within this time. */
const UNREPORTED_MS = 10 * 60_000;
const WAITING = 'waiting for the external system to finish an operation';
const NOUNS = { Created: 'creation', Updated: 'update', Deleted: 'deletion' } as const;

/** Observes, and takes the one step that follows from it. An object that is to be orphaned never gets this far. */
export async function act(context: Connected): Promise<Outcome> {
  const { resource, kind, policies, session, progress } = context;
  progress.stage = 'observe';
  const unchanged = await glance(context);
  if (unchanged) return unchanged;
  const observed = await session.observe();
  if (observed?.atProvider) takeAtProvider(context, observed.atProvider);

  const justCreated = wasCreatedWithin(resource, kind.gracePeriodMs ?? DEFAULT_GRACE_MS, Date.now());
  const isMissing = !observed && !justCreated && !isDeleting(resource);
  if (isMissing && !policies.allows('Create')) return reportMissing(context);
  if (isMissing && session.isFrozen) return holdCreate(context);
  if (context.newSecrets.length > 0) return generate(context, isMissing);
  if (isMissing) return create(context);
  if (observed && isInProgress(observed)) return awaitOperation(context, observed);
  // Believing this "absent" would create a second resource, or release the finalizer and leak the first.
  if (!observed && justCreated) return awaitAppearance(context);
  if (observed && !isDeleting(resource)) {
    if (observed.upToDate || !policies.allows('Update')) return awaitPoll(context, observed);
    return session.isFrozen ? holdUpdate(context, observed) : update(context, observed);
  }
  // Whoever else holds a finalizer may still need the resource.
  if ((resource.metadata.finalizers?.length ?? 0) > 1) return { next: 'backoff', conditions: [DELETING] };
  if (!observed) return release(context);
  return session.isFrozen ? { next: 'poll', conditions: [frozen(context, 'Deleted')] } : remove(context);
}

function isInProgress(observed: Observation | InProgress): observed is InProgress {
  return 'inProgress' in observed && observed.inProgress;
}

/** Ends a poll early if nothing has changed on this side, and the client sees no sign of a change on the other. */
async function glance({ resource, kube, session, durable }: Connected): Promise<Outcome | undefined> {
  const last = steadyStates.get(resource);
  if (!last || !session.canGlance) return undefined;
  const inputs = inputsOf(session);
  if (last.inputs === undefined ? !durable.isClaimant : last.inputs !== inputs) return undefined;
  if (!(await isAsPublished(kube, resource, last.secretVersion))) return undefined;
  const unchanged = await (last.inputs === undefined ? session.resume(lastStatusOf(resource)) : session.glance());
  return unchanged && { ...nextPoll(unchanged, last.upToDate, { ...last, inputs }), glanced: true };
}

function takeAtProvider({ resource, progress }: Connected, whole: JsonObject): void {
  const atProvider = fit(whole, AT_PROVIDER);
  progress.findings.atProvider = atProvider;
  if (atProvider === whole || sameJson(atProvider, fit(resource.status?.atProvider ?? {}, AT_PROVIDER))) return;
  const message = `the resource is ${excess(whole, AT_PROVIDER)}, so status.atProvider leaves out its largest parts; read them at the source`;
  progress.warn('TruncatedStatus', message);
}

/** Stores new secrets, and leaves the create to the next reconcile, which reads them back like any others. */
async function generate({ resource, kube, newSecrets, progress }: Connected, creating: boolean): Promise<Outcome> {
  const namespace = namespaceOf(resource);
  progress.stage = 'resolve';
  if (!creating && newSecrets[0]) throw notGenerated(namespace, newSecrets[0]);
  await storeSecrets(kube, namespace, newSecrets);
  const keys = newSecrets.map(({ name, key }) => `${key} in Secret ${name}`);
  return { next: 0, event: normal('GeneratedSecret', `Generated ${listSome(keys)}`) };
}

async function create(context: Connected): Promise<Outcome> {
  const { resource, kube, writer, session, durable, limit, progress } = context;
  // The resource is absent, so an earlier Ready ends here even if no create begins.
  if (isUsable(resource)) progress.ready = CREATING;
  // An object that has had a resource before was not held up on its way here.
  progress.stage = 'resolve';
  checkDependencies(resource, context.kind, context.reader);
  progress.stage = 'publish';
  await publish(kube, resource);
  await context.beforeCreate?.();
  // A create that is cut short may need a person to look, so none begins when time is known to be running out.
  if (limit.ending) return { next: 'backoff' };

  // This write is also the check that the object is current, so a stale cache cannot cause a second create.
  progress.stage = 'stampPending';
  progress.ready = CREATING;
  durable.beginCreate();
  writer.setFinalizer(true);
  writer.annotate(pendingStamp(writer.stored, Date.now()));
  if (session.savesBeforeCreating) writer.beginWithNextCommit();
  else await writer.begin();

  progress.stage = 'create';
  const result = await callCreate(context);

  progress.stage = 'stampSucceeded';
  if (result.externalName) durable.setExternalName(result.externalName);
  writer.annotate(outcomeStamp(writer.stored, true, Date.now()));
  await writer.commit();

  progress.stage = 'publish';
  if (result.connectionDetails) await publish(kube, resource, result.connectionDetails);
  const outcome = requested(context, 'Created', result);
  return isQuietCreate(context, delayAskedBy(result), Date.now()) ? { ...outcome, conditions: undefined } : outcome;
}

async function callCreate({ writer, session, limit, progress }: Connected): Promise<WriteResult> {
  const inTime = !limit.signal.aborted;
  try {
    return await session.write('create');
  } catch (error) {
    // A create that was cut short has not failed: nobody knows how it ended, and the pending stamp says just that.
    if (inTime && limit.signal.aborted) throw error;
    // The first save found the object changed, so nothing was stamped and nothing was sent.
    if (!writer.hasBegun && isConflict(error)) throw error;
    writer.annotate(outcomeStamp(writer.stored, false, Date.now()));
    await writer.commit().catch((cause: unknown) => progress.warn('CannotUpdateManagedResource', cause));
    throw error;
  }
}

async function update(context: Connected, observed: Observation): Promise<Outcome> {
  const { resource, kube, session, progress } = context;
  const { ready = true } = observed;
  await takeIn(context, observed, UPDATING);
  progress.stage = 'update';
  const result = await session.write('update');
  progress.stage = 'publish';
  if (result.connectionDetails) await publish(kube, resource, result.connectionDetails);
  const delay = delayAskedBy(result);
  if (ready && delay === undefined) progress.ready = AVAILABLE;
  return { ...requested(context, 'Updated', result, observed.drift), next: delay ?? 'poll', milestone: 'updated' };
}

async function remove(context: Connected): Promise<Outcome> {
  const { kind, reader, session, durable, progress } = context;
  progress.stage = 'delete';
  const dependants = reader.dependants?.() ?? [];
  if (dependants.length > 0) {
    const names = listSome(dependants.map((identity) => identity.replace(/\.\S+ /, ' ')));
    const message = `waiting for ${names} to go first; delete each, or take this object out of its spec.${kind.dependsOn}`;
    return { next: 'poll', conditions: [DELETING, reconcilePending(message)] };
  }
  await durable.confirmOwner(false);
  return requested(context, 'Deleted', await session.write('delete'));
}

/** Lets the object go. It needs no connection, so that orphaning works without credentials. */
export async function release({ resource, writer, progress }: ReconcileContext): Promise<Outcome> {
  // Where another finalizer keeps the object, it must not go on saying that it is Ready.
  const conditions = resource.metadata.finalizers?.some((name) => name !== MANAGED_FINALIZER) ? [DELETING] : undefined;
  if (!hasFinalizer(resource)) return { next: 'change', conditions };
  progress.stage = 'removeFinalizer';
  writer.setFinalizer(false);
  await writer.flush().catch(ignoreNotFound);
  return { next: 'change', conditions, milestone: 'released' };
}

async function awaitPoll(context: Connected, observed: Observation): Promise<Outcome> {
  const { session } = context;
  const { upToDate, ready = true } = observed;
  const secretVersion = await takeIn(context, observed, AVAILABLE);
  const steady = ready && session.canGlance ? { inputs: inputsOf(session), secretVersion, upToDate } : undefined;
  const outcome = nextPoll(observed, upToDate, steady);
  if (upToDate) return { ...outcome, conditions: [observed.handedOver ? handedOver(observed.handedOver) : SUCCESS] };
  return withDrift(context, outcome, SUCCESS, observed, 'add Update to spec.managementPolicies, or correct the spec');
}

async function holdCreate(context: Connected): Promise<Outcome> {
  await noteMissing(context);
  return { next: 'poll', conditions: [frozen(context, 'Created')] };
}

/** As with an update that is refused, the resource stays usable, and nobody takes the object for done. */
async function holdUpdate(context: Connected, observed: Observation): Promise<Outcome> {
  await takeIn(context, observed, UPDATING);
  return withDrift(context, { next: 'poll' }, frozen(context, 'Updated'), observed, 'its provider config is frozen');
}

function frozen({ resource }: Connected, verb: keyof typeof NOUNS): NewCondition {
  const config = configId(resource.spec.providerConfigRef, namespaceOf(resource));
  return reconcileFrozen(
    `the ${NOUNS[verb]} is waiting, since ${config} is frozen; to let it go ahead, remove spec.freeze there`,
  );
}

/** Reports a difference that is not repaired. */
function withDrift(
  { progress }: Connected,
  outcome: Outcome,
  synced: NewCondition,
  { drift = [] }: Observation,
  remark: string,
): Outcome {
  const where = drift.length > 0 ? ` at ${listSome(drift)}` : '';
  const differs = updateRestricted(progress.safe(`the resource differs from the spec${where}; ${remark}`));
  const paths = drift.slice(0, MEASURED_PATHS).map((path) => progress.safe(path));
  return { ...outcome, conditions: [synced, differs], drift: paths };
}

function nextPoll(result: object, upToDate: boolean, steady: SteadyState | undefined): Outcome {
  return { next: 'poll', pollSeconds: delayAskedBy(result), milestone: upToDate ? 'upToDate' : undefined, steady };
}

async function awaitAppearance({ resource, writer }: Connected): Promise<Outcome> {
  writer.annotate(stampsSetBack(resource, Date.now()));
  await writer.flush();
  const event = normal('PendingExternalResource', 'Waiting for external resource existence to be confirmed');
  return { next: 'backoff', conditions: [CREATING], event };
}

async function noteMissing({ resource, writer, progress }: Connected): Promise<void> {
  await writer.flush();
  if (conditionOf(resource, 'Ready')) progress.ready = UNAVAILABLE;
}

async function reportMissing(context: Connected): Promise<Outcome> {
  await noteMissing(context);
  const missing = 'external resource does not exist; correct its name, or add Create to spec.managementPolicies';
  return { ...failed('observe', new Error(missing)), next: 'poll' };
}

async function awaitOperation(context: Connected, operation: InProgress): Promise<Outcome> {
  const { resource, progress } = context;
  const justCreated = wasCreatedWithin(resource, UNREPORTED_MS, Date.now());
  if (!isDeleting(resource)) await addFinalizer(context);
  // Whoever began the operation, the spec cannot be seen until it ends. Only what was usable may count as Updating.
  if (isUsable(resource)) progress.ready = UPDATING;
  else if (!conditionOf(resource, 'Ready')) progress.ready = justCreated ? CREATING : UNAVAILABLE;
  const pending = reconcilePending(progress.safe(operation.message || WAITING));
  return { next: delayAskedBy(operation) ?? 'backoff', conditions: [pending] };
}

/** Stores all that an observation of an existing resource brings. Resolves to the version of the connection Secret. */
async function takeIn(context: Connected, observed: Observation, ifUsable: NewCondition): Promise<string | undefined> {
  const { resource, kube, writer, policies, session, durable, progress } = context;
  const { externalName, lateInitialized = {} } = observed;
  takePaths(context, observed);
  if (externalName && durable.externalName === undefined) durable.setExternalName(externalName);
  durable.noteExistence();

  const because = observed.unreadyBecause && { message: progress.safe(observed.unreadyBecause) };
  if (observed.ready === false) progress.ready = { ...UNAVAILABLE, ...because };
  progress.stage = 'publish';
  const secretVersion = await publish(kube, resource, observed.connectionDetails);
  if (session.canResume) progress.findings.secretVersion = secretVersion;
  await keepInputSecrets(kube, resource);
  // Only now, so that whoever waits for Ready finds the connection Secret filled.
  progress.ready ??= ifUsable;
  await addFinalizer(context);

  const additions = unsetIn(session.forProvider, lateInitialized);
  if (!policies.allows('LateInitialize') || entries(additions).length === 0) return secretVersion;
  progress.stage = 'lateInitialize';
  await writer.flush({ forProvider: additions });
  session.lateInitialize(additions);
  return secretVersion;
}

function takePaths({ resource, progress }: Connected, observed: Observation): void {
  for (const field of ['acceptedDifferences', 'unverifiedFields', 'unmanagedChildren'] as const) {
    progress.findings[field] = observed[field]?.length ? observed[field].slice(0, LISTED_PATHS) : undefined;
  }
  const known = new Set(resource.status?.unmanagedChildren);
  const added = progress.findings.unmanagedChildren?.filter((child) => !known.has(child)) ?? [];
  if (added.length === 0) return;
  progress.warn(
    'UnmanagedChildren',
    `the resource has ${listSome(added)}, which the spec does not list; add each to the spec, or remove it at the source`,
  );
}

async function addFinalizer({ writer, progress }: Connected): Promise<void> {
  progress.stage = 'addFinalizer';
  writer.setFinalizer(true);
  await writer.flush();
}

function requested(
  { progress }: Connected,
  verb: keyof typeof NOUNS,
  result: WriteResult,
  paths: readonly string[] = [],
): Outcome {
  if (result.warning) progress.warn('ExternalResourceWarning', result.warning);
  const delay = delayAskedBy(result);
  const because = paths.length > 0 ? `: ${listSome(paths)}` : '';
  return {
    next: delay ?? 'backoff',
    conditions: [delay === undefined ? SUCCESS : reconcilePending(WAITING)],
    event: normal(`${verb}ExternalResource`, `Successfully requested ${NOUNS[verb]} of external resource${because}`),
  };
}
