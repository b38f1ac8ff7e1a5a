import { excess, fit } from '../../../json/size.js';
import type { JsonObject } from '../../../json/value.js';
import { isUsable, SUSPENDED, UNAVAILABLE, UNOBSERVED } from '../../conditions.js';
import { givesName } from '../../inputs.js';
import { SPEC } from '../../limits.js';
import { asIfStored, notGenerated, proposeSecrets, type NewSecret } from '../../references/generated.js';
import {
  isAwaitingReadiness,
  isAwaitingTarget,
  resolveInputs,
  type BuiltIn,
  type Resolved,
} from '../../references/resolve.js';
import { checkDependencies } from '../../references/order.js';
import { annotation, hasFinalizer, isDeleting, namespaceOf, type ManagedResource } from '../../resource.js';
import { EXTERNAL_NAME, PAUSED, RECONCILE_REQUESTED } from '../../wire.js';
import { withSession } from './connect.js';
import type { ReconcileContext } from './context.js';
import { isHandedBack } from '../ownership/predecessor.js';
import { INCOMPLETE_CREATE, isCreateIncomplete } from '../record/create-stamps.js';
import { DurableState } from '../storage/durable-state.js';
import { failed, normal, type Outcome } from './outcome.js';
import { quietWait } from './quiet.js';
import { act, release } from './steps.js';

interface Inputs extends Resolved {
  readonly newSecrets: readonly NewSecret[];
}

const PAUSED_MESSAGE = 'Reconciliation is paused either through the `spec.managementPolicies` or the pause annotation';

/** Reconciles one object: prepare, observe, take at most one step. Never rejects. */
export function reconcile(context: ReconcileContext): Promise<Outcome> {
  return context.progress.conclude(attempt(context));
}

async function attempt(context: ReconcileContext): Promise<Outcome> {
  const { resource, kind, policies, writer, owners, cluster, progress } = context;
  if (policies.paused || annotation(resource, PAUSED) === 'true') {
    return { next: 'change', conditions: [SUSPENDED], event: normal('ReconciliationPaused', PAUSED_MESSAGE) };
  }
  acknowledgeRequest(context);
  if (policies.problem) return { ...failed('policies', new Error(policies.problem)), next: 'change' };
  const mayDelete = policies.allows('Delete') && hasFinalizer(resource) && !isHandedBack(resource);
  if (isDeleting(resource) && !mayDelete) return release(context);
  const tooBig = excess(resource.spec as unknown as JsonObject, SPEC);
  if (tooBig && !isDeleting(resource)) {
    const problem = `spec is ${tooBig}, so nothing is done for this object; take something out of it`;
    return { ...failed('initialize', new Error(problem)), next: 'change' };
  }

  const durable = new DurableState(writer, owners, cluster);
  try {
    await initialize(context, durable);
    if (isCreateIncomplete(resource) && !kind.deterministicName) {
      // It is retried, since a replica on its way out can still record how that create ended.
      return failed('checkCreate', new Error(INCOMPLETE_CREATE));
    }
    // What an object refers to may be long gone by the time that it is deleted.
    const inputs = isDeleting(resource) ? unresolved(resource) : await resolve(context, durable);
    if ('next' in inputs) return inputs;
    return await withSession(context, inputs, durable, (session) =>
      act({ ...context, session, durable, newSecrets: inputs.newSecrets }),
    );
  } finally {
    progress.findings.record = durable.mirror();
  }
}

function acknowledgeRequest({ resource, progress }: ReconcileContext): void {
  const token = annotation(resource, RECONCILE_REQUESTED);
  if (token === undefined || token === resource.status?.lastHandledReconcileAt) return;
  progress.findings.lastHandledReconcileAt = token;
  progress.emit(normal('ReconcileRequestHandled', 'Handling reconcile request'));
}

async function initialize({ resource, kind }: ReconcileContext, durable: DurableState): Promise<void> {
  await durable.restore();
  if (durable.externalName !== undefined || resource.spec.valuesFrom?.some(givesName)) return;
  const name = kind.defaultExternalName ? kind.defaultExternalName(resource) : resource.metadata.name;
  // The default is the same on every reconcile, so it can wait for the next write.
  if (name !== undefined) durable.setExternalName(name);
}

function unresolved(resource: ManagedResource): Inputs {
  return { forProvider: fit(resource.spec.forProvider, SPEC), secrets: [], selections: {}, newSecrets: [] };
}

/** Gives the outcome of the reconcile where the inputs cannot be had. */
async function resolve(context: ReconcileContext, durable: DurableState): Promise<Inputs | Outcome> {
  const { resource, kind, reader, progress } = context;
  try {
    if (!durable.holdsResource()) checkDependencies(resource, kind, reader);
    const newSecrets = await proposeSecrets(resource, kind, reader);
    // A new password for a resource that exists would lock out everyone who has the old one.
    if (newSecrets[0] && durable.holdsResource()) throw notGenerated(namespaceOf(resource), newSecrets[0]);
    const takeIn = ({ secrets, externalName }: Resolved): void => {
      progress.conceal(secrets.flatMap(({ texts }) => texts));
      if (externalName !== undefined) takeName(durable, externalName);
    };
    const builtIn: BuiltIn = (name, soFar) => {
      takeIn(soFar);
      return withSession(context, soFar, durable, (session) => session.builtIn(name));
    };
    const resolved = await resolveInputs(resource, kind, asIfStored(reader, newSecrets), durable.selections, builtIn);
    takeIn(resolved);
    durable.setSelections(resolved.selections);
    return { ...resolved, newSecrets };
  } catch (error) {
    const quietSeconds = isAwaitingReadiness(error) ? quietWait(context, Date.now()) : undefined;
    if (quietSeconds !== undefined) return { next: quietSeconds };
    await checkReadiness(context, durable);
    const outcome = failed('resolve', error);
    return isAwaitingTarget(error) ? { ...outcome, next: 'poll' } : outcome;
  }
}

/** An external name is never rewritten, so one that disagrees with its source must not pass in silence. */
function takeName(durable: DurableState, name: string): void {
  const { externalName } = durable;
  if (externalName === undefined) durable.setExternalName(name);
  else if (![externalName, externalName.split('/').at(-1)].some((own) => own?.toLowerCase() === name.toLowerCase())) {
    throw new Error(
      `spec.valuesFrom gives the name ${JSON.stringify(name)}, but the external name is ${JSON.stringify(externalName)}; ` +
        `correct that entry or, if there is no resource yet, remove the annotation ${EXTERNAL_NAME}`,
    );
  }
}

/** An object that cannot be observed must not go on saying that it is Ready, when its resource may have gone. */
async function checkReadiness(context: ReconcileContext, durable: DurableState): Promise<void> {
  const { resource, progress } = context;
  // Only a whole observation can make it Ready again, since that promises a filled connection Secret too.
  if (!isUsable(resource)) return;
  try {
    const usable = await withSession(context, unresolved(resource), durable, (session) => session.probe());
    // A probe does not look at the spec, so Ready keeps the generation that was last seen.
    if (!usable) progress.ready = usable === undefined ? UNOBSERVED : UNAVAILABLE;
  } catch (error) {
    // As after any read that fails, Ready stays as it was.
    progress.warn('CannotObserveExternalResource', error);
  }
}
