import type { ArmClient } from '../../arm/client.js';
import { ArmError } from '../../arm/errors.js';
import { alwaysExists } from '../../catalog/facts.js';
import type { JsonObject } from '../../json/value.js';
import { toPutBody } from '../../serializers/put-body.js';
import type { WriteResult } from '../client.js';
import { checkBackoff } from './failures.js';
import { findSameGrant } from './grants.js';
import { asRecovery, findRemains, objectionTo, purge, recovers, withSoftDeleteHint } from './soft-delete.js';
import { withoutOmitted, type Task } from './task.js';
import type { Title } from './title.js';
import type { Writer } from './writer.js';
import { intendCreate, intendPurge } from './writes.js';

/** The beginning of a resource's life. It first looks for what Azure would refuse the create over without naming it. */
export class Creation {
  readonly #arm: ArmClient;
  readonly #writer: Writer;
  readonly #title: Title;

  constructor(arm: ArmClient, writer: Writer, title: Title) {
    this.#arm = arm;
    this.#writer = writer;
    this.#title = title;
  }

  async create(task: Task): Promise<WriteResult> {
    const { call, wanted, journal, attempt } = task;
    const { signal } = call;
    checkBackoff(journal.state.failure, attempt);
    const body = withoutOmitted(task, toPutBody({ body: wanted.desired, initialBody: wanted.initial ?? {} }));
    await this.#title.checkParent(call, wanted, body);

    const sameGrant = await ifReadable(findSameGrant(this.#arm, wanted, body, signal));
    if (sameGrant) return this.#writer.refuse(journal, sameGrant, attempt);

    const choice = call.spec.arm?.softDeleted ?? 'Fail';
    const finding = findRemains(this.#arm, wanted, body, signal);
    const remains = await (choice === 'Fail' ? ifReadable(finding) : finding);
    if (!remains) return this.#put(task, body);

    const objection = objectionTo(remains, wanted.id, choice);
    if (objection) return this.#writer.refuse(journal, objection, attempt);
    this.#title.check(wanted.id, remains.mark);
    if (choice === 'Recover') return this.#put(task, asRecovery(remains, body));
    const intent = intendPurge(journal.state, attempt.now);
    return this.#writer.send(journal, intent, attempt, () => purge(this.#arm, remains, signal));
  }

  #put(task: Task, body: JsonObject): Promise<WriteResult> {
    const { wanted, journal, attempt } = task;
    // Where the service honours it, this closes the gap in which someone else could have taken the name.
    const headers = alwaysExists(wanted) ? undefined : { 'if-none-match': '*' };
    const intent = intendCreate(journal.state, wanted, { body, recovers: recovers(wanted.type, body) }, attempt.now);
    return this.#writer.put(task, intent, {
      body,
      headers,
      explain: (error) => withSoftDeleteHint(error, wanted.type),
    });
  }
}

/** A look that only improves a message must not need more rights, or a later API version, than the create itself. */
async function ifReadable<T>(finding: Promise<T>): Promise<T | undefined> {
  try {
    return await finding;
  } catch (error) {
    if (error instanceof ArmError && error.refused && error.class !== 'throttled') return undefined;
    throw error;
  }
}
