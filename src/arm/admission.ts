import type { Bucket } from './bucket.js';
import type { Budget } from './budget.js';

/**
 * Whose requests go first, and how long a line each may join. Operations come before creations so that what was begun
 * is finished.
 */
const LONGEST_LINE = { edit: 12, operation: 6, creation: 4, poll: 2 };
/** A poll may turn into a repair, so polls also stop while this many writes are waiting. */
const WRITE_BACKLOG = 16;
/** Behind a longer refusal, a change is let through to fail, so that its user is told why nothing happens. */
const SILENT_HOLD_SECONDS = 60;
const INVITATION_MS = 60_000;
const RECHECK_MS = 25;

type Urgency = keyof typeof LONGEST_LINE;

/** A piece of work that is about to read at `path`. */
export interface Errand {
  readonly key: string;
  readonly path: string;
  readonly urgency: Urgency;
  /** The write that will probably follow. */
  readonly write?: 'PUT' | 'DELETE' | undefined;
}

/** Errands that wait for the same thing. */
interface Line {
  readonly urgency: Urgency;
  readonly needs: readonly Bucket[];
  readonly writes: readonly Bucket[];
  readonly waiting: Map<string, PromiseWithResolvers<void>>;
}

/**
 * Lets work begin only when the budget can serve it without a long wait. The rest waits here as a bare key, holding no
 * worker and nothing that could go stale, and is called in by urgency and then in order.
 */
export class Admission {
  readonly #budget: Budget;
  /** The most urgent first. */
  #lines: Line[] = [];
  /** Those that were called in, and until when they may come. The oldest first. */
  readonly #invited = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Gives nothing if the errand may begin now, and otherwise a promise of the time to ask again. */
  enter(errand: Errand): Promise<void> | undefined {
    this.#callIn();
    if (this.#invited.delete(errand.key)) return undefined;
    const line = this.#lineFor(errand);
    if (tryToServe(line)) return undefined;

    const turn = line.waiting.get(errand.key) ?? Promise.withResolvers<void>();
    line.waiting.set(errand.key, turn);
    if (!this.#lines.includes(line)) {
      this.#lines = [...this.#lines, line].sort((a, b) => LONGEST_LINE[b.urgency] - LONGEST_LINE[a.urgency]);
    }
    this.#timer ??= setInterval(() => this.#callIn(), RECHECK_MS).unref();
    return turn.promise;
  }

  #lineFor({ path, urgency, write }: Errand): Line {
    const writes = this.#budget.bucketsFor(write ?? 'PUT', path);
    const needs = [...this.#budget.bucketsFor('GET', path), ...(write ? writes : [])];
    const isSame = (line: Line): boolean => line.urgency === urgency && line.needs.at(-1) === needs.at(-1);
    return this.#lines.find(isSame) ?? { urgency, needs, writes, waiting: new Map() };
  }

  #callIn(): void {
    const now = performance.now();
    for (const [key, until] of this.#invited) {
      if (until > now) break;
      this.#invited.delete(key);
    }
    for (const line of this.#lines) {
      for (const [key, turn] of line.waiting) {
        if (!tryToServe(line)) break;
        line.waiting.delete(key);
        this.#invited.delete(key);
        this.#invited.set(key, now + INVITATION_MS);
        turn.resolve();
      }
    }
    this.#lines = this.#lines.filter(({ waiting }) => waiting.size > 0);
    if (this.#lines.length > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}

/** If there is room for one more errand of the line, keeps it. */
function tryToServe({ urgency, needs, writes }: Line): boolean {
  const isOpen = ({ room, heldSeconds }: Bucket): boolean =>
    heldSeconds > 0 ? urgency !== 'poll' && heldSeconds > SILENT_HOLD_SECONDS : room > -LONGEST_LINE[urgency];
  if (!needs.every(isOpen)) return false;
  if (urgency === 'poll' && writes.some(({ room }) => room <= -WRITE_BACKLOG)) return false;
  for (const bucket of needs) bucket.expect();
  return true;
}
