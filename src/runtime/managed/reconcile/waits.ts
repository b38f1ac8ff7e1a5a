/** The steps that send nothing to the external system. Each says what the object is waiting for. */
import type { InProgress, Observation } from '../../../external/client.js';
import { listSome } from '../../../json/text.js';
import {
  AVAILABLE,
  conditionOf,
  CREATING,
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
import { MEASURED_PATHS } from '../../limits.js';
import { isDeleting, namespaceOf } from '../../resource.js';
import { stampsSetBack, wasCreatedWithin } from '../record/create-stamps.js';
import type { Connected } from './context.js';
import { inputsOf, nextPoll } from './glances.js';
import { addFinalizer, takeIn } from './observed.js';
import { delayAskedBy, failed, normal, type Outcome } from './outcome.js';

export const WAITING = 'waiting for the external system to finish an operation';
/** A create that was left out of status is followed up well within this time. */
const UNREPORTED_MS = 10 * 60_000;

export async function awaitPoll(context: Connected, observed: Observation): Promise<Outcome> {
  const { session } = context;
  const { upToDate, ready = true } = observed;
  const secretVersion = await takeIn(context, observed, AVAILABLE);
  const steady = ready && session.canGlance ? { inputs: inputsOf(session), secretVersion, upToDate } : undefined;
  const outcome = nextPoll(observed, upToDate, steady);
  if (upToDate) return { ...outcome, conditions: [observed.handedOver ? handedOver(observed.handedOver) : SUCCESS] };
  return withDrift(context, outcome, SUCCESS, observed, 'add Update to spec.managementPolicies, or correct the spec');
}

export async function holdCreate(context: Connected): Promise<Outcome> {
  await noteMissing(context);
  return { next: 'poll', conditions: [frozen(context, 'creation')] };
}

/** As with an update that is refused, the resource stays usable, and nobody takes the object for done. */
export async function holdUpdate(context: Connected, observed: Observation): Promise<Outcome> {
  await takeIn(context, observed, UPDATING);
  return withDrift(context, { next: 'poll' }, frozen(context, 'update'), observed, 'its provider config is frozen');
}

export function holdDelete(context: Connected): Outcome {
  return { next: 'poll', conditions: [frozen(context, 'deletion')] };
}

function frozen({ resource }: Connected, write: 'creation' | 'update' | 'deletion'): NewCondition {
  const config = configId(resource.spec.providerConfigRef, namespaceOf(resource));
  return reconcileFrozen(
    `the ${write} is waiting, since ${config} is frozen; to let it go ahead, remove spec.freeze there`,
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

export async function awaitAppearance({ resource, writer }: Connected): Promise<Outcome> {
  writer.annotate(stampsSetBack(resource, Date.now()));
  await writer.flush();
  const event = normal('PendingExternalResource', 'Waiting for external resource existence to be confirmed');
  return { next: 'backoff', conditions: [CREATING], event };
}

async function noteMissing({ resource, writer, progress }: Connected): Promise<void> {
  await writer.flush();
  if (conditionOf(resource, 'Ready')) progress.ready = UNAVAILABLE;
}

export async function reportMissing(context: Connected): Promise<Outcome> {
  await noteMissing(context);
  const missing = 'external resource does not exist; correct its name, or add Create to spec.managementPolicies';
  return { ...failed('observe', new Error(missing)), next: 'poll' };
}

export async function awaitOperation(context: Connected, operation: InProgress): Promise<Outcome> {
  const { resource, progress } = context;
  const justCreated = wasCreatedWithin(resource, UNREPORTED_MS, Date.now());
  if (!isDeleting(resource)) await addFinalizer(context);
  // Whoever began the operation, the spec cannot be seen until it ends. Only what was usable may count as Updating.
  if (isUsable(resource)) progress.ready = UPDATING;
  else if (!conditionOf(resource, 'Ready')) progress.ready = justCreated ? CREATING : UNAVAILABLE;
  const pending = reconcilePending(progress.safe(operation.message || WAITING));
  return { next: delayAskedBy(operation) ?? 'backoff', conditions: [pending] };
}
