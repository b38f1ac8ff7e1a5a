import { member, type Json } from '../../json/value.js';

const KEYS = ['name', 'path', 'id'];

/** The member that tells the elements of each of these lists apart, if there is one. */
export function keyOf(...lists: readonly (readonly Json[])[]): string | undefined {
  return KEYS.find((key) =>
    lists.every((list) => {
      const values = list.map((element) => member(element, key));
      return values.every((value) => typeof value === 'string') && new Set(values).size === list.length;
    }),
  );
}
