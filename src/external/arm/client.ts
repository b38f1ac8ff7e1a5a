import type { ArmClient } from '../../arm/client.js';
import { alwaysExists, schemaOf } from '../../catalog/facts.js';
import { carriedOver, createBody, updateBody } from '../../drift/bodies.js';
import { secretsIn } from '../../drift/described.js';
import { assess, type Assessment } from '../../drift/drift.js';
import { removeAll } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import type { ExternalClient, InProgress, Observation, WriteResult } from '../client.js';
import { toAtProvider } from './at-provider.js';
import { checkChildrenFree, isHandedOver } from './children.js';
import { readConnectionDetails } from './connection-details.js';
import { Deletion } from './deletion.js';
import { chooseDetails } from './details.js';
import { checkBackoff, standingFailure, type Attempt } from './failures.js';
import { withCarriedPaths, withSoftDelete } from './hints.js';
import { Journal } from './journal.js';
import { checkMutable, checkSecretsSupplied } from './objections.js';
import { checkIdentity, mayAdopt, notOurs } from './ownership.js';
import { reasonsToWrite, settle, settleAbsent } from './settle.js';
import type { ArmCall, ArmSpec } from './spec.js';
import { isBusy, isUsable } from './standing.js';
import type { ArmState } from './state.js';
import { givenToAzure, wantedBy, type Wanted } from './wanted.js';
import { Writer } from './writer.js';
import { intendCreate, intendUpdate, mayNotShowYet } from './writes.js';

export interface ArmClientOptions {
  /** Where a resource goes when its placement names no subscription. */
  readonly subscriptionId: string;
  /** How long a deletion waits for a create that Azure never answered. The default is 15 minutes. */
  readonly unansweredCreateMs?: number;
}

/** One call, with what it wants worked out and its identity checked. */
interface Task {
  readonly call: ArmCall;
  readonly wanted: Wanted;
  readonly journal: Journal;
  readonly attempt: Attempt;
}

/** The one `ExternalClient` for every ARM type. It needs no Kubernetes. Keep it for as long as its identity lasts. */
export class ArmExternalClient implements ExternalClient<ArmSpec> {
  readonly #arm: ArmClient;
  readonly #subscriptionId: string;
  readonly #writer: Writer;
  readonly #deletion: Deletion;

  constructor(arm: ArmClient, { subscriptionId, unansweredCreateMs = 15 * 60_000 }: ArmClientOptions) {
    this.#arm = arm;
    this.#subscriptionId = subscriptionId;
    this.#writer = new Writer(arm);
    this.#deletion = new Deletion(arm, this.#writer, subscriptionId, unansweredCreateMs);
  }

