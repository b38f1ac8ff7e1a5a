/** Holds an object to its CRD's schema, and puts ajv's errors into words. */
import { quoted } from '../../../identifiers/names.js';
import type { Path } from '../../../json/path.js';
import { listSome } from '../../../json/text.js';
import { canonical, isList, member, type Json, type JsonObject } from '../../../json/value.js';
import { walk, type Described, type Schema } from '../../../runtime/crds/strict.js';
import { violationsIn, type Violation } from '../../../runtime/crds/violations.js';
import type { Finding } from '../finding.js';
import type { Rules } from '../kinds.js';
import { strayField } from './stray.js';
import { closest, didYouMean } from '../suggest.js';

const NOUNS: Readonly<Record<string, string>> = {
  string: 'a string',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'a boolean',
  object: 'an object',
  array: 'a list',
};

export function checkShape(object: JsonObject, rules: Rules): Finding[] {
  // A value of the wrong type is in no enumeration either.
  const worthSaying = violationsIn(object, rules.schema).filter(
    ({ error, value, schema }) =>
      error.keyword !== 'enum' || typeof value === 'string' || (typeof value === 'number' && schema.type !== 'string'),
  );
  return [
    ...worthSaying.map((violation) => explain(violation, rules)),
    ...[...walk(rules.schema, object)].flatMap(repeatedKeys),
  ];
}

function explain({ error, path, value, schema }: Violation, rules: Rules): Finding {
  if (error.keyword === 'additionalProperties') return strayField(path, error.params.additionalProperty, rules);
  if (error.keyword === 'type') return wrongType(path, value, schema);
  if (error.keyword === 'required') {
    return { path: [...path, error.params.missingProperty], cause: 'this field is required', next: 'add it' };
  }
  if (error.keyword === 'enum') {
    const [given, allowed] = [value as string | number, error.params.allowedValues as string[]];
    const guess = typeof given === 'string' ? didYouMean(closest(given, allowed)) : undefined;
    const shown = typeof given === 'string' ? quoted(given) : given;
    return { path, cause: `${shown} is not an allowed value`, next: guess ?? `use one of ${listSome(allowed, 20)}` };
  }
  if (error.keyword === 'minLength' && value === '') return { path, cause: 'it is empty', next: 'give it a value' };
  const { keyword, message } = error;
  return { path, cause: `it ${message}`, next: keyword.startsWith('max') ? 'use fewer' : 'correct it', keyword };
}

/** Never shows the value: a secret that is written where its reference belongs ends up here. */
export function wrongType(path: Path, value: Json, schema: Schema): Finding {
  const found = value === null ? 'nothing' : NOUNS[isList(value) ? 'array' : typeof value];
  return { path, cause: `expected ${NOUNS[schema.type ?? '']}, found ${found}`, next: adviceFor(value, schema) };
}

function adviceFor(value: Json, { type, properties = {}, required }: Schema): string {
  if (value === null) return 'fill it in, or remove it';
  if (type === 'array') return 'put it in [ ], or begin each element with "- "';
  if (type === 'object') {
    if (isList(value)) return 'write its members as key: value, with no "- " before them';
    const members = required ?? Object.keys(properties);
    return members.length > 0 ? `give it members: ${listSome(members)}` : 'write its members as key: value';
  }
  if (typeof value === 'object') return 'give a single value';
  if (type === 'string') {
    return `put it in quotes${typeof value === 'boolean' ? ': kubectl reads yes, no, on, off, y and n as booleans too' : ''}`;
  }
  return type === 'boolean' ? 'write true or false, without quotes' : 'write it in digits, without quotes or a unit';
}

function repeatedKeys({ path, value, schema }: Described): Finding[] {
  const keys = schema['x-kubernetes-list-map-keys'];
  if (!keys || !isList(value)) return [];
  const seen = new Set<string>();
  return value.flatMap((element, index) => {
    const parts = keys.map((key) => member(element, key));
    const repeated = seen.has(canonical(parts)) && !parts.includes(undefined);
    seen.add(canonical(parts));
    const cause = `an earlier element has the same ${keys.join(' and ')}`;
    return repeated ? [{ path: [...path, index], cause, next: 'change or remove one of them' }] : [];
  });
}
