import type { ArmClient } from '../../arm/client.js';
import { schemaOf } from '../../catalog/facts.js';
import { carriedOver, updateBody } from '../../drift/bodies.js';
import { secretsIn } from '../../drift/described.js';
import { formatPath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import type { ExternalClient, InProgress, Observation, WriteResult } from '../client.js';
import { checkChildrenFree } from './children.js';
import { readConnectionDetails } from './connection-details.js';
import { Contents } from './contents.js';
import { Creation } from './creation.js';
import { Deletion } from './deletion.js';
import { chooseDetails } from './details.js';
import { checkBackoff, standingFailure } from './failures.js';
import { withCarriedPaths } from './hints.js';
import { markOn } from './mark.js';
import { checkMutable, checkSecretsSupplied } from './objections.js';
import { mayAdopt, notOurs, notOwned } from './ownership.js';
import { probe } from './probe.js';
import { reasonsToWrite, settle, settleAbsent } from './settle.js';
import { Sightings } from './sightings.js';
import { viaDeployment, type ArmCall, type ArmSpec } from './spec.js';
import { isBusy, isUsable } from './standing.js';
import type { ArmState } from './state.js';
import { atProvider, beginTask, differences, withoutOmitted, type Task } from './task.js';
import { Title } from './title.js';
import { givenToAzure, type Home } from './wanted.js';
import { AT_ONCE_SECONDS, Writer } from './writer.js';
import { intendUpdate, mayNotShowYet } from './writes.js';

export interface ArmClientOptions extends Home {
  /** How long a deletion waits for a create that Azure never answered. The default is 15 minutes. */
  readonly unansweredCreateMs?: number;
}

/** The one `ExternalClient` for every ARM type. It needs no Kubernetes. Keep it for as long as its identity lasts. */
export class ArmExternalClient implements ExternalClient<ArmSpec> {
  readonly #arm: ArmClient;
  readonly #home: Home;
  readonly #sightings: Sightings;
  readonly #writer: Writer;
  readonly #title: Title;
  readonly #creation: Creation;
  readonly #deletion: Deletion;

  /** Clients of several identities may share `sightings`: each checks them with its own rights. */
  constructor(arm: ArmClient, options: ArmClientOptions, sightings: Sightings = new Sightings()) {
    const { subscriptionId, ownerId, unansweredCreateMs = 15 * 60_000 } = options;
    const [writer, title, contents] = [new Writer(arm), new Title(arm, ownerId), new Contents(arm, sightings)];
    this.#arm = arm;
    this.#home = { subscriptionId, ownerId };
    this.#sightings = sightings;
    this.#writer = writer;
    this.#title = title;
    this.#creation = new Creation(arm, writer, title);
    this.#deletion = new Deletion({ arm, writer, title, contents, subscriptionId, unansweredCreateMs });
  }

  async observe(call: ArmCall): Promise<Observation | InProgress | undefined> {
    if (call.deleting) return this.#deletion.observe(call);
    const task = beginTask(call, this.#home);
    const { wanted, journal } = task;
    const { deployment } = journal.state;

    const running = await this.#writer.follow(journal, task.attempt, call.signal);
    if (running && !journal.state.applied) return { ...running, atProvider: atProvider(task) };
    // Status is replaced whole, so showing that a Deployment runs takes a read of the resource.
    if (running && !viaDeployment(call)) return running;
    // Until its turn comes, a new object could do nothing with what a read would tell it.
    const isNew = !call.readOnly && !journal.state.applied && !journal.state.write;
    const turn = isNew ? this.#writer.awaitTurn(journal) : undefined;
    if (turn) return { ...turn, atProvider: atProvider(task) };
    const live = await this.#arm.get(wanted, call.signal);
    if (running) return { ...running, atProvider: atProvider(task, live?.body) };
    if (!live) return this.#absent(task, deployment);

    this.#sightings.note(wanted);
    if (!call.readOnly) await this.#checkManageable(task, live.body);
    if (!isBusy(wanted.type, live.body)) return this.#atRest(task, live.body);
    if (!journal.owned) await journal.save({ ...journal.state, watched: call.readOnly || undefined }, !call.readOnly);
    return { ...this.#writer.wait(journal), atProvider: atProvider(task, live.body) };
  }

  async create(call: ArmCall): Promise<WriteResult> {
    const task = beginTask(call, this.#home);
    // Noted now, since the object may be orphaned before any read has shown its resource.
    this.#sightings.note(task.wanted);
    return { ...(await this.#creation.create(task)), externalName: call.externalName ?? task.wanted.name };
  }

  async update(call: ArmCall): Promise<WriteResult | void> {
    const task = beginTask(call, this.#home);
    const { wanted, journal, attempt } = task;
    if (!journal.owned) throw notOwned('update');
    checkBackoff(journal.state.failure, attempt);

    // Read afresh: the body is built on this, and most types have no ETag to catch a change made since.
    const live = await this.#arm.get(wanted, call.signal);
    if (!live || isBusy(wanted.type, live.body)) return { requeueAfterSeconds: 1 };
    await this.#title.checkWritable(call, wanted, live.body);
    const { drift } = differences(task, journal.state, live.body);
    checkMutable(wanted, drift, attempt.texts);
    checkChildrenFree(wanted, drift, call.otherOwners);
    const input = { ...wanted, observed: live.body };
    const body = withoutOmitted(task, updateBody(input, drift, call.spec.arm?.updateMode ?? 'Merge'));
    checkSecretsSupplied(input, body);

    const echoed = secretsIn(schemaOf(wanted), body).filter((text) => !attempt.texts.includes(text));
    const update = { drift, echoesSecrets: echoed.length > 0 || undefined };
    const intent = intendUpdate(journal.state, wanted, update, attempt.now);
    return this.#writer.put({ ...task, attempt: { ...attempt, texts: [...attempt.texts, ...echoed] } }, intent, {
      body,
      headers: live.etag === undefined ? undefined : { 'if-match': live.etag },
      explain: (error) => withCarriedPaths(error, carriedOver(body, wanted.desired)),
    });
  }

  probe(call: ArmCall): Promise<boolean> {
    return probe(this.#arm, call);
  }

  delete(call: ArmCall): Promise<WriteResult> {
    return this.#deletion.delete(call);
  }

  /** Throws unless the object owns the resource that it found, or may take it. */
  async #checkManageable({ call, wanted, journal }: Task, live: JsonObject): Promise<void> {
    if (journal.owned) return this.#title.check(wanted.id, markOn(live));
    await this.#title.checkWritable(call, wanted, live);
    const mayTake = mayAdopt(call, journal.state, wanted.id, live) || (await this.#title.isOurs(call, wanted, live));
    if (!mayTake) throw notOurs(wanted.id);
  }

  async #absent(task: Task, deploymentShown: string | undefined): Promise<InProgress | undefined> {
    const { journal, attempt } = task;
    const { write } = journal.state;
    const now = Date.now();
    if (mayNotShowYet(write, 'create', now)) return { ...this.#writer.wait(journal), atProvider: atProvider(task) };
    this.#writer.release(journal);
    const { state, keepsClaim } = settleAbsent(journal.state, attempt);
    await journal.save(state, journal.owned && keepsClaim);

    const held = await this.#holdUp(task);
    // "Absent" carries no status, so a Deployment that has just failed is shown first.
    const isNews = deploymentShown !== undefined && deploymentShown !== journal.state.deployment;
    if (!held && !isNews) return undefined;
    return { inProgress: true, requeueAfterSeconds: AT_ONCE_SECONDS, ...held, atProvider: atProvider(task) };
  }

  /** What a write that is due has to wait for. */
  async #holdUp({ call, journal }: Task): Promise<InProgress | undefined> {
    if (call.readOnly) return undefined;
    const turn = this.#writer.awaitTurn(journal);
    return turn ?? (viaDeployment(call) ? this.#writer.awaitDeployment(journal, call.signal) : undefined);
  }

  async #atRest(task: Task, observed: JsonObject): Promise<Observation | InProgress> {
    const { call, wanted, journal } = task;
    const managed = journal.owned || !call.readOnly;
    const reading = { ...task.attempt, wanted, observed, prompt: this.#writer.hasLeft(journal, observed) };
    const state: ArmState = managed ? settle(journal.state, reading) : { watched: true };
    const { drift, explained } = differences(task, state, observed);
    const reasons = managed ? reasonsToWrite(state, reading, drift) : drift.map(({ path }) => formatPath(path));
    await journal.save({ ...state, failure: standingFailure(state.failure, reasons) }, managed);
    // Only now: an edit of the object makes that save fail, and the read that follows is still a prompt one if it agrees.
    this.#writer.release(journal);

    const isDeploymentUnknown = viaDeployment(call) && state.deployment === undefined;
    const held = reasons.length > 0 || isDeploymentUnknown ? await this.#holdUp(task) : undefined;
    if (held) return { ...held, atProvider: atProvider(task, observed) };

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
