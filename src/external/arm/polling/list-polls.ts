import { createHash } from 'node:crypto';
import type { ResourceRef } from '../../../azure/http/client.js';
import type { JsonObject } from '../../../json/value.js';
import { collectionOf, fingerprint, POLLS_PER_OBSERVATION, ListPoll, type Member } from './list-poll.js';

/** An object that misses this many polls, and an hour more, has gone without a word, as an orphaned one does. */
const MISSED_POLLS = 3;
const SLACK_MS = 60 * 60_000;

/** What one object's last whole observation found. */
export class LastObservation implements Member {
  readonly id: string;
  readonly apiVersion: string;
  readonly list: ListPoll;
  readonly observedAt: number;
  listed: string | undefined;
  polledAt: number;
  readonly #shown: string;
  /** Lists may show less than a GET, or be behind. This is what one showed just before the observation found all in order. */
  #alias: string | undefined;
  #suspect: string | undefined;

  /** `cleared` is the earlier observation, if the observation found nothing to repair. */
  constructor(
    { id, apiVersion }: ResourceRef,
    list: ListPoll,
    shown: JsonObject,
    cleared: LastObservation | undefined,
    now: number,
  ) {
    this.observedAt = now;
    this.polledAt = now;
    this.id = id;
    this.apiVersion = apiVersion;
    this.list = list;
    this.#shown = fingerprint(shown);
    if (cleared) this.#alias = cleared.#suspect ?? (cleared.#shown === this.#shown ? cleared.#alias : undefined);
  }

  /** It has been seen to differ, and its observation is still to come. */
  get isSuspect(): boolean {
    return this.#suspect !== undefined;
  }

  /** Whether a body with this fingerprint is what was observed. One that is not is remembered, until the next observation judges it. */
  recognizes(print: string): boolean {
    if (print === this.#shown) this.#alias = undefined;
    const known = print === this.#shown || print === this.#alias;
    this.#suspect = known ? undefined : print;
    return known;
  }

  /** Each ID has its own place in the cycle, so that objects made together are not all observed in the same poll. */
  isStale(now: number): boolean {
    const phase = createHash('sha256').update(this.id).digest().readUInt16BE() / 2 ** 16;
    const cycle = (time: number): number => Math.floor(time / (POLLS_PER_OBSERVATION * this.list.intervalMs) + phase);
    return cycle(now) !== cycle(this.observedAt);
  }
}

/** The objects that are at rest, by the list that covers them. It is all in memory: without it, objects are observed. */
export class ListPolls {
  readonly #observations = new Map<string, LastObservation>();
  readonly #lists = new Map<string, ListPoll>();
  #notesUntilCleanUp = 0;

  lastOf(key: string): LastObservation | undefined {
    return this.#observations.get(key);
  }

  note(
    key: string,
    resource: ResourceRef,
    intervalMs: number,
    shown: JsonObject,
    inOrder: boolean,
    now: number,
  ): LastObservation {
    if (this.#notesUntilCleanUp-- <= 0) this.#dropUnused(now);
    const collection = collectionOf(resource);
    const name = [collection.parent.id, collection.suffix, resource.apiVersion, intervalMs].join(' ').toLowerCase();
    const list = this.#lists.get(name) ?? new ListPoll(name, collection, intervalMs);
    const last = new LastObservation(resource, list, shown, inOrder ? this.#observations.get(key) : undefined, now);
    this.forget(key);
    this.#lists.set(name, list);
    this.#observations.set(key, last);
    list.members.add(last);
    return last;
  }

  forget(key: string): void {
    const last = this.#observations.get(key);
    last?.list.members.delete(last);
    this.#observations.delete(key);
  }

  #dropUnused(now: number): void {
    for (const [key, { polledAt, list }] of this.#observations) {
      if (now - polledAt > MISSED_POLLS * list.intervalMs + SLACK_MS) this.forget(key);
    }
    for (const [name, { members }] of this.#lists) if (members.size === 0) this.#lists.delete(name);
    this.#notesUntilCleanUp = this.#observations.size;
  }
}
