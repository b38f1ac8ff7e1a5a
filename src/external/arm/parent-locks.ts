import { parseArmId } from '../../identifiers/parse.js';
import { parentType } from '../../identifiers/types.js';

/** How long a conflict is remembered, and how long past its next look a holder that has gone keeps the lock. */
const CONTENDED_MS = 10 * 60_000;
const SLACK_SECONDS = 60;

interface Lock {
  contendedUntil: number;
  holder?: { readonly id: string; readonly until: number } | undefined;
}

/**
 * Many services take one write at a time for a resource and all its children. Once Azure has refused a write as busy, the
 * writes under that parent take a lock, so that ten subnets cost about twenty writes and not fifty. Others need none.
 */
export class ParentLocks {
  /** By the lower-case ID of the top-level parent. */
  readonly #locks = new Map<string, Lock>();

  noteConflict(id: string, now: number): void {
    for (const [parent, { contendedUntil, holder }] of this.#locks) {
      if (Math.max(contendedUntil, holder?.until ?? 0) < now) this.#locks.delete(parent);
    }
    const parent = topOf(id);
    this.#locks.set(parent, { ...this.#locks.get(parent), contendedUntil: now + CONTENDED_MS });
  }

  /** The ID of the relative whose write one to `id` has to wait for. */
  holderFor(id: string, now: number): string | undefined {
    const { holder } = this.#lockFor(id) ?? {};
    return holder && holder.id !== id && now < holder.until ? holder.id : undefined;
  }

  /** Takes the lock if it is free, or keeps it, until a look that is this far off. */
  hold(id: string, waitSeconds: number, now: number): void {
    const lock = this.#lockFor(id);
    if (lock && this.holderFor(id, now) === undefined)
      lock.holder = { id, until: now + (waitSeconds + SLACK_SECONDS) * 1000 };
  }

  release(id: string): void {
    const lock = this.#lockFor(id);
    if (lock?.holder?.id === id) lock.holder = undefined;
  }

  #lockFor(id: string): Lock | undefined {
    return this.#locks.size === 0 ? undefined : this.#locks.get(topOf(id));
  }
}

function topOf(id: string): string {
  const { type, parentId } = parseArmId(id);
  return parentType(type) ? topOf(parentId) : id.toLowerCase();
}
