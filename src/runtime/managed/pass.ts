import type { InProgress, Observation, WriteResult } from '../../external/client.js';
import { listSome } from '../../json/text.js';
import { entries, unsetIn } from '../../json/value.js';
import type { KubeApi } from '../cluster.js';
import { AVAILABLE, conditionOf, CREATING, DELETING, SUCCESS, SUSPENDED, UNAVAILABLE } from '../conditions.js';
import type { Verdict } from '../conditions.js';
import type { OpenedConfig, ManagedKind } from '../kind.js';
import { resolveInputs, type Resolved } from '../references/resolve.js';
import type { Reader } from '../references/shapes.js';
import { annotation, hasFinalizer, isDeleting, type ManagedResource, type ManagedStatus } from '../resource.js';
import { PAUSED, RECONCILE_REQUESTED } from '../wire.js';
import { publish } from './connection-secret.js';
import {
  INCOMPLETE_CREATE,
  isCreateIncomplete,
  outcomeStamp,
  pendingStamp,
  wasCreatedWithin,
} from './create-stamps.js';
import type { TimeLimit } from './time-limit.js';
import type { Draft } from './draft.js';
import { Memory } from './memory.js';
import { nextStep } from './next-step.js';
import { failed, normal, safeMessage, syncedMeanwhile, type Outcome, type PassEvent, type Stage } from './outcome.js';
import type { OwnerIndex } from './owners.js';
import type { Policies } from './policies.js';
import { Session } from './session.js';

export interface PassContext {
  readonly kind: ManagedKind;
  readonly kube: KubeApi;
  readonly draft: Draft;
  readonly policies: Policies;
  readonly owners: OwnerIndex;
  readonly reader: Reader;
  readonly limit: TimeLimit;
  /** Finds the object's config, and records that it is used. */
  readonly openConfig: () => Promise<OpenedConfig>;
  readonly emit: (event: PassEvent) => void;
}

const DEFAULT_GRACE_MS = 30_000;
const PAUSED_MESSAGE = 'Reconciliation is paused either through the `spec.managementPolicies` or the pause annotation';

/**
 * One pass over one object: prepare, observe, take at most one step. It names each stage as it enters it, so whatever
 * is thrown is reported in that stage's words, and no stage needs error handling of its own.
 */
export class Pass {
  readonly #context: PassContext;
  readonly #resource: ManagedResource;
  #stage: Stage = 'initialize';
  #memory: Memory | undefined;
  #secrets: readonly string[] = [];
  #findings: ManagedStatus = {};
  #ready: Verdict | undefined;

  constructor(context: PassContext) {
    this.#context = context;
    this.#resource = context.draft.stored;
  }

  /** Never rejects. */
  async run(): Promise<Outcome> {
    const outcome = await this.#run().catch((error: unknown) => failed(this.#stage, error, this.#secrets));
    const ready = outcome.conditions?.some(({ type }) => type === 'Ready') ? undefined : this.#ready;
    return ready && outcome.conditions ? { ...outcome, conditions: [ready, ...outcome.conditions] } : outcome;
  }

