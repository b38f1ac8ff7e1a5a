import type { ArmClient, ResourceRef } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import { parseArmId, TENANT } from '../../../identifiers/parse.js';
import { digest, type JsonObject } from '../../../json/value.js';

/** Every resource gets a whole observation once in this many polls, whatever the lists say. */
export const POLLS_PER_OBSERVATION = 22;
/** Rounds come a little early, so that a repair ends within the interval. */
const PERIOD = 0.95;
/** A timer may fire a moment before the round that it was set for. */
const EARLY = 0.01;
/** How many members make a list worth reading. A subscription's can be minutes behind, so it has to save more. */
const FEWEST_MEMBERS = { parent: 3, subscription: 20 };

/** A list that ARM serves. */
export interface Collection {
  readonly parent: ResourceRef;
  readonly suffix: string;
}

export interface Member {
  readonly id: string;
  /** The fingerprint of its item in the latest round, if there was one. */
  listed?: string | undefined;
}

/** The widest list that holds the resource with its whole body: its parent's, or its subscription's if it lies in a group. */
export function collectionOf({ id, apiVersion }: ResourceRef): Collection {
  const { parentId, subscriptionId, resourceGroup } = parseArmId(id);
  const subscription = `/subscriptions/${subscriptionId}`;
  const inGroup = parentId.toLowerCase() === `${subscription}/resourceGroups/${resourceGroup}`.toLowerCase();
  const suffix = id.slice(parentId.length, id.lastIndexOf('/')).split('/').map(encodeURIComponent).join('/');
  return { parent: { id: inGroup ? subscription : parentId, apiVersion }, suffix };
}

/** Leaves out the ID, which Azure spells as it likes, and which status has from us. */
export function fingerprint(body: JsonObject): string {
  return digest({ ...body, id: undefined });
}

/** One list, read in rounds for all the resources in it that are polled at one interval. */
export class ListPoll {
  readonly members: Set<Member> = new Set();
  readonly name: string;
  readonly intervalMs: number;
  readonly #collection: Collection;
  #roundAt = -Infinity;
  #reading: Promise<void> | undefined;
  /** The list was refused, or cost more than it saved. */
  #uselessUntil = 0;

  constructor(name: string, collection: Collection, intervalMs: number) {
    this.name = name;
    this.#collection = collection;
    this.intervalMs = intervalMs;
  }

  /** When the latest round began. */
  get roundAt(): number {
    return this.#roundAt;
  }

  /** The round under way. It never rejects. */
  get reading(): Promise<void> | undefined {
    return this.#reading;
  }

  isUseful(now: number): boolean {
    const { id } = this.#collection.parent;
    const fewest = /^\/subscriptions\/[^/]+$/i.test(id) ? FEWEST_MEMBERS.subscription : FEWEST_MEMBERS.parent;
    return id !== TENANT && this.members.size >= fewest && now >= this.#uselessUntil;
  }

  isDue(now: number): boolean {
    return !this.#reading && now - this.#roundAt >= (PERIOD - EARLY) * this.intervalMs;
  }

  secondsToNextRound(now: number): number {
    return Math.max(this.#roundAt + PERIOD * this.intervalMs - now, EARLY * this.intervalMs) / 1000;
  }

  /** A list that fails leaves its members unlisted, and so to be read one by one. */
  read(arm: ArmClient, signal: AbortSignal, now: number): Promise<void> {
    this.#roundAt = now;
    this.#reading = this.#list(arm, signal)
      .catch((error: unknown) => error instanceof ArmError && (error.class === 'retry' || error.class === 'throttled'))
      .then((isWorthRepeating) => {
        if (!isWorthRepeating) this.#uselessUntil = this.#roundAt + POLLS_PER_OBSERVATION * this.intervalMs;
        this.#reading = undefined;
      });
    return this.#reading;
  }

  /** Gives up, and says so, where the subscription has so many other resources that GETs are cheaper. */
  async #list(arm: ArmClient, signal: AbortSignal): Promise<boolean> {
    for (const member of this.members) member.listed = undefined;
    const sought = Map.groupBy(this.members, ({ id }) => id.toLowerCase());
    let pagesLeft = sought.size / 2;
    for await (const { items, isLast } of arm.pages(this.#collection.parent, this.#collection.suffix, signal)) {
      for (const item of items) {
        const id = typeof item.id === 'string' ? item.id.toLowerCase() : '';
        for (const member of sought.get(id) ?? []) member.listed = fingerprint(item);
        sought.delete(id);
      }
      if (isLast || sought.size === 0) break;
      if (--pagesLeft <= 0) return false;
    }
    return true;
  }
}
