/** Values for a resource's tests and its example. */
import { sameJson, type Json, type JsonObject } from '../../../json/value.js';
import type { Schema } from '../../../runtime/library/schema.js';
import type { Resource } from './resources.js';

/** Stands for the name of a test, which has this length. */
export const NAME = '\0name-of-12\0';

export interface Sample {
  readonly forProvider: JsonObject;
  /** Only if the conformance suite can tell this sample's resource from others, before and after. */
  readonly update: JsonObject | undefined;
}

export function sampleOf({ forProvider: schema, compared, namedBy }: Resource): Sample {
  const fields = Object.entries(schema.properties ?? {}).filter(([, { secret }]) => !secret);
  const least = valueOf(schema) as JsonObject;
  const markers = fields.filter(([, inner]) => valueOf(inner) === NAME).map(([name]) => name);
  const changes = fields
    .filter(([name]) => compared.includes(name))
    .sort(([, a], [, b]) => Number(a.type === 'string') - Number(b.type === 'string'));

  for (const [name, inner] of changes) {
    const [first, second] = [valueOf(inner), otherValueOf(inner)];
    const others = markers.filter((each) => each !== name);
    const marker = namedBy === 'object' ? undefined : (others.find((each) => Object.hasOwn(least, each)) ?? others[0]);
    if (second === undefined || sameJson(first, second) || (namedBy === 'server' && !marker)) continue;
    return { forProvider: { ...least, ...(marker && { [marker]: NAME }), [name]: first }, update: { [name]: second } };
  }
  return { forProvider: least, update: undefined };
}

/** The least that the schema takes. */
function valueOf(schema: Schema): Json {
  const { type, items, properties = {}, required = [], minLength = 0, maxLength = Infinity, minItems = 0 } = schema;
  if (schema.enum?.[0] !== undefined) return schema.enum[0];
  if (type === 'boolean') return false;
  if (type === 'string') {
    return minLength <= NAME.length && NAME.length <= maxLength
      ? NAME
      : 'a'.repeat(Math.min(maxLength, minLength || 1));
  }
  if (type === 'array') return Array.from({ length: minItems }, () => (items ? valueOf(items) : {}));
  if (type !== 'object') return Math.min(Math.ceil(schema.minimum ?? 1), Math.floor(schema.maximum ?? Infinity));
  const members = Object.entries(properties).filter(([name]) => required.includes(name));
  return Object.fromEntries(
    members.map(([name, inner]) =>
      inner.secret
        ? [`${name}SecretRef`, { name: 'generated', key: name.replace(/[^\w.-]/g, '-'), generate: true }]
        : [name, valueOf(inner)],
    ),
  );
}

function otherValueOf(schema: Schema): Json | undefined {
  const first = valueOf(schema);
  if (schema.enum) return schema.enum[1];
  if (typeof first === 'number') return first + 1 <= (schema.maximum ?? Infinity) ? first + 1 : undefined;
  if (typeof first === 'boolean') return !first;
  return first === NAME ? 'another-text' : undefined;
}