  /** What the pass learned for status, whether or not it then failed. */
  findings(): ManagedStatus {
    return { ...this.#findings, ...(this.#memory && { record: this.#memory.mirror() }) };
  }

  async #run(): Promise<Outcome> {
    const { kind, policies, draft, owners } = this.#context;
    const resource = this.#resource;
    if (policies.paused || annotation(resource, PAUSED) === 'true') {
      return { next: 'change', conditions: [SUSPENDED], event: normal('ReconciliationPaused', PAUSED_MESSAGE) };
    }
    this.#acknowledgeRequest();
    if (policies.problem) return { ...failed('policies', new Error(policies.problem)), next: 'change' };
    if (isDeleting(resource) && !(policies.allows('Delete') && hasFinalizer(resource))) return this.#release();

    const memory = (this.#memory = new Memory(draft, owners));
    await memory.restore();
    const name = memory.externalName ?? (kind.defaultExternalName ?? (({ metadata }) => metadata.name))(resource);
    if (name !== undefined) memory.setExternalName(name);
    await draft.flush();
    if (isCreateIncomplete(resource) && !kind.deterministicName) {
      return { ...failed('checkCreate', new Error(INCOMPLETE_CREATE)), next: 'change' };
    }

    const inputs = await this.#resolve(memory);
    const session = await this.#connect(inputs, memory);
    try {
      return await this.#act(session, inputs, memory);
    } finally {
      await session.disconnect().catch((error: unknown) => this.#warn('CannotDisconnectFromProvider', error));
    }
  }

  #acknowledgeRequest(): void {
    const token = annotation(this.#resource, RECONCILE_REQUESTED);
    if (token === undefined || token === this.#resource.status?.lastHandledReconcileAt) return;
    this.#findings = { lastHandledReconcileAt: token };
    this.#context.emit(normal('ReconcileRequestHandled', 'Handling reconcile request'));
  }

  async #resolve(memory: Memory): Promise<Resolved> {
    const resource = this.#resource;
    // What an object refers to may be long gone by the time that it is deleted.
    if (isDeleting(resource)) return { forProvider: resource.spec.forProvider, secrets: [], selections: {} };
    this.#stage = 'resolve';
    const inputs = await resolveInputs(resource, this.#context.kind, this.#context.reader, memory.selections);
    this.#secrets = inputs.secrets.flatMap(({ texts }) => texts);
    memory.setSelections(inputs.selections);
    return inputs;
  }

  async #connect({ forProvider, secrets }: Resolved, memory: Memory): Promise<Session> {
    const { kind, policies, owners, limit, openConfig } = this.#context;
    const resource = this.#resource;
    this.#stage = 'connect';
    const connection = { ...(await openConfig()), objectUid: resource.metadata.uid, signal: limit.signal };
    const client = await limit.bound(() => kind.connect(connection));
    const inputs = {
      object: { kind: resource.kind, namespace: resource.metadata.namespace, name: resource.metadata.name },
      spec: { ...resource.spec, forProvider },
      secrets,
      deleting: isDeleting(resource),
      readOnly: !(['Create', 'Update', 'Delete'] as const).some(policies.allows),
      wantsConnectionDetails: resource.spec.writeConnectionSecretToRef !== undefined,
      requestToken: annotation(resource, RECONCILE_REQUESTED),
      otherOwners: owners.othersThan(resource),
    };
    return new Session(client, inputs, memory, limit);
  }

  async #act(session: Session, inputs: Resolved, memory: Memory): Promise<Outcome> {
    const { kind, policies } = this.#context;
    const resource = this.#resource;
    this.#stage = 'observe';
    const observed = await session.observe();
    const step = nextStep({
      observed,
      policies,
      deleting: isDeleting(resource),
      otherFinalizers: (resource.metadata.finalizers?.length ?? 0) > 1,
      justCreated: wasCreatedWithin(resource, kind.gracePeriodMs ?? DEFAULT_GRACE_MS, Date.now()),
    });
    if (observed?.atProvider) this.#findings = { ...this.#findings, atProvider: observed.atProvider };

    switch (step) {
      case 'awaitOperation':
        return this.#awaitOperation(observed as InProgress);
      case 'awaitAppearance': {
        const event = normal('PendingExternalResource', 'Waiting for external resource existence to be confirmed');
        return { next: 'backoff', event };
      }
      case 'awaitFinalizers':
        return { next: 'backoff' };
      case 'reportMissing':
        this.#ready = conditionOf(resource, 'Ready') && UNAVAILABLE;
        return { ...failed('observe', new Error('external resource does not exist')), next: 'poll' };
      case 'release':
        return this.#release();
      case 'delete':
        this.#stage = 'delete';
        return this.#requested('Deleted', 'deletion', await session.write('delete'), DELETING);
      case 'create':
        return this.#create(session, memory);
      case 'update':
        await this.#takeIn(observed as Observation, inputs, memory);
        return this.#update(session, observed as Observation);
      case 'rest': {
        const { upToDate, requeueAfterSeconds } = observed as Observation;
        await this.#takeIn(observed as Observation, inputs, memory);
        return {
          next: requeueAfterSeconds ?? 'poll',
          conditions: [SUCCESS],
          milestone: upToDate ? 'upToDate' : undefined,
        };
      }
    }
  }

  async #awaitOperation({ requeueAfterSeconds }: InProgress): Promise<Outcome> {
    const resource = this.#resource;
    if (isDeleting(resource)) this.#ready = DELETING;
    else await this.#addFinalizer();
    if (!conditionOf(resource, 'Ready')) this.#ready ??= UNAVAILABLE;
    return { next: requeueAfterSeconds ?? 'backoff', conditions: [syncedMeanwhile(resource)] };
  }

