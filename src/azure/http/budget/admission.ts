import { Waiters, type Choice, type Heads } from '../../../waiters.js';
import type { Bucket } from './bucket.js';
import type { Budget } from './budget.js';

/**
 * Whose requests go first, and how long a queue each may join. Operations come before creations so that what was begun
 * is finished.
 */
const LONGEST_QUEUE = { edit: 12, operation: 6, creation: 4, poll: 2 };
/** A poll may turn into a repair, so polls also stop while this many writes are waiting. */
const WRITE_BACKLOG = 16;
/** Behind a longer refusal, a change is let through to fail, so that its user is told why nothing happens. */
const LONGEST_SILENT_WAIT_SECONDS = 60;
const ADMISSION_MS = 60_000;
const RECHECK_MS = 25;

type Urgency = keyof typeof LONGEST_QUEUE;

/** A reconcile that is about to read at `path`. */
export interface Work {
  readonly key: string;
  readonly path: string;
  readonly urgency: Urgency;
  /** The write that will probably follow. */
  readonly write?: 'PUT' | 'DELETE' | undefined;
}

/** Work that waits for the same thing. */
interface Queue {
  readonly urgency: Urgency;
  readonly needs: readonly Bucket[];
  readonly writes: readonly Bucket[];
}

/**
 * Lets work begin only when the budget can serve it without a long wait. The rest waits here as a bare key, holding no
 * worker and nothing that could go stale, and is admitted by urgency and then in order.
 */
export class Admission {
  readonly #budget: Budget;
  readonly #queues: Queue[] = [];
  readonly #waiters = new Waiters<Queue, void>((heads) => this.#choose(heads));
  /** Those that were admitted, and until when that holds. The oldest first. */
  readonly #admitted = new Map<unknown, number>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Gives nothing if the work may begin now, and otherwise a promise of the time to ask again. */
  enter(work: Work): Promise<void> | undefined {
    for (const [key, until] of this.#admitted) {
      if (until > performance.now()) break;
      this.#admitted.delete(key);
    }
    this.#waiters.review();
    if (this.#admitted.delete(work.key)) return undefined;
    const queue = this.#queueFor(work);
    return tryToServe(queue) ? undefined : this.#waiters.wait(queue, undefined, work.key);
  }

  #queueFor({ path, urgency, write }: Work): Queue {
    const writes = this.#budget.bucketsFor(write ?? 'PUT', path);
    const needs = [...this.#budget.bucketsFor('GET', path), ...(write ? writes : [])];
    const isSame = (queue: Queue): boolean => queue.urgency === urgency && queue.needs.at(-1) === needs.at(-1);
    const queue = this.#queues.find(isSame) ?? { urgency, needs, writes };
    if (!this.#queues.includes(queue)) this.#queues.push(queue);
    return queue;
  }

  #choose(heads: Heads<Queue>): Choice<Queue, void> {
    const byUrgency = heads.toSorted((a, b) => LONGEST_QUEUE[b.line.urgency] - LONGEST_QUEUE[a.line.urgency]);
    const head = byUrgency.find(({ line }) => tryToServe(line));
    if (!head) return RECHECK_MS;
    this.#admitted.delete(head.key);
    this.#admitted.set(head.key, performance.now() + ADMISSION_MS);
    return [head, undefined];
  }
}

/** If there is room for one more of the queue's work, keeps it. */
function tryToServe({ urgency, needs, writes }: Queue): boolean {
  const isOpen = ({ room, heldSeconds }: Bucket): boolean =>
    heldSeconds > 0 ? urgency !== 'poll' && heldSeconds > LONGEST_SILENT_WAIT_SECONDS : room > -LONGEST_QUEUE[urgency];
  if (!needs.every(isOpen)) return false;
  if (urgency === 'poll' && writes.some(({ room }) => room <= -WRITE_BACKLOG)) return false;
  for (const bucket of needs) bucket.expect();
  return true;
}
