import type { Match } from '../json/path.js';
import { member, type Json } from '../json/value.js';
import { SECRET } from './secret.js';

export const KEYS: readonly string[] = ['name', 'id'];

/**
 * The member that tells the elements of these lists apart, if there is one. Position never does. Nor does a secret,
 * since keys end up in paths, which are stored and shown.
 */
export function listKey(...lists: readonly (readonly Json[])[]): string | undefined {
  return KEYS.find((key) =>
    lists.every((list) => {
      const values = list.map((element) => member(element, key));
      return (
        values.every((value) => typeof value === 'string') &&
        !values.includes(SECRET) &&
        new Set(values.map((value) => value.toLowerCase())).size === list.length
      );
    }),
  );
}

/** The elements of a keyed list, by their key in lower case. */
export function byKey(list: readonly Json[], key: string): Map<string, { element: Json; step: ElementStep }> {
  return new Map(
    list.map((element, index) => {
      const value = member(element, key) as string;
      return [value.toLowerCase(), { element, step: { key, value, index } }];
    }),
  );
}

/** Every key that an element may be known by: a spec can give only its ID where Azure shows its name too. */
export function keysOf(element: Json): string[] {
  return KEYS.map((key) => member(element, key)).flatMap((key) => (typeof key === 'string' ? [key.toLowerCase()] : []));
}

/** A step to a keyed element. It carries the position too, since users may name the element either way. */
export interface ElementStep extends Match {
  readonly index: number;
}