  /** Stores all that an observation of an existing resource brings. */
  async #takeIn(observed: Observation, inputs: Resolved, memory: Memory): Promise<void> {
    const { kube, draft, policies } = this.#context;
    const { acceptedDifferences = [], externalName, lateInitialized = {} } = observed;
    this.#findings = {
      ...this.#findings,
      acceptedDifferences: acceptedDifferences.length ? acceptedDifferences : undefined,
    };
    if (externalName && memory.externalName === undefined) memory.setExternalName(externalName);

    this.#stage = 'publish';
    await publish(kube, this.#resource, observed.connectionDetails);
    // Only now, so that whoever waits for Ready finds the connection Secret filled.
    this.#ready = observed.ready === false ? UNAVAILABLE : AVAILABLE;
    await this.#addFinalizer();

    const additions = unsetIn(inputs.forProvider, lateInitialized);
    if (!policies.allows('LateInitialize') || entries(additions).length === 0) return;
    this.#stage = 'lateInitialize';
    await draft.lateInitialize(additions);
  }

  async #create(session: Session, memory: Memory): Promise<Outcome> {
    const { kube, draft, limit } = this.#context;
    this.#stage = 'publish';
    await publish(kube, this.#resource);

    // This write is also the check that the object is current, so a stale cache cannot cause a second create.
    this.#stage = 'stampPending';
    draft.setFinalizer(true);
    draft.annotate(pendingStamp(draft.stored, Date.now()));
    await draft.flush();

    this.#stage = 'create';
    const result = await session.write('create').catch(async (error: unknown) => {
      // A create that was cut short has not failed: nobody knows how it ended, and the pending stamp says just that.
      if (limit.signal.aborted) throw error;
      draft.annotate(outcomeStamp(draft.stored, false, Date.now()));
      await draft.flush().catch((cause: unknown) => this.#warn('CannotUpdateManagedResource', cause));
      throw error;
    });

    this.#stage = 'stampSucceeded';
    if (result.externalName) memory.setExternalName(result.externalName);
    draft.annotate(outcomeStamp(draft.stored, true, Date.now()));
    await draft.flush();

    this.#stage = 'publishCreated';
    if (result.connectionDetails) await publish(kube, this.#resource, result.connectionDetails);
    return this.#requested('Created', 'creation', result, CREATING);
  }

  async #update(session: Session, { drift = [] }: Observation): Promise<Outcome> {
    this.#stage = 'update';
    const result = await session.write('update');
    this.#stage = 'publish';
    if (result.connectionDetails) await publish(this.#context.kube, this.#resource, result.connectionDetails);
    const outcome = this.#requested('Updated', 'update', result, undefined, drift);
    return { ...outcome, next: result.requeueAfterSeconds ?? 'poll', milestone: 'updated' };
  }

  #requested(verb: string, noun: string, result: WriteResult, ready?: Verdict, paths: readonly string[] = []): Outcome {
    const { requeueAfterSeconds } = result;
    const because = paths.length > 0 ? `: ${listSome(paths)}` : '';
    this.#ready = ready ?? this.#ready;
    return {
      next: requeueAfterSeconds ?? 'backoff',
      conditions: [requeueAfterSeconds === undefined ? SUCCESS : syncedMeanwhile(this.#resource)],
      event: normal(`${verb}ExternalResource`, `Successfully requested ${noun} of external resource${because}`),
    };
  }

  async #addFinalizer(): Promise<void> {
    this.#stage = 'addFinalizer';
    this.#context.draft.setFinalizer(true);
    await this.#context.draft.flush();
  }

  async #release(): Promise<Outcome> {
    if (!hasFinalizer(this.#resource)) return { next: 'change' };
    this.#stage = 'removeFinalizer';
    this.#context.draft.setFinalizer(false);
    await this.#context.draft.flush();
    return { next: 'change', milestone: 'released' };
  }

  #warn(reason: string, error: unknown): void {
    this.#context.emit({ type: 'Warning', reason, message: safeMessage(error, this.#secrets) });
  }
}
