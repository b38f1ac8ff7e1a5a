import type { Match } from '../json/path.js';
import { member, type Json } from '../json/value.js';

/** The member that tells the elements of these lists apart, if there is one. Position never does. */
export function listKey(...lists: readonly (readonly Json[])[]): string | undefined {
  return ['name', 'id'].find((key) =>
    lists.every((list) => {
      const values = list.map((element) => member(element, key));
      return (
        values.every((value) => typeof value === 'string') &&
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

/** A step to a keyed element. It carries the position too, since users may name the element either way. */
export interface ElementStep extends Match {
  readonly index: number;
}
