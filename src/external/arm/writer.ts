import type { ArmClient } from '../../arm/client.js';
import { isCollision } from '../../arm/error-class.js';
import { ArmError } from '../../arm/errors.js';
import type { Progress } from '../../arm/operations.js';
import { schemaOf } from '../../catalog/facts.js';
import { secretPathsIn } from '../../drift/secrecy.js';
import { formatPath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import type { InProgress, WriteResult } from '../client.js';
import { deploy, NO_DEPLOYMENT, readDeployment, toDeployment } from './deployments.js';
import { nextFailure, toError, type Attempt } from './failures.js';
import type { Journal } from './journal.js';
import { viaDeployment } from './spec.js';
import type { ArmState, Write } from './state.js';
import type { Task } from './task.js';
import { Turns } from './turns.js';
import { Vigil } from './vigil.js';
import { advance, asDeployed, pollDelay } from './writes.js';

export const AT_ONCE_SECONDS = 0.001;
/** An operation whose URL has been failing for this long is given up, and the resource is read in its place. */
const UNREADABLE_FOR_MS = 60 * 60_000;

const TURN_SECONDS = 1;

export interface Put {
  readonly body: JsonObject;
  /** Conditions, which a Deployment cannot pass on. */
  readonly headers: Readonly<Record<string, string>> | undefined;
  /** Adds to a refusal what Azure leaves unsaid. */
  readonly explain: (error: unknown) => unknown;
}

/** Sends writes and follows their operations, storing each step so that any process can take over. */
export class Writer {
  readonly #arm: ArmClient;
  readonly #vigil = new Vigil();
  readonly #turns = new Turns();

  constructor(arm: ArmClient) {
    this.#arm = arm;
  }

  /** Writes a body, directly or through the resource's Deployment. */
  put(
    { call, wanted, journal, attempt }: Task,
    intent: ArmState,
    { body, headers, explain }: Put,
  ): Promise<WriteResult> {
    const { signal } = call;
    const explained = (error: unknown): Promise<never> => Promise.reject(explain(error));
    if (!viaDeployment(call)) {
      return this.send(journal, intent, attempt, () =>
        this.#arm.put(wanted, { body, headers, signal }).catch(explained),
      );
    }
    // A template stays readable in Azure's history, and an update may carry over secrets that are not the spec's.
    const found = secretPathsIn(body, { schema: schemaOf(wanted), texts: attempt.texts }).map(formatPath);
    const request = { ...wanted, body, initialBody: {}, secretPaths: [...(wanted.secretPaths ?? []), ...found] };
    const deployment = toDeployment(request);
    return this.send(journal, asDeployed(intent), attempt, () =>
      deploy(this.#arm, deployment, signal).catch(explained),
    );
  }

  /** Stores `intent`, and only then sends. A crash at any point leaves a record that the write may have landed. */
  async send(
    journal: Journal,
    intent: ArmState,
    attempt: Attempt,
    send: () => Promise<Progress>,
  ): Promise<WriteResult> {
    const ahead = this.#turns.ahead(journal.id, journal.key);
    if (ahead !== undefined) {
      const message = `waiting for the write to ${ahead}, since Azure takes one at a time there; this one follows by itself`;
      throw Object.assign(new Error(message), { requeueAfterSeconds: TURN_SECONDS });
    }
    this.#turns.hold(journal.id, journal.key, 0);
    try {
      return await this.#send(journal, intent, attempt, send);
    } finally {
      if (journal.state.write?.phase !== 'running') this.#turns.yield(journal.id, journal.key);
    }
  }

  async #send(
    journal: Journal,
    intent: ArmState,
    attempt: Attempt,
    send: () => Promise<Progress>,
  ): Promise<WriteResult> {
    const before = { state: journal.state, owned: journal.owned };
    // What a purge destroys is not the resource, so it gives no claim to one that appears.
    await journal.save(intent, before.owned || intent.write?.verb !== 'purge');

    let progress: Progress;
    try {
      progress = await send();
    } catch (error) {
      if (!(error instanceof ArmError)) throw error;
      if (isCollision(error)) this.#turns.noteCollision(journal.id);
      const now = Date.now();
      const failure = nextFailure(before.state.failure, error, { ...attempt, now });
      // A refusal takes back this intent alone. An earlier one that went unanswered still stands.
      if (error.refused) await journal.save({ ...before.state, failure }, before.owned);
      else await journal.save({ ...intent, failure });
      throw toError(failure, now);
    }

    await journal.save(advance(intent, progress, { ...attempt, now: Date.now() }));
    const retryAfter = progress.phase === 'running' ? progress.retryAfter : undefined;
    const seconds = progress.phase === 'done' ? AT_ONCE_SECONDS : pollDelay(undefined, attempt.now, retryAfter);
    this.#keepWatch(journal, seconds);
    return { requeueAfterSeconds: seconds };
  }

  /** Backs off as if Azure had refused a write that is known to be futile. */
  async refuse(journal: Journal, message: string, attempt: Attempt): Promise<never> {
    const failure = nextFailure(journal.state.failure, { class: 'terminal', message }, attempt);
    await journal.save({ ...journal.state, failure });
    throw toError(failure, attempt.now);
  }

  /** Polls the stored operation, if there is one. Resolves to `undefined` once it is time to read the resource. */
  async follow(journal: Journal, attempt: Attempt, signal: AbortSignal): Promise<InProgress | undefined> {
    const { write } = journal.state;
    if (write?.phase !== 'running') {
      // The Deployment that is there may be an earlier write's, so it is waited for, and its outcome is not believed.
      return write?.deployed && write.phase !== 'done' ? this.awaitDeployment(journal, signal) : undefined;
    }

    const { progress, state = journal.state.deployment } = await this.#poll(journal, write, attempt, signal);
    await journal.save({ ...advance(journal.state, progress, attempt), deployment: state });
    if (progress.phase === 'running') return this.wait(journal, progress.retryAfter);
    if (progress.phase === 'failed' && isCollision(progress.error)) this.#turns.noteCollision(journal.id);
    this.#turns.yield(journal.id, journal.key);
    return undefined;
  }

  /** Notes how the resource's Deployment stands, and waits while it runs, whoever began it. */
  async awaitDeployment(journal: Journal, signal: AbortSignal): Promise<InProgress | undefined> {
    const { state, progress } = await readDeployment(this.#arm, journal.id, signal);
    // Before a first create, finding none is not worth a write: the intent follows at once.
    const isNews = journal.owned || state !== (journal.state.deployment ?? NO_DEPLOYMENT);
    if (isNews) await journal.save({ ...journal.state, deployment: state });
    return progress.phase === 'running' ? this.wait(journal) : undefined;
  }

  awaitTurn(journal: Journal): InProgress | undefined {
    const isFree = this.#turns.ahead(journal.id, journal.key) === undefined;
    return isFree ? undefined : { inProgress: true, requeueAfterSeconds: TURN_SECONDS };
  }

  wait(journal: Journal, retryAfter?: number): InProgress {
    const { write } = journal.state;
    const requeueAfterSeconds = pollDelay(write, Date.now(), retryAfter);
    if (write) this.#keepWatch(journal, requeueAfterSeconds);
    return { inProgress: true, requeueAfterSeconds };
  }

  /** Whether `observed` is how the last write left the resource, with no time for anyone to have changed it. */
  hasLeft(journal: Journal, observed: JsonObject): boolean {
    return this.#vigil.vouchesFor(journal.key, observed);
  }

  /** Stops following the last write. */
  release(journal: Journal): void {
    this.#vigil.end(journal.key);
  }

  async #poll(
    { id }: Journal,
    { deployed, operation, since }: Write,
    { now }: Attempt,
    signal: AbortSignal,
  ): Promise<{ progress: Progress; state?: string }> {
    try {
      if (deployed) return await readDeployment(this.#arm, id, signal);
      if (operation) return { progress: await this.#arm.poll(operation, signal) };
    } catch (error) {
      if (now - since < UNREADABLE_FOR_MS) throw error;
    }
    return { progress: { phase: 'lost' } };
  }

  #keepWatch(journal: Journal, waitSeconds: number): void {
    this.#vigil.keep(journal.key, waitSeconds);
    if (journal.state.write?.phase === 'running') this.#turns.hold(journal.id, journal.key, waitSeconds);
  }
}
