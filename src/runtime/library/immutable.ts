/** Holds immutable fields to their rule where the API server cannot: it never sees what references and `valuesFrom` give. */
import { setAt } from '../../json/access.js';
import { formatPath, parsePath, type Path } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import { canonical, digest, entries, isList, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import { underCurrentNames } from './former-names.js';
import type { SpecCall } from './notes.js';
import type { Schema } from './schema.js';

/** `self == oldSelf` or `self.x == oldSelf.x`, either way round, and without spaces. */
const UNCHANGED = /^(?:self((?:\.\w+)*)==oldSelf\1|oldSelf((?:\.\w+)*)==self\2)$/;
const SECRET = '\0secret';

/** A digest of each immutable value, by its path. One that holds a secret's fingerprint begins with the object's UID. */
export function immutablesIn(schema: Schema, { spec, secrets = [], objectUid }: SpecCall): JsonObject | undefined {
  const shown = secrets.reduce(
    (rest, { path, fingerprint }) => setAt(rest, parsePath(path), SECRET + fingerprint),
    spec.forProvider,
  );
  const found = [...walk(schema, underCurrentNames(schema, shown), [], [])].map(([path, value]) => {
    const isSecret = canonical(value).includes(JSON.stringify(SECRET).slice(0, -1));
    return [formatPath(['spec', 'forProvider', ...path]), `${isSecret ? `${objectUid} ` : ''}${digest(value)}`];
  });
  return found.length > 0 ? (Object.fromEntries(found) as JsonObject) : undefined;
}

/** As for the API server, a field that was or is unset has not changed. */
export function checkUnchanged(before: JsonObject | undefined, now: JsonObject = {}): void {
  const uidIn = (text: Json): string | undefined => /^(.*) /.exec(text as string)?.[1];
  const changed = entries(now).filter(([path, value]) => {
    const last = member(before, path) ?? value;
    // A restore changes every fingerprint.
    const isRestored = uidIn(last) !== undefined && uidIn(value) !== undefined && uidIn(last) !== uidIn(value);
    return last !== value && !isRestored;
  });
  if (changed.length === 0) return;
  throw new Error(
    `${listSome(changed.map(([path]) => path))} cannot be changed, but now resolves to another value; put the old one ` +
      'back. If the resource has the new one, set spec.managementPolicies to [Observe] until the object is Synced',
  );
}

/** `inherited` has the paths, from here down, that rules further up hold fixed. */
function* walk(schema: Schema, value: Json, path: Path, inherited: readonly string[][]): Generator<[Path, Json]> {
  const fixed = [...inherited, ...fixedBy(schema)];
  if (fixed.some(({ length }) => length === 0)) {
    const isUnordered = isList(value) && (schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic';
    yield [path, isUnordered ? value.map(canonical).sort() : value];
    return;
  }
  for (const [name, inner] of isObject(value) ? entries(value) : []) {
    const below = schema.properties?.[name] ?? schema.additionalProperties;
    const rest = fixed.filter(([first]) => first === name).map((steps) => steps.slice(1));
    if (below) yield* walk(below, inner, [...path, name], rest);
  }
  // Only in a list with keys does an element have an old self.
  const keys = schema['x-kubernetes-list-map-keys'] as readonly string[] | undefined;
  if (!keys || !schema.items || !isList(value)) return;
  for (const element of value) {
    const key = keys.map((name) => canonical(member(element, name)).replaceAll('"', '')).join('+');
    yield* walk(schema.items, element, [...path, { key: keys.join('+'), value: key }], []);
  }
}

function fixedBy(schema: Schema): string[][] {
  const rules = (schema['x-kubernetes-validations'] ?? []) as readonly { readonly rule: string }[];
  return rules
    .filter(({ rule }) => !/\|\||\?/.test(rule))
    .flatMap(({ rule }) => rule.replace(/\s/g, '').split('&&'))
    .map((term) => UNCHANGED.exec(term))
    .flatMap((match) => (match ? [(match[1] ?? match[2] ?? '').split('.').slice(1)] : []));
}
