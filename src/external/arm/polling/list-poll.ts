import type { ArmClient, ResourceRef } from '../../../azure/http/client.js';
import { overridesFor } from '../../../azure/catalog/overrides.js';
import { isTransient } from '../../../azure/http/errors/errors.js';
import { parseArmId, TENANT } from '../../../identifiers/parse.js';
import { membersIn, textIn } from '../../../json/access.js';
import { isList, isObject, type JsonObject } from '../../../json/value.js';
import { waitAtMost } from '../../../time.js';
import type { ChangeFeed } from './change-feed.js';

/** Every resource gets a whole observation once in this many polls, or twice as many where the change feed covers it. */
export const POLLS_PER_OBSERVATION = 22;
/** Rounds come a little early, so that a repair ends within the interval. */
const PERIOD = 0.95;
/** A timer may fire a moment before the round that it was set for. */
const EARLY = 0.01;
/** How many members make a list worth reading. A subscription's can be minutes behind, so it has to save more. */
const FEWEST_MEMBERS = { parent: 3, subscription: 20 };
/** The share of an interval for which a round waits for a slow feed. What comes later counts in the next round. */
const FEED_WAIT = 0.02;

/** A list that ARM serves. */
interface Collection {
  readonly parent: ResourceRef;
  readonly suffix: string;
}

export interface Member {
  readonly id: string;
  /** Takes its item in the latest round, or the news that a round has begun. */
  take(item: JsonObject | undefined): void;
}

/** The resource whose item shows this one: itself, or a parent that embeds all of it. */
export function listedAs(id: string): string {
  const { type, parentId } = parseArmId(id);
  return overridesFor(type).listedWithParent ? parentId : id;
}

/** The widest list that holds the resource with its whole body: its parent's, or its subscription's if it lies in a group. */
export function collectionOf({ id, apiVersion }: ResourceRef): Collection {
  const { parentId, subscriptionId, resourceGroup } = parseArmId(id);
  const subscription = `/subscriptions/${subscriptionId}`;
  const inGroup = parentId.toLowerCase() === `${subscription}/resourceGroups/${resourceGroup}`.toLowerCase();
  const suffix = id.slice(parentId.length, id.lastIndexOf('/')).split('/').map(encodeURIComponent).join('/');
  return { parent: { id: inGroup ? subscription : parentId, apiVersion }, suffix };
}

/** One list, read in rounds for all the resources in it that are polled at one interval. */
export class ListPoll {
  readonly members: Set<Member> = new Set();
  readonly name: string;
  readonly intervalMs: number;
  /** Only a subscription's list of resources has one. */
  readonly feed: ChangeFeed | undefined;
  readonly #collection: Collection;
  readonly #subscriptionId: string | undefined;
  #roundAt = -Infinity;
  #reading: Promise<void> | undefined;
  /** The list was refused, or cost more than it saved. */
  #uselessUntil = 0;

  constructor(name: string, collection: Collection, intervalMs: number, feed: ChangeFeed) {
    this.name = name;
    this.#collection = collection;
    this.intervalMs = intervalMs;
    this.#subscriptionId = /^\/subscriptions\/([^/]+)$/i.exec(collection.parent.id)?.[1];
    if (this.#subscriptionId === undefined || !/^\/providers\//i.test(collection.suffix)) return;
    this.feed = feed;
    feed.follow(this.#subscriptionId, intervalMs);
  }

  get isCoveredByFeed(): boolean {
    return this.feed?.covers(this.#collection.parent.id + this.#collection.suffix) ?? false;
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
    const fewest = this.#subscriptionId === undefined ? FEWEST_MEMBERS.parent : FEWEST_MEMBERS.subscription;
    return this.#collection.parent.id !== TENANT && this.members.size >= fewest && now >= this.#uselessUntil;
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
    const changes = this.feed && waitAtMost(FEED_WAIT * this.intervalMs, this.feed.read(this.intervalMs, signal, now));
    this.#reading = Promise.all([this.#list(arm, signal).catch(isTransient), changes]).then(([isWorthRepeating]) => {
      if (!isWorthRepeating) this.#uselessUntil = this.#roundAt + POLLS_PER_OBSERVATION * this.intervalMs;
      this.#reading = undefined;
    });
    return this.#reading;
  }

  /** Gives up, and says so, where the subscription has so many other resources that GETs are cheaper. */
  async #list(arm: ArmClient, signal: AbortSignal): Promise<boolean> {
    for (const member of this.members) member.take(undefined);
    const sought = Map.groupBy(this.members, ({ id }) => id.toLowerCase());
    let pagesLeft = sought.size / 2;
    for await (const { items, isLast } of arm.pages(this.#collection.parent, this.#collection.suffix, signal)) {
      for (const item of items.flatMap(withEmbedded)) {
        for (const member of sought.get(idOf(item)) ?? []) member.take(item);
        sought.delete(idOf(item));
      }
      if (isLast || sought.size === 0) break;
      if (--pagesLeft <= 0) return false;
    }
    return true;
  }
}

function withEmbedded(item: JsonObject): JsonObject[] {
  const elements = membersIn(item, 'properties').flatMap(([, value]) => (isList(value) ? value.filter(isObject) : []));
  return [item, ...elements.filter((element) => idOf(element).startsWith(`${idOf(item)}/`))];
}

function idOf(item: JsonObject): string {
  return textIn(item, 'id').toLowerCase();
}
