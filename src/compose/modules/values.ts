/** Text that is not known while an App is composed. The provider fills it in, from `valuesFrom`. */
import type { KeyReference } from '../../runtime/inputs.js';
import type { KindName } from './kinds.js';

/** Registered, so that a package with a copy of Armature of its own makes values that this copy knows. */
const PARTS: unique symbol = Symbol.for('armature.compose.value');

export type Source = ({ readonly of: Handle; readonly path: string } | { readonly secret: KeyReference }) & {
  readonly encode?: 'url';
  /** It is only waited for, and adds no text. */
  readonly awaited?: true;
};

/** A text that is known only later, such as a field of a resource. Join it to others with {@link text}. */
export interface Value {
  readonly [PARTS]: readonly (string | Source)[];
}

/** A resource of any kind. Put it in an `xRef` or `xRefs` field to refer to it. */
export interface Handle {
  readonly kind: KindName;
  /** Unique in its App. */
  readonly key: string;
  /** A role assignment has none, since the provider derives it. */
  readonly azureName: string | undefined;
  /** Its ARM ID. */
  readonly id: Value;
  /** A key of its connection Secret. */
  detail(key: string): Value;
  rename(azureName: string): void;
}

/** A text that is known now, or later. */
export type Text = string | Value;

export function valueOf(...parts: readonly (string | Source)[]): Value {
  const value = {
    [PARTS]: parts,
    toJSON: () => parts,
    toString(): never {
      throw new Error('a value that Azure gives later was used as a string; join it with text`…`');
    },
  };
  return value;
}

export function isValue(value: unknown): value is Value {
  return typeof value === 'object' && value !== null && PARTS in value;
}

export function partsOf(value: Text): readonly (string | Source)[] {
  return isValue(value) ? value[PARTS] : [value];
}

/**
 * A template literal that may hold values. It is a plain string if all of them are known.
 *
 * @example
 * const url = text`https://${site.field('properties.defaultHostName')}/health`;
 */
export function text<Values extends readonly (Text | number)[]>(
  literals: TemplateStringsArray,
  ...values: Values
): Joined<Values> {
  const parts = literals.flatMap((literal, at) => {
    const value = values[at] ?? '';
    return [literal, ...partsOf(typeof value === 'number' ? String(value) : value)];
  });
  return joined(parts) as Joined<Values>;
}

type Joined<Values extends readonly unknown[]> = true extends {
  [At in keyof Values]: Values[At] extends Value ? true : false;
}[number]
  ? Value
  : Text;

/** The value, made safe for one part of a URL. */
export function urlEncoded(value: Text): Text {
  return joined(
    partsOf(value).map((part) => (typeof part === 'string' ? encodeURIComponent(part) : { ...part, encode: 'url' })),
  );
}

/** The value, held back until `resource` is Ready. What is given it then needs that resource, as if it referred to it. */
export function after(resource: Handle, value: Text): Value {
  return valueOf({ of: resource, path: 'id', awaited: true }, ...partsOf(value));
}

/** A key of a Secret in the App's namespace. */
export function secret({ name, key }: KeyReference): Value {
  return valueOf({ secret: { name, key } });
}

/** Whether any part of it comes from a Secret. */
export function isSecret(value: Text): value is Value {
  return partsOf(value).some((part) => typeof part !== 'string' && 'secret' in part);
}

function joined(parts: readonly (string | Source)[]): Text {
  const merged: (string | Source)[] = [];
  for (const part of parts) {
    const last = merged.at(-1);
    if (typeof part === 'string' && typeof last === 'string') merged[merged.length - 1] = last + part;
    else if (part !== '') merged.push(part);
  }
  return merged.every((part) => typeof part === 'string') ? merged.join('') : valueOf(...merged);
}
