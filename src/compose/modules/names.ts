/** Users' resources are found again by these names, so what goes into one must never change. */
import { createHash } from 'node:crypto';

export interface NameRules {
  /** Lower-case letters that say what it is, such as `st`. */
  readonly prefix: string;
  /** The default is 60. */
  readonly maxLength?: number;
  /** The default is true. */
  readonly hyphens?: boolean;
}

const HASH_LENGTH = 8;

/** The prefix, as much of `words` as fits, and a hash of `identity`, which keeps shortened names apart. */
export function azureName(
  { prefix, maxLength = 60, hyphens = true }: NameRules,
  words: readonly string[],
  identity: readonly string[],
): string {
  const joint = hyphens ? '-' : '';
  const room = maxLength - HASH_LENGTH - joint.length;
  if (!/^[a-z][a-z\d]*$/.test(prefix) || prefix.length > room) {
    throw new Error(
      `a name's prefix must be of a-z and 0-9, begin with a letter, and leave room for ${HASH_LENGTH + joint.length} more characters`,
    );
  }
  const readable = [prefix, ...words].join('-').replace(/-+/g, joint).slice(0, room).replace(/-$/, '');
  const name = readable + joint + hashOf([prefix, ...identity]);
  // Azure refuses these two anywhere in the name of what has an endpoint.
  return name.replaceAll('microsoft', 'mcrsft').replaceAll('windows', 'wndws');
}

export function hashOf(identity: readonly string[]): string {
  const number = createHash('sha256').update(JSON.stringify(identity)).digest().readBigUInt64BE();
  return number.toString(36).padStart(HASH_LENGTH, '0').slice(-HASH_LENGTH);
}

/** Any text as a part of a Kubernetes name. Text that had to be changed gains a hash, so that two stay two. */
export function asPart(text: string): string {
  const slug = slugOf(text);
  return slug === text ? slug : [slug, hashOf([text])].filter(Boolean).join('-');
}

export function slugOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 54)
    .replace(/^-|-$/g, '');
}

export function asVariable(name: string): string {
  return name.toUpperCase().replaceAll('-', '_');
}
