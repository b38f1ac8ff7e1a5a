import type { Field } from '../catalog/descriptor.js';
import type { Path } from '../../json/path.js';
import { canonical, digest, entries, isList, isObject, mapMembers, type Json } from '../../json/value.js';
import { withoutSecrets } from './secrecy.js';
import { SECRET } from './secret.js';
import { respell } from './spelling.js';

/**
 * A digest of what `observed` has in the members that `desired` sets, in any order. It leaves out what Azure adds, which
 * may move with each write, and each member that is a secret in any element, since elements may have changed places.
 */
export function digestOfParts(observed: Json, desired: Json, path: Path, schema: Field | undefined): string {
  const isSet = new Map<string, boolean>();
  for (const [route, isPlain] of routesIn(desired, '')) isSet.set(route, isPlain && isSet.get(route) !== false);

  function partsOf(value: Json, route: string): Json | undefined {
    if (!isSet.get(route) || value === null || route.endsWith('/etag')) return undefined;
    if (isList(value)) return value.map((item) => canonical(partsOf(item, `${route}/*`))).sort();
    return isObject(value) ? mapMembers(value, (item, key) => partsOf(item, `${route}/${key.toLowerCase()}`)) : value;
  }
  const screened = withoutSecrets(observed, path, { schema }) ?? null;
  return digest(partsOf(respell(screened, path), '') ?? null);
}

/** The way to each part of `value`, with `*` for any element, and whether that part is other than a secret. */
function routesIn(value: Json, route: string): [route: string, isPlain: boolean][] {
  const inner = isList(value)
    ? value.flatMap((item) => routesIn(item, `${route}/*`))
    : entries(isObject(value) ? value : {}).flatMap(([key, item]) => routesIn(item, `${route}/${key.toLowerCase()}`));
  return [[route, value !== SECRET], ...inner];
}
