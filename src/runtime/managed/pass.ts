import { SUSPENDED } from '../conditions.js';
import { asIfStored, notGenerated, proposeSecrets, type NewSecret } from '../references/generated.js';
import { resolveInputs, type Resolved } from '../references/resolve.js';
import { annotation, hasFinalizer, isDeleting } from '../resource.js';
import { PAUSED, RECONCILE_REQUESTED } from '../wire.js';
import type { PassContext } from './context.js';
import { INCOMPLETE_CREATE, isCreateIncomplete } from './create-stamps.js';
import { Memory } from './memory.js';
import { failed, normal, type Outcome } from './outcome.js';
import { Session } from './session.js';
import { act, release } from './steps.js';

const PAUSED_MESSAGE = 'Reconciliation is paused either through the `spec.managementPolicies` or the pause annotation';

/** One pass over one object: prepare, observe, take at most one step. Never rejects. */
export function runPass(context: PassContext): Promise<Outcome> {
  return context.progress.conclude(pass(context));
}

async function pass(context: PassContext): Promise<Outcome> {
  const { resource, kind, policies, draft, owners, progress } = context;
  if (policies.paused || annotation(resource, PAUSED) === 'true') {
    return { next: 'change', conditions: [SUSPENDED], event: normal('ReconciliationPaused', PAUSED_MESSAGE) };
  }
  acknowledgeRequest(context);
  if (policies.problem) return { ...failed('policies', new Error(policies.problem)), next: 'change' };
  if (isDeleting(resource) && !(policies.allows('Delete') && hasFinalizer(resource))) return release(context);

  const memory = new Memory(draft, owners);
  try {
    await initialize(context, memory);
    if (isCreateIncomplete(resource) && !kind.deterministicName) {
      return { ...failed('checkCreate', new Error(INCOMPLETE_CREATE)), next: 'change' };
    }
    const newSecrets = await propose(context, memory);
    const session = await connect(context, await resolve(context, memory, newSecrets), memory);
    return await act({ ...context, session, memory, newSecrets }).finally(() =>
      session.disconnect().catch((error: unknown) => progress.warn('CannotDisconnectFromProvider', error)),
    );
  } finally {
    progress.found({ record: memory.mirror() });
  }
}

function acknowledgeRequest({ resource, progress }: PassContext): void {
  const token = annotation(resource, RECONCILE_REQUESTED);
  if (token === undefined || token === resource.status?.lastHandledReconcileAt) return;
  progress.found({ lastHandledReconcileAt: token });
  progress.emit(normal('ReconcileRequestHandled', 'Handling reconcile request'));
}

async function initialize({ resource, kind, draft }: PassContext, memory: Memory): Promise<void> {
  await memory.restore();
  if (memory.externalName !== undefined) return;
  const name = kind.defaultExternalName ? kind.defaultExternalName(resource) : resource.metadata.name;
  if (name !== undefined) memory.setExternalName(name);
  await draft.flush();
}

/** A new password for a resource that exists would lock out everyone who has the old one. */
async function propose({ resource, kind, reader, progress }: PassContext, memory: Memory): Promise<NewSecret[]> {
  if (isDeleting(resource)) return [];
  progress.stage = 'resolve';
  const proposed = await proposeSecrets(resource, kind, reader);
  if (proposed[0] && memory.holdsResource()) throw notGenerated(resource.metadata.namespace, proposed[0]);
  return proposed;
}

async function resolve(context: PassContext, memory: Memory, newSecrets: readonly NewSecret[]): Promise<Resolved> {
  const { resource, kind, reader, progress } = context;
  // What an object refers to may be long gone by the time that it is deleted.
  if (isDeleting(resource)) return { forProvider: resource.spec.forProvider, secrets: [], selections: {} };
  const inputs = await resolveInputs(resource, kind, asIfStored(reader, newSecrets), memory.selections);
  progress.conceal(inputs.secrets.flatMap(({ texts }) => texts));
  memory.setSelections(inputs.selections);
  return inputs;
}

async function connect(context: PassContext, { forProvider, secrets }: Resolved, memory: Memory): Promise<Session> {
  const { resource, kind, policies, owners, limit, progress } = context;
  const { namespace, name, uid } = resource.metadata;
  progress.stage = 'connect';
  const opened = await context.openConfig();
  const readCredentials = async (): Promise<Buffer> => {
    const credentials = await opened.readCredentials();
    progress.conceal([credentials.toString()]);
    return credentials;
  };
  const connection = { ...opened, readCredentials, objectUid: uid, signal: limit.signal };
  const client = await limit.bound(() => kind.connect(connection));
  const inputs = {
    object: { kind: resource.kind, namespace, name },
    spec: { ...resource.spec, forProvider },
    secrets,
    deleting: isDeleting(resource),
    readOnly: !(['Create', 'Update', 'Delete'] as const).some(policies.allows),
    wantsConnectionDetails: resource.spec.writeConnectionSecretToRef !== undefined,
    requestToken: annotation(resource, RECONCILE_REQUESTED),
  };
  return new Session(client, inputs, { memory, limit, otherOwners: owners.othersThan(resource) });
}
