import { randomUUID } from 'node:crypto';
import type { Path } from '../../json/path.js';
import { canonical, type Json } from '../../json/value.js';
import type { ArmTarget } from '../request.js';

export interface Parameter {
  readonly kind: 'parameter';
  readonly name: string;
  readonly type: 'string' | 'secureString' | 'secureObject';
  readonly description: string;
  /** The hole is this member of the parameter, and not all of it. */
  readonly member?: string;
}

/** A value that only ARM can fill in. Its texts may hold other holes. */
export type Hole =
  | Parameter
  | { readonly kind: 'subscription' }
  | { readonly kind: 'tenant' }
  | { readonly kind: 'reference'; readonly target: ArmTarget; readonly path: Path }
  | {
      readonly kind: 'call';
      readonly name: 'guid' | 'json' | 'resourceId' | 'uriComponent';
      readonly texts: readonly string[];
    };

export const SUBSCRIPTION_ID: Parameter = {
  kind: 'parameter',
  name: 'subscriptionId',
  type: 'string',
  description: 'The subscription of the resources that name none.',
};

const MAX_NAME_LENGTH = 100;

/**
 * Gives each hole a token, which passes for text through whatever builds IDs and bodies. Tokens hold a random mark, so
 * no user can write one, and the mark never reaches a template.
 */
export class Holes {
  readonly #mark = randomUUID();
  readonly #tokens = new RegExp(`((?:\\{|%7B)${this.#mark}-\\d+(?:\\}|%7D))`);
  readonly #holes = new Map<string, Hole>();
  readonly #tokensByHole = new Map<string, string>();
  /** In lower case, as ARM compares them. */
  readonly #names = new Set([SUBSCRIPTION_ID.name.toLowerCase()]);

  /** The same hole always gets the same token. */
  token(hole: Hole): string {
    const key = canonical(hole);
    const token = this.#tokensByHole.get(key) ?? `{${this.#mark}-${this.#holes.size}}`;
    this.#tokensByHole.set(key, token);
    this.#holes.set(token, hole);
    return token;
  }

  /** A name for a parameter that no other has. */
  claimName(...words: readonly string[]): string {
    const stem = words.join('_').replace(/\W+/g, '_').slice(0, MAX_NAME_LENGTH);
    let name = stem;
    for (let count = 2; this.#names.has(name.toLowerCase()); count += 1) name = `${stem}_${count}`;
    this.#names.add(name.toLowerCase());
    return name;
  }

  /** The literal pieces of `text`, and its holes. */
  split(text: string): (string | Hole)[] {
    const pieces = text.split(this.#tokens).map((piece, index) => (index % 2 === 0 ? piece : this.#holeOf(piece)));
    return pieces.filter((piece) => piece !== '');
  }

  /** The holes at any depth of `value`, keys included. */
  within(value: Json): Hole[] {
    return this.split(JSON.stringify(value))
      .filter((piece) => typeof piece !== 'string')
      .flatMap((hole) => (hole.kind === 'call' ? [hole, ...this.within(hole.texts)] : [hole]));
  }

  /** `text` for people to read. */
  describe(text: string): string {
    const nameOf = (hole: Hole): string => {
      if (hole.kind === 'call') return `${hole.name}(${this.describe(hole.texts.join(', '))})`;
      return hole.kind === 'parameter' ? hole.name : hole.kind;
    };
    return this.split(text)
      .map((piece) => (typeof piece === 'string' ? piece : `{${nameOf(piece)}}`))
      .join('');
  }

  /** A token that was encoded for a URL stands for its value, encoded likewise. */
  #holeOf(token: string): Hole {
    return this.#holes.get(token) ?? { kind: 'call', name: 'uriComponent', texts: [decodeURIComponent(token)] };
  }
}
