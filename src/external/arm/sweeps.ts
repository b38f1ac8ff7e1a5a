import { createHash } from 'node:crypto';
import type { ResourceRef } from '../../arm/client.js';
import type { JsonObject } from '../../json/value.js';
import { collectionOf, fingerprint, POLLS_PER_OBSERVATION, Sweep, type Member } from './sweep.js';

/** An object that misses this many polls, and an hour more, has gone without a word, as an orphaned one does. */
const MISSED_POLLS = 3;
const SLACK_MS = 60 * 60_000;

/** What one object's last whole observation found. */
export class Sight implements Member {
  readonly id: string;
  readonly apiVersion: string;
  readonly sweep: Sweep;
  readonly observedAt: number = Date.now();
  listed: string | undefined;
  polledAt: number = this.observedAt;
  readonly #shown: string;
  /** Lists may show less than a GET, or be behind. This is what one showed just before the observation found all in order. */
  #alias: string | undefined;
  #suspect: string | undefined;

  /** `cleared` is the earlier sight, if the observation found nothing to repair. */
  constructor({ id, apiVersion }: ResourceRef, sweep: Sweep, shown: JsonObject, cleared: Sight | undefined) {
    this.id = id;
    this.apiVersion = apiVersion;
    this.sweep = sweep;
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
    const cycle = (time: number): number => Math.floor(time / (POLLS_PER_OBSERVATION * this.sweep.intervalMs) + phase);
    return cycle(now) !== cycle(this.observedAt);
  }
}

/** The objects that are at rest, by the list that covers them. It is all in memory: without it, objects are observed. */
export class Sweeps {
  readonly #sights = new Map<string, Sight>();
  readonly #sweeps = new Map<string, Sweep>();
  #notesUntilTidying = 0;

  sightOf(key: string): Sight | undefined {
    return this.#sights.get(key);
  }

  note(key: string, resource: ResourceRef, intervalMs: number, shown: JsonObject, inOrder: boolean): Sight {
    if (this.#notesUntilTidying-- <= 0) this.#tidy();
    const collection = collectionOf(resource);
    const name = [collection.parent.id, collection.suffix, resource.apiVersion, intervalMs].join(' ').toLowerCase();
    const sweep = this.#sweeps.get(name) ?? new Sweep(name, collection, intervalMs);
    const sight = new Sight(resource, sweep, shown, inOrder ? this.#sights.get(key) : undefined);
    this.forget(key);
    this.#sweeps.set(name, sweep);
    this.#sights.set(key, sight);
    sweep.members.add(sight);
    return sight;
  }

  forget(key: string): void {
    const sight = this.#sights.get(key);
    sight?.sweep.members.delete(sight);
    this.#sights.delete(key);
  }

  #tidy(): void {
    for (const [key, { polledAt, sweep }] of this.#sights) {
      if (Date.now() - polledAt > MISSED_POLLS * sweep.intervalMs + SLACK_MS) this.forget(key);
    }
    for (const [name, { members }] of this.#sweeps) if (members.size === 0) this.#sweeps.delete(name);
    this.#notesUntilTidying = this.#sights.size;
  }
}
