import { isDeepStrictEqual } from 'node:util';
import { placesOf } from './places.ts';
import type { Replayed } from './replay.ts';

export interface Share {
  readonly count: number;
  readonly of: number;
}

export interface Figures {
  /** Writes for which both GETs differ from the request in exactly the same places. */
  readonly strict: Share;
  /** The same, among the places where the request has a value. */
  readonly sent: Share;
  /** What a server that only gave the request back would score on `sent`. */
  readonly echo: Share;
  /** Of the places where Azure added a value, those where the emulator did too, and the other way round. */
  readonly azureAdded: Share;
  readonly emulatorAdded: Share;
}

/** A write that the emulator refused counts against every figure that it can. */
export function figuresOf(writes: readonly Replayed[]): Figures {
  const cases = writes.map(({ sent, after, read }) => ({
    azure: placesOf(sent, after),
    emulator: read === undefined ? undefined : placesOf(sent, read),
  }));
  type Case = (typeof cases)[number];
  const share = (holds: (each: Case) => boolean): Share => ({ count: cases.filter(holds).length, of: cases.length });
  const sum = (count: (each: Case) => number): number => cases.reduce((total, each) => total + count(each), 0);
  const count = sum(({ azure, emulator }) => [...azure.added].filter((place) => emulator?.added.has(place)).length);
  return {
    strict: share(({ azure, emulator }) => isDeepStrictEqual(azure, emulator)),
    sent: share(({ azure, emulator }) => isDeepStrictEqual(azure.altered, emulator?.altered)),
    echo: share(({ azure }) => azure.altered.size === 0),
    azureAdded: { count, of: sum(({ azure }) => azure.added.size) },
    emulatorAdded: { count, of: sum(({ emulator }) => emulator?.added.size ?? 0) },
  };
}
