/** What `formerly` in a schema means: a field that users may still write under the name that it had before. */
import { entries, isList, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import type { Schema } from './schema.js';

/** The schema with each renamed field under both names. That one of them is required is checked on a reconcile. */
export function withFormerNames({ formerly: _formerly, ...schema }: Schema): Schema {
  const { properties, items, additionalProperties, required } = schema;
  const members = Object.entries(properties ?? {}).flatMap(([name, inner]): [string, Schema][] => {
    const current = withFormerNames(inner);
    if (!inner.formerly) return [[name, current]];
    const description = `The former name of ${name}. While it is set, it wins.`;
    return [
      [name, current],
      [inner.formerly, { ...current, default: undefined, description }],
    ];
  });
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(members) }),
    ...(required && { required: required.filter((name) => !properties?.[name]?.formerly) }),
    ...(items && { items: withFormerNames(items) }),
    ...(additionalProperties && { additionalProperties: withFormerNames(additionalProperties) }),
  };
}

/** The former name wins, since the API server gives the current one its default whether or not that is set. */
export function underCurrentNames(schema: Schema, forProvider: JsonObject): JsonObject {
  return renamed(schema, forProvider) as JsonObject;
}

function renamed(schema: Schema | undefined, value: Json): Json {
  if (isList(value)) return value.map((element) => renamed(schema?.items, element));
  if (!schema || !isObject(value)) return value;
  const { properties = {}, additionalProperties } = schema;
  const members = new Map(entries(value));
  for (const [name, { formerly }] of Object.entries(properties)) {
    const former = formerly === undefined ? undefined : member(value, formerly);
    if (formerly !== undefined && former !== undefined) members.set(name, former).delete(formerly);
  }
  const schemaOf = (name: string): Schema | undefined =>
    Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
  return Object.fromEntries([...members].map(([name, inner]) => [name, renamed(schemaOf(name), inner)]));
}
