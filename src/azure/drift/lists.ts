import { keyOf } from '../../json/access.js';
import type { Match } from '../../json/path.js';
import { member, type Json } from '../../json/value.js';
import { SECRET } from './secret.js';

export const KEYS: readonly string[] = ['name', 'id'];
/** An access policy has no name. It is for a principal, or for a principal that comes through one application. */
const POLICY_KEY = 'objectId+applicationId';
export const PRINCIPAL_KEYS: readonly string[] = ['principalId', 'objectId', POLICY_KEY];

/**
 * What tells the elements of these lists apart, if anything does. Position never does. Nor does a secret, since keys end
 * up in paths, which are stored and shown.
 */
export function listKey(...lists: readonly (readonly Json[])[]): string | undefined {
  const elements = lists.flat();
  const allHave = (key: string): boolean =>
    elements.every((element) => typeof member(element, key) === 'string' && member(element, key) !== SECRET);
  const isUnique = (key: string): boolean =>
    lists.every((list) => new Set(list.map((element) => keyOf(element, key)?.toLowerCase())).size === list.length);
  const key = [...KEYS, 'principalId'].find((each) => allHave(each) && isUnique(each));
  // A vault takes several policies for one principal, and those of others must not be lost for that.
  if (key !== undefined || !allHave('objectId')) return key;
  return elements.some((element) => member(element, 'applicationId')) ? POLICY_KEY : 'objectId';
}

/** The elements of a keyed list, by their key in lower case. A key that comes again is numbered. */
export function byKey(list: readonly Json[], key: string): Map<string, { element: Json; step: ElementStep }> {
  const elements = new Map<string, { element: Json; step: ElementStep }>();
  for (const [index, element] of list.entries()) {
    const value = keyOf(element, key) ?? '';
    let name = value.toLowerCase();
    for (let count = 2; elements.has(name); count++) name = `${value.toLowerCase()}#${count}`;
    elements.set(name, { element, step: { key, value, index } });
  }
  return elements;
}

/** Every key that an element may be known by: a spec can give only its ID where Azure shows its name too. */
export function keysOf(element: Json): string[] {
  return KEYS.map((key) => member(element, key)).flatMap((key) => (typeof key === 'string' ? [key.toLowerCase()] : []));
}

/** A step to a keyed element. It carries the position too, since users may name the element either way. */
export interface ElementStep extends Match {
  readonly index: number;
}
