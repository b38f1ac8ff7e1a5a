/** What `ref` and `secret` in a schema mean for the CRD, and for the runtime. */
import { formatPath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { referenceFieldSchema } from '../crds/references.js';
import type { InputRules, TargetKind } from '../inputs.js';
import { asJson, placesIn, referenceSuffixes, type Schema } from './schema.js';

/** The schema of what users write. A field that a reference field can fill is required only once that has been done. */
export function withReferenceFields(given: Schema): JsonObject {
  const { ref: _ref, secret: _secret, writeOnly: _writeOnly, ...schema } = given;
  const { properties, items, additionalProperties, required = [] } = schema;
  const members = Object.entries(properties ?? {}).flatMap(([field, member]) => {
    const facts = { field, target: member.ref, json: member.type !== 'string', required: required.includes(field) };
    const referenceFields = referenceSuffixes(member).map(
      (suffix) => [field + suffix, referenceFieldSchema(suffix, facts)] as const,
    );
    return member.secret ? referenceFields : [[field, withReferenceFields(member)] as const, ...referenceFields];
  });
  const written = required.filter((field) => !properties?.[field]?.ref && !properties?.[field]?.secret);
  return {
    ...asJson(schema),
    properties: properties && Object.fromEntries(members),
    required: written.length > 0 ? written : undefined,
    items: items && withReferenceFields(items),
    additionalProperties: additionalProperties && withReferenceFields(additionalProperties),
  };
}

export function inputsOf(forProvider: Schema, find: (kind: string) => TargetKind): InputRules {
  const places = placesIn(forProvider).map(({ schema, path }) => ({ ...schema, path: formatPath(path) }));
  return {
    references: places.flatMap(({ path, ref, type }) =>
      ref ? { path, targets: [find(ref)], many: type === 'array' ? 'list' : undefined } : [],
    ),
    secrets: places.flatMap(({ path, secret, type }) => (secret ? { path, json: type !== 'string' } : [])),
  };
}