  async observe(call: ArmCall): Promise<Observation | InProgress | undefined> {
    if (call.deleting) return this.#deletion.observe(call);
    const task = this.#begin(call);
    const { wanted, journal } = task;

    const running = await this.#writer.follow(journal, task.attempt, call.signal);
    if (running) return journal.state.applied ? running : { ...running, atProvider: { id: journal.id } };
    const live = await this.#arm.get(wanted, call.signal);
    if (!live) return this.#absent(task);

    if (!journal.owned && !call.readOnly && !mayAdopt(call, journal.state, wanted.id, live.body)) {
      throw notOurs(wanted.id);
    }
    if (!isBusy(wanted.type, live.body)) return this.#atRest(task, live.body);
    if (!journal.owned) await journal.save({ ...journal.state, watched: call.readOnly || undefined }, !call.readOnly);
    return { ...this.#writer.wait(journal), atProvider: atProvider(task, live.body) };
  }

  async create(call: ArmCall): Promise<WriteResult> {
    const { wanted, journal, attempt } = this.#begin(call);
    checkBackoff(journal.state.failure, attempt);
    const body = withoutOmitted(call, createBody(wanted));
    // Where the service honours it, this closes the gap in which someone else could have taken the name.
    const headers = alwaysExists(wanted) ? undefined : { 'if-none-match': '*' };
    const intent = intendCreate(journal.state, wanted, body, attempt.now);
    const result = await this.#writer.send(journal, intent, attempt, () =>
      this.#arm.put(wanted, { body, headers, signal: call.signal }).catch((error: unknown) => {
        throw withSoftDelete(error, wanted.type);
      }),
    );
    return { ...result, externalName: call.externalName ?? wanted.name };
  }

  async update(call: ArmCall): Promise<WriteResult | void> {
    const task = this.#begin(call);
    const { wanted, journal, attempt } = task;
    if (!journal.owned) throw new Error('refusing to update a resource that this object neither created nor adopted');
    checkBackoff(journal.state.failure, attempt);

    // Read afresh: the body is built on this, and most types have no ETag to catch a change made since.
    const live = await this.#arm.get(wanted, call.signal);
    if (!live || isBusy(wanted.type, live.body)) return { requeueAfterSeconds: 1 };
    const { drift } = differences(task, journal.state, live.body);
    checkMutable(wanted, drift, attempt.texts);
    checkChildrenFree(wanted, drift, call.otherOwners);
    const input = { ...wanted, observed: live.body };
    const body = withoutOmitted(call, updateBody(input, drift, call.spec.arm?.updateMode ?? 'Merge'));
    checkSecretsSupplied(input, body);

    const echoed = secretsIn(schemaOf(wanted), body).filter((text) => !attempt.texts.includes(text));
    const update = { drift, echoesSecrets: echoed.length > 0 || undefined };
    const intent = intendUpdate(journal.state, wanted, update, attempt.now);
    const headers = live.etag === undefined ? undefined : { 'if-match': live.etag };
    return this.#writer.send(journal, intent, { ...attempt, texts: [...attempt.texts, ...echoed] }, () =>
      this.#arm.put(wanted, { body, headers, signal: call.signal }).catch((error: unknown) => {
        throw withCarriedPaths(error, carriedOver(body, wanted.desired));
      }),
    );
  }

  delete(call: ArmCall): Promise<WriteResult> {
    return this.#deletion.delete(call);
  }

  #begin(call: ArmCall): Task {
    const wanted = wantedBy(call, this.#subscriptionId);
    checkIdentity(call, wanted.id);
    const inline = [wanted.desired, wanted.initial ?? {}].flatMap((body) => secretsIn(schemaOf(wanted), body));
    const texts = [...secretTexts(call), ...inline];
    const attempt = { attempt: wanted.attempt, secrets: call.secrets ?? [], texts, now: Date.now() };
    return { call, wanted, journal: new Journal(call, wanted.id), attempt };
  }

  async #absent({ journal, attempt }: Task): Promise<InProgress | undefined> {
    if (mayNotShowYet(journal.state.write, 'create', Date.now())) return this.#writer.wait(journal);
    this.#writer.release(journal);
    const { state, keepsClaim } = settleAbsent(journal.state, attempt);
    await journal.save(state, journal.owned && keepsClaim);
    return undefined;
  }

  async #atRest(task: Task, observed: JsonObject): Promise<Observation | InProgress> {
    const { call, wanted, journal } = task;
    const managed = journal.owned || !call.readOnly;
    const reading = { ...task.attempt, wanted, observed, prompt: this.#writer.release(journal) };
    const state: ArmState = managed ? settle(journal.state, reading) : { watched: true };
    const { drift, explained } = differences(task, state, observed);
    const reasons = managed ? reasonsToWrite(state, reading, drift) : drift.map(({ path }) => formatPath(path));
    await journal.save({ ...state, failure: standingFailure(state.failure, reasons) }, managed);

    return this.#withConnectionDetails(task, observed, {
      upToDate: reasons.length === 0,
      drift: reasons,
      acceptedDifferences: explained.map(({ path }) => formatPath(path)),
      ready: isUsable(wanted.type, observed) && !journal.state.failedCreate,
      atProvider: atProvider(task, observed),
      externalName: call.externalName ?? wanted.name,
    });
  }

  async #withConnectionDetails(
    { call, wanted, journal }: Task,
    live: JsonObject,
    observation: Observation,
  ): Promise<Observation | InProgress> {
    if (!call.wantsConnectionDetails || !observation.ready) return observation;
    const details = chooseDetails(wanted.type, live, call.spec.arm?.connectionDetails);
    if (details.length === 0) return observation;

    // An update that is due may be the very thing that makes the details readable, so it never waits for them.
    const updateDue = !observation.upToDate && !call.readOnly;
    const given = journal.owned && observation.upToDate ? givenToAzure(wanted, journal.state) : undefined;
    const sources = { target: wanted, live, given };
    const connectionDetails = await readConnectionDetails(this.#arm, details, sources, call.signal).catch(
      (error: unknown) => {
        if (updateDue) return undefined;
        throw error;
      },
    );
    if (connectionDetails || updateDue) return { ...observation, connectionDetails };
    return { inProgress: true, requeueAfterSeconds: 2, atProvider: observation.atProvider };
  }
}

function differences({ call, wanted }: Task, { baseline }: ArmState, observed: JsonObject): Assessment {
  const { drift, explained } = assess({ ...wanted, observed, baseline });
  return { drift: drift.filter((difference) => !isHandedOver(wanted, difference, call.otherOwners)), explained };
}

function atProvider({ call, wanted, journal }: Task, live: JsonObject): JsonObject {
  // A secret that has left the spec stays in Azure until the next write.
  const paths = [...(wanted.secretPaths ?? []), ...Object.keys(journal.state.applied?.secrets ?? {})];
  return toAtProvider(journal.id, live, paths, { schema: schemaOf(wanted), texts: secretTexts(call) });
}

function secretTexts({ secrets = [] }: ArmCall): string[] {
  return secrets.flatMap(({ texts }) => texts);
}

function withoutOmitted({ spec }: ArmCall, body: JsonObject): JsonObject {
  return removeAll(body, (spec.arm?.omit ?? []).map(parsePath));
}
