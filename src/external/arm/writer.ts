import type { ArmClient } from '../../arm/client.js';
import { ArmError } from '../../arm/errors.js';
import type { Progress } from '../../arm/operations.js';
import type { InProgress, WriteResult } from '../client.js';
import { nextFailure, toError, type Attempt } from './failures.js';
import type { Journal } from './journal.js';
import type { ArmState } from './state.js';
import { Vigil } from './vigil.js';
import { advance, pollDelay } from './writes.js';

const AT_ONCE_SECONDS = 0.001;
/** An operation whose URL has been failing for this long is given up, and the resource is read in its place. */
const UNREADABLE_FOR_MS = 60 * 60_000;

/** Sends writes and follows their operations, storing each step so that any process can take over. */
export class Writer {
  readonly #arm: ArmClient;
  readonly #vigil = new Vigil();

  constructor(arm: ArmClient) {
    this.#arm = arm;
  }

  /** Stores `intent`, and only then sends. A crash at any point leaves a record that the write may have landed. */
  async send(
    journal: Journal,
    intent: ArmState,
    attempt: Attempt,
    send: () => Promise<Progress>,
  ): Promise<WriteResult> {
    const before = { state: journal.state, owned: journal.owned };
    await journal.save(intent, true);

    let progress: Progress;
    try {
      progress = await send();
    } catch (error) {
      if (!(error instanceof ArmError)) throw error;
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
    this.#vigil.keep(journal.key, seconds);
    return { requeueAfterSeconds: seconds };
  }

  /** Polls the stored operation, if there is one. Resolves to `undefined` once it is time to read the resource. */
  async follow(journal: Journal, attempt: Attempt, signal: AbortSignal): Promise<InProgress | undefined> {
    const { write } = journal.state;
    if (write?.phase !== 'running') return undefined;

    const lost: Progress = { phase: 'lost' };
    const progress = !write.operation
      ? lost
      : await this.#arm.poll(write.operation, signal).catch((error: unknown) => {
          if (attempt.now - write.since < UNREADABLE_FOR_MS) throw error;
          return lost;
        });
    await journal.save(advance(journal.state, progress, attempt));
    return progress.phase === 'running' ? this.wait(journal, progress.retryAfter) : undefined;
  }

  wait(journal: Journal, retryAfter?: number): InProgress {
    const { write } = journal.state;
    const requeueAfterSeconds = pollDelay(write, Date.now(), retryAfter);
    if (write) this.#vigil.keep(journal.key, requeueAfterSeconds);
    return { inProgress: true, requeueAfterSeconds };
  }

  /** Stops following the last write, and says whether it was followed to its end. */
  release(journal: Journal): boolean {
    return this.#vigil.end(journal.key);
  }
}
