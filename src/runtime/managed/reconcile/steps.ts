/** What a reconcile does once it is connected. Each step ends the reconcile. */
import type { InProgress, Observation, WriteResult } from '../../../external/client.js';
import { listSome } from '../../../json/text.js';
import { ignoreNotFound, isConflict } from '../../../kube/errors.js';
import { AVAILABLE, CREATING, DELETING, isUsable, reconcilePending, SUCCESS, UPDATING } from '../../conditions.js';
import { notGenerated, storeSecrets } from '../../references/generated.js';
import { checkDependencies } from '../../references/order.js';
import { hasFinalizer, isDeleting, namespaceOf } from '../../resource.js';
import { MANAGED_FINALIZER } from '../../wire.js';
import { outcomeStamp, pendingStamp, wasCreatedWithin } from '../record/create-stamps.js';
import { publish } from '../storage/connection-secret.js';
import type { Connected, ReconcileContext } from './context.js';
import { glance } from './glances.js';
import { takeAtProvider, takeIn } from './observed.js';
import { delayAskedBy, normal, type Outcome } from './outcome.js';
import { isQuietCreate } from './quiet.js';
import {
  awaitAppearance,
  awaitOperation,
  awaitPoll,
  holdCreate,
  holdDelete,
  holdUpdate,
  reportMissing,
  WAITING,
} from './waits.js';

const DEFAULT_GRACE_MS = 30_000;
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
  return session.isFrozen ? holdDelete(context) : remove(context);
}

function isInProgress(observed: Observation | InProgress): observed is InProgress {
  return 'inProgress' in observed && observed.inProgress;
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
