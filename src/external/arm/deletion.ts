import type { ArmClient } from '../../arm/client.js';
import { ArmError } from '../../arm/errors.js';
import { isDeletable } from '../../catalog/facts.js';
import { parseArmId, sameArmId } from '../../identifiers/parse.js';
import { digest } from '../../json/value.js';
import type { InProgress, Observation, WriteResult } from '../client.js';
import type { Contents } from './contents.js';
import { NO_DEPLOYMENT, removeDeployment } from './deployments.js';
import { checkBackoff, type Attempt } from './failures.js';
import { Journal } from './journal.js';
import { isWreckOfOurCreate, notOwned } from './ownership.js';
import { pinnedTarget } from './pinned.js';
import type { ArmCall } from './spec.js';
import { isBeingDeleted } from './standing.js';
import type { Title } from './title.js';
import { requestOf } from './wanted.js';
import type { Writer } from './writer.js';
import { intendDelete, mayLandSince, mayNotShowYet } from './writes.js';

/** How long an object is kept for the sake of its Deployment alone. */
const TIDYING_MS = 2 * 60_000;

export interface DeletionMeans {
  readonly arm: ArmClient;
  readonly writer: Writer;
  readonly title: Title;
  readonly contents: Contents;
  readonly subscriptionId: string;
  readonly unansweredCreateMs: number;
}

/** The end of a resource's life. It goes by the pin alone: the spec may by now be unresolvable, or point elsewhere. */
export class Deletion {
  readonly #means: DeletionMeans;

  constructor(means: DeletionMeans) {
    this.#means = means;
  }

  /** Resolves to `undefined` when nothing that is this object's to delete exists, or could come to exist. */
  async observe(call: ArmCall): Promise<Observation | InProgress | undefined> {
    const { subscriptionId } = this.#means;
    if (!call.pin || call.otherOwners?.of(call.pin.resourceId) !== undefined) return undefined;
    const journal = new Journal(call, call.pin.resourceId);
    const imported = journal.state.watched === true && stillNames(call, subscriptionId, journal.id);
    if (!journal.owned && !imported && !journal.state.failedCreate) return undefined;

    const isOursToDelete = isDeletable({ ...parseArmId(journal.id), descriptor: call.descriptor });
    const observed = isOursToDelete ? await this.#observe(call, journal, imported) : undefined;
    const { deployment = NO_DEPLOYMENT } = journal.state;
    return observed || deployment === NO_DEPLOYMENT ? observed : this.#tidy(call, journal);
  }

  async delete(call: ArmCall): Promise<WriteResult> {
    const { arm, writer, contents } = this.#means;
    if (!call.pin?.owned) throw notOwned('delete');
    const journal = new Journal(call, call.pin.resourceId);
    const target = pinnedTarget(call, journal);
    const attempt = attemptOf(call);
    checkBackoff(journal.state.failure, attempt);
    await contents.checkEmpty(target, call).catch((error: unknown) => {
      // What a failed create left often cannot be asked. But it may have been repaired and filled since, so it is tried.
      const isWreck = journal.state.failedCreate && !journal.state.applied;
      if (!isWreck || !(error instanceof ArmError) || error.class === 'throttled') throw error;
    });
    return writer.send(journal, intendDelete(journal.state, attempt.now), attempt, () =>
      arm.delete(target, call.signal),
    );
  }

  async #observe(call: ArmCall, journal: Journal, imported: boolean): Promise<Observation | InProgress | undefined> {
    const { arm, writer, title } = this.#means;
    const target = pinnedTarget(call, journal);
    const running = await writer.follow(journal, attemptOf(call), call.signal);
    if (running) return running;
    const live = await arm.get(target, call.signal);
    if (!live) return this.#absent(journal);
    if (!journal.owned && !imported && !isWreckOfOurCreate(journal.state, live.body)) return undefined;
    await title.checkWritable(call, target, live.body);

    // Once seen, a create can no longer land late, so the next 404 is final.
    const { write } = journal.state;
    const seen = { ...journal.state, write: write?.verb === 'create' ? undefined : write, openCreateSince: undefined };
    await journal.save(seen, true);
    // A delete that fails can leave that state behind, and then nothing is under way to wait for.
    const gaveUp = write?.verb === 'delete' && write.phase === 'failed';
    const going = isBeingDeleted(target.type, live.body) && !gaveUp;
    if (going || mayNotShowYet(write, 'delete', Date.now())) return writer.wait(journal);
    return writer.awaitTurn(journal) ?? { upToDate: true };
  }

  /** Deleting the Deployment can fail after it was accepted, so it is asked for until there is nothing left to delete. */
  async #tidy(call: ArmCall, journal: Journal): Promise<InProgress | undefined> {
    const isGoing = await removeDeployment(this.#means.arm, journal.id, call.signal);
    const { tidyingSince = Date.now() } = journal.state;
    const elapsedMs = Date.now() - tidyingSince;
    if (!isGoing || elapsedMs > TIDYING_MS) return undefined;
    await journal.save({ ...journal.state, tidyingSince });
    return { inProgress: true, requeueAfterSeconds: Math.max(elapsedMs / 1000, 2) };
  }

  #absent(journal: Journal): InProgress | undefined {
    const { writer, unansweredCreateMs } = this.#means;
    const { write } = journal.state;
    const now = Date.now();
    if (mayNotShowYet(write, 'create', now)) return writer.wait(journal);
    writer.release(journal);
    const until = (mayLandSince(journal.state) ?? -Infinity) + unansweredCreateMs;
    if (now >= until) return undefined;
    throw new Error(
      `Azure never said how the create of ${journal.id} ended, so it may still appear. Deletion waits for it until ` +
        `${new Date(until).toISOString()}; to stop waiting, remove Delete from spec.managementPolicies`,
    );
  }
}

function attemptOf(call: ArmCall): Attempt {
  return { key: digest(['delete', call.requestToken]), secrets: [], texts: [], now: Date.now() };
}

/**
 * An import can be completed and deleted between two passes. It counts only if the object still names that resource,
 * placement and all. Where that cannot be told, as with a reference, the resource is left alone.
 */
function stillNames(call: ArmCall, subscriptionId: string, id: string): boolean {
  try {
    return sameArmId(requestOf(call, subscriptionId).id, id);
  } catch {
    return false;
  }
}
