/** The values that `observe` cannot read back: secrets, and fields that are `writeOnly`. */
import { expand, getAt, setAt } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import { digest, member, type JsonObject } from '../../json/value.js';
import { underCurrentNames } from './former-names.js';
import type { SpecCall } from './notes.js';
import { placesIn, type Schema } from './schema.js';

/** By path. None tells anything of a secret. */
export function fingerprintsIn(schema: Schema, call: SpecCall): JsonObject | undefined {
  const ofSecrets = (call.secrets ?? []).map(({ path, fingerprint }) => [path, fingerprint] as const);
  const all = [...writeOnlyIn(schema, call), ...ofSecrets];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

/** The path and the digest of each write-only value that is set. */
export function writeOnlyIn(schema: Schema, { spec, secrets = [] }: SpecCall): (readonly [string, string])[] {
  const places = placesIn(schema).filter((place) => place.schema.writeOnly);
  if (places.length === 0) return [];
  const masked = secrets.reduce((rest, { path }) => setAt(rest, parsePath(path), null), spec.forProvider);
  const shown = underCurrentNames(schema, masked);
  return places
    .flatMap(({ path }) => expand(shown, path))
    .filter((path) => getAt(shown, path) !== undefined)
    .map((path) => [formatPath(path), digest(getAt(shown, path))]);
}

/** The paths of those that were added, changed or removed since they were last sent. */
export function unsentPaths(wanted: JsonObject | undefined, sent: JsonObject | undefined): string[] {
  return Object.keys({ ...sent, ...wanted }).filter((path) => member(sent, path) !== member(wanted, path));
}
