import type { ArmClient } from '../../arm/client.js';
import { isDeletable } from '../../catalog/facts.js';
import { parseArmId, sameArmId } from '../../identifiers/parse.js';
import { sameType } from '../../identifiers/types.js';
import { digest } from '../../json/value.js';
import { canSplitType, splitType } from '../../serializers/crossplane.js';
import type { ArmTarget } from '../../serializers/request.js';
import type { InProgress, Observation, WriteResult } from '../client.js';
import { checkEmpty } from './contents.js';
import { checkBackoff, type Attempt } from './failures.js';
import { Journal } from './journal.js';
import { isWreckOfOurCreate } from './ownership.js';
import type { ArmCall } from './spec.js';
import { isBeingDeleted } from './standing.js';
import { requestOf } from './wanted.js';
import type { Writer } from './writer.js';
import { intendDelete, mayLandSince, mayNotShowYet } from './writes.js';

/** The end of a resource's life. It goes by the pin alone: the spec may by now be unresolvable, or point elsewhere. */
export class Deletion {
  readonly #arm: ArmClient;
  readonly #writer: Writer;
  readonly #subscriptionId: string;
  readonly #unansweredCreateMs: number;

  constructor(arm: ArmClient, writer: Writer, subscriptionId: string, unansweredCreateMs: number) {
    this.#arm = arm;
    this.#writer = writer;
    this.#subscriptionId = subscriptionId;
    this.#unansweredCreateMs = unansweredCreateMs;
  }

  /** Resolves to `undefined` when nothing that is this object's to delete exists, or could come to exist. */
  async observe(call: ArmCall): Promise<Observation | InProgress | undefined> {
    if (!call.pin || call.otherOwners?.of(call.pin.resourceId) !== undefined) return undefined;
    const journal = new Journal(call, call.pin.resourceId);
    const imported = journal.state.watched === true && stillNames(call, this.#subscriptionId, journal.id);
    if (!journal.owned && !imported && !journal.state.failedCreate) return undefined;
    if (!isDeletable({ ...parseArmId(journal.id), descriptor: call.descriptor })) return undefined;
    const target = pinnedTarget(call, journal);

    const running = await this.#writer.follow(journal, attemptOf(call), call.signal);
    if (running) return running;
    const live = await this.#arm.get(target, call.signal);
    if (!live) return this.#absent(journal);
    if (!journal.owned && !imported && !isWreckOfOurCreate(journal.state, live.body)) return undefined;

    // Once seen, a create can no longer land late, so the next 404 is final.
    const { write } = journal.state;
    const seen = { ...journal.state, write: write?.verb === 'create' ? undefined : write, openCreateSince: undefined };
    await journal.save(seen, true);
    // A delete that fails can leave that state behind, and then nothing is under way to wait for.
    const gaveUp = write?.verb === 'delete' && write.phase === 'failed';
    const going = isBeingDeleted(target.type, live.body) && !gaveUp;
    return going || mayNotShowYet(write, 'delete', Date.now()) ? this.#writer.wait(journal) : { upToDate: true };
  }

  async delete(call: ArmCall): Promise<WriteResult> {
    if (!call.pin?.owned) throw new Error('refusing to delete a resource that this object neither created nor adopted');
    const journal = new Journal(call, call.pin.resourceId);
    const target = pinnedTarget(call, journal);
    const attempt = attemptOf(call);
    checkBackoff(journal.state.failure, attempt);
    await checkEmpty(this.#arm, target, call);
    const intent = intendDelete(journal.state, attempt.now);
    return this.#writer.send(journal, intent, attempt, () => this.#arm.delete(target, call.signal));
  }

  #absent(journal: Journal): InProgress | undefined {
    const { write } = journal.state;
    const now = Date.now();
    if (mayNotShowYet(write, 'create', now)) return this.#writer.wait(journal);
    this.#writer.release(journal);
    const until = (mayLandSince(journal.state) ?? -Infinity) + this.#unansweredCreateMs;
    if (now >= until) return undefined;
    throw new Error(
      `Azure never said how the create of ${journal.id} ended, so it may still appear. Deletion waits for it until ` +
        `${new Date(until).toISOString()}; to stop waiting, remove Delete from spec.managementPolicies`,
    );
  }
}

function attemptOf(call: ArmCall): Attempt {
  return { attempt: digest(['delete', call.requestToken]), secrets: [], texts: [], now: Date.now() };
}

/** The spec's API version wins while it is for the pinned type, so that one that Azure has retired can be replaced. */
function pinnedTarget(call: ArmCall, { id, state }: Journal): ArmTarget {
  const { type } = parseArmId(id);
  const versioned = call.spec.forProvider.type;
  const specFits = canSplitType(versioned) && sameType(versioned.split('@')[0], type);
  return { id, type, apiVersion: (specFits ? undefined : state.apiVersion) ?? splitType(versioned).apiVersion };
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
