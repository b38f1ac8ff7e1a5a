/** When an object may make a resource its own: the steps that handlers and whole clients share. */
import type { Namesake, WriteResult } from '../../external/client.js';
import type { NamedBy } from './kind.js';
import type { Claim, SpecCall } from './notes.js';
import { checkFree, isOwner, mayAdopt, NameLocks, notItsOwn, ownerOf, type Observed } from './ownership.js';

/** One call, with the means to look at resources and to store a claim. */
export interface Claiming {
  readonly call: SpecCall;
  /** As the call found it. */
  readonly claim: Claim | undefined;
  readonly observeOwn: () => Promise<Observed>;
  readonly observeOther: (other: Namesake) => Promise<Observed>;
  /** Stores that the object has no resource. */
  readonly disclaim: () => Promise<void>;
}

type Store = (claim: Claim | undefined) => Promise<void>;

export const NO_CLAIM: Claim = { status: 'none' };

export function owns({ call, claim }: Pick<Claiming, 'call' | 'claim'>): boolean {
  return !call.history || isOwner(claim, call.externalName, call.history);
}

/** What such an object saves while it observes must be dropped, or it would no longer be known for a copy. */
export function isUnclaimedCopy(claiming: Pick<Claiming, 'call' | 'claim'>): boolean {
  return claiming.call.history?.isCopy === true && !owns(claiming);
}

/** The claims of one kind's objects. */
export class Claims {
  readonly #namedBy: NamedBy;
  readonly #locks = new NameLocks();

  constructor(namedBy: NamedBy = 'object') {
    this.#namedBy = namedBy;
  }

  /**
   * Stores the claim to a resource that was found. Rejects if it is not to be had, except in a deletion, which then has
   * nothing to delete and gets `false`.
   */
  async admit(claiming: Claiming, found: NonNullable<Observed>, store: Store): Promise<boolean> {
    const { call, claim, observeOther } = claiming;
    const { history, externalName: name } = call;
    const status = owns(claiming) || !call.readOnly ? 'owned' : 'observed';
    const takeIn = (): Promise<boolean> => store(history && { status, name }).then(() => true);
    if (!history || owns(claiming) || call.readOnly) return takeIn();

    return this.#locks.hold(call, async () => {
      const isTold = mayAdopt(claim, name ?? '', history, this.#namedBy);
      if (!isTold && call.deleting) return false;
      const owner = await ownerOf(call, found, observeOther);
      if (isTold && !owner) return takeIn();
      if (call.deleting) return false;
      throw notItsOwn(name ?? 'the resource', owner);
    });
  }

  /** The claim is stored beforehand, since a failure afterwards would lose it. */
  create(claiming: Claiming, store: Store, create: () => Promise<WriteResult | void>): Promise<WriteResult | void> {
    const { call, observeOwn, observeOther, disclaim } = claiming;
    const name = this.#namedBy === 'server' ? undefined : call.externalName;
    const attempt = async (): Promise<WriteResult | void> => {
      await store(call.history && { status: 'owned', name });
      try {
        return await create();
      } catch (error) {
        // What a create has half made is the object's. If it made nothing, whatever turns up later is someone else's.
        const mayExist =
          name !== undefined && (owns(claiming) || call.signal.aborted || (await observeOwn().catch(() => true)));
        if (!mayExist) await disclaim();
        throw error;
      }
    };
    if (name === undefined) return attempt();

    return this.#locks.hold(call, async () => {
      if (!owns(claiming)) {
        // The stamps of a create would otherwise pass for those of an object from before there were claims.
        await checkFree(call, observeOther, observeOwn).catch(async (error: unknown) => {
          await disclaim();
          throw error;
        });
      }
      return attempt();
    });
  }
}
