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
  readonly waiting: Map<string, PromiseWithResolvers<void>>;
}

/**
 * Lets work begin only when the budget can serve it without a long wait. The rest waits here as a bare key, holding no
 * worker and nothing that could go stale, and is admitted by urgency and then in order.
 */
export class Admission {
  readonly #budget: Budget;
  /** The most urgent first. */
  #queues: Queue[] = [];
  /** Those that were admitted, and until when that holds. The oldest first. */
  readonly #admitted = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Gives nothing if the work may begin now, and otherwise a promise of the time to ask again. */
  enter(work: Work): Promise<void> | undefined {
    this.#admit();
    if (this.#admitted.delete(work.key)) return undefined;
    const queue = this.#queueFor(work);
    if (tryToServe(queue)) return undefined;

    const waiter = queue.waiting.get(work.key) ?? Promise.withResolvers<void>();
    queue.waiting.set(work.key, waiter);
    if (!this.#queues.includes(queue)) {
      this.#queues = [...this.#queues, queue].sort((a, b) => LONGEST_QUEUE[b.urgency] - LONGEST_QUEUE[a.urgency]);
    }
    this.#timer ??= setInterval(() => this.#admit(), RECHECK_MS).unref();
    return waiter.promise;
  }

  #queueFor({ path, urgency, write }: Work): Queue {
    const writes = this.#budget.bucketsFor(write ?? 'PUT', path);
    const needs = [...this.#budget.bucketsFor('GET', path), ...(write ? writes : [])];
    const isSame = (queue: Queue): boolean => queue.urgency === urgency && queue.needs.at(-1) === needs.at(-1);
    return this.#queues.find(isSame) ?? { urgency, needs, writes, waiting: new Map() };
  }

  #admit(): void {
    const now = performance.now();
    for (const [key, until] of this.#admitted) {
      if (until > now) break;
      this.#admitted.delete(key);
    }
    for (const queue of this.#queues) {
      for (const [key, waiter] of queue.waiting) {
        if (!tryToServe(queue)) break;
        queue.waiting.delete(key);
        this.#admitted.delete(key);
        this.#admitted.set(key, now + ADMISSION_MS);
        waiter.resolve();
      }
    }
    this.#queues = this.#queues.filter(({ waiting }) => waiting.size > 0);
    if (this.#queues.length > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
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
