import { Waiters, type Choice, type Heads } from '../../../waiters.js';
import type { Bucket } from './bucket.js';
import type { Budget } from './budget.js';

/**
 * Whose requests go first, and how long a queue each may join. Operations come before creations so that what was begun
 * is finished.
 */
const LONGEST_QUEUE = { edit: 12, operation: 6, creation: 4, retry: 3, poll: 2 };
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
  /** Namespaces alternate, so that one tenant's burst does not hold up another. */
  readonly namespace?: string;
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
  lastServed: number;
}

/**
 * Lets work begin only when the budget can serve it without a long wait. The rest waits here as a bare key, holding no
 * worker and nothing that could go stale, and is admitted by urgency and then in order.
 */
export class Admission {
  readonly #budget: Budget;
  /** By the narrowest bucket that they need, and then by urgency and namespace. */
  readonly #queues = new Map<Bucket | undefined, Map<string, Queue>>();
  readonly #waiters = new Waiters<Queue, void>((heads) => this.#choose(heads));
  /** Those that were admitted, and until when that holds. The oldest first. */
  readonly #admitted = new Map<unknown, number>();
  #served = 0;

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

  #queueFor({ namespace, path, urgency, write }: Work): Queue {
    const writes = this.#budget.bucketsFor(write ?? 'PUT', path);
    const needs = [...this.#budget.bucketsFor('GET', path), ...(write ? writes : [])];
    const queues = this.#queues.get(needs.at(-1)) ?? new Map<string, Queue>();
    const queue = queues.get(`${urgency} ${namespace}`) ?? { urgency, needs, writes, lastServed: 0 };
    this.#queues.set(needs.at(-1), queues.set(`${urgency} ${namespace}`, queue));
    return queue;
  }

  #choose(heads: Heads<Queue>): Choice<Queue, void> {
    const inOrder = heads.toSorted(
      ({ line: a }, { line: b }) => LONGEST_QUEUE[b.urgency] - LONGEST_QUEUE[a.urgency] || a.lastServed - b.lastServed,
    );
    const head = inOrder.find(({ line }) => tryToServe(line));
    if (!head) return RECHECK_MS;
    head.line.lastServed = ++this.#served;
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
