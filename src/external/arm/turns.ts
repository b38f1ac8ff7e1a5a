import { parseArmId } from '../../identifiers/parse.js';
import { parentType } from '../../identifiers/types.js';

/** How long a collision is remembered, and how long past its next look a writer that has vanished keeps the turn. */
const CONTENDED_MS = 10 * 60_000;
const SLACK_SECONDS = 60;

interface Family {
  contendedUntil: number;
  turn?: { readonly key: string; readonly id: string; readonly until: number } | undefined;
}

/**
 * Many services take one write at a time for a resource and all its children. Once Azure has refused a write as busy, that
 * family takes turns, so that ten subnets cost about twenty writes and not fifty. Others keep writing side by side.
 */
export class Turns {
  readonly #families = new Map<string, Family>();

  noteCollision(id: string): void {
    const now = Date.now();
    for (const [head, { contendedUntil, turn }] of this.#families) {
      if (Math.max(contendedUntil, turn?.until ?? 0) < now) this.#families.delete(head);
    }
    const head = headOf(id);
    this.#families.set(head, { ...this.#families.get(head), contendedUntil: now + CONTENDED_MS });
  }

  /** The ID of the relative whose write the object `key` has to wait for. */
  ahead(id: string, key: string): string | undefined {
    const { turn } = this.#familyOf(id) ?? {};
    return turn && turn.key !== key && Date.now() < turn.until ? turn.id : undefined;
  }

  /** Takes the turn if it is free, or keeps it, until a look that is this far off. */
  hold(id: string, key: string, waitSeconds: number): void {
    const family = this.#familyOf(id);
    if (!family || this.ahead(id, key) !== undefined) return;
    family.turn = { key, id, until: Date.now() + (waitSeconds + SLACK_SECONDS) * 1000 };
  }

  yield(id: string, key: string): void {
    const family = this.#familyOf(id);
    if (family?.turn?.key === key) family.turn = undefined;
  }

  #familyOf(id: string): Family | undefined {
    return this.#families.size === 0 ? undefined : this.#families.get(headOf(id));
  }
}

function headOf(id: string): string {
  const { type, parentId } = parseArmId(id);
  return parentType(type) ? headOf(parentId) : id.toLowerCase();
}
