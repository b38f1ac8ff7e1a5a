import { isDeepStrictEqual } from 'node:util';
import type { Fields } from './api.ts';

export function pick<T extends object, Name extends keyof T>(from: T, names: readonly Name[]): Pick<T, Name> {
  return Object.fromEntries(names.flatMap((name) => (from[name] === undefined ? [] : [[name, from[name]]]))) as Pick<
    T,
    Name
  >;
}

/** The fields that `wanted` sets and `found` has otherwise. What the API adds is no difference. */
export function differences(wanted: Fields, found: Fields): string[] {
  return Object.keys(wanted).filter((name) => !isWithin(wanted[name], found[name]));
}

function isWithin(wanted: unknown, found: unknown): boolean {
  if (!wanted || !found || typeof wanted !== 'object' || typeof found !== 'object') {
    return isDeepStrictEqual(wanted, found);
  }
  if (Array.isArray(wanted) && wanted.length !== (found as unknown[]).length) return false;
  return differences(wanted as Fields, found as Fields).length === 0;
}
