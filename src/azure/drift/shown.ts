/** Where a type shows a value in a way of its own. */
import { expand, getAt, replaceAt, setAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { isAmong } from '../catalog/conditions.js';
import { overridesFor } from '../catalog/overrides.js';

/** `observed` as most types would show it: a mask as asterisks, and each value where it was sent. */
export function inUsualForm(type: string, desired: JsonObject, observed: JsonObject): JsonObject {
  const { masks = {}, shownAt = {} } = overridesFor(type);
  const masked = Object.entries(masks).reduce(
    (body, [path, mask]) =>
      replaceAt(body, parsePath(path), (value) =>
        typeof value === 'string' && new RegExp(mask).test(value) ? '****' : value,
      ),
    observed,
  );
  return Object.entries(shownAt).reduce((body, [from, to]) => {
    const [path] = expand(desired, parsePath(from));
    const elsewhere = getAt(body, parsePath(to)) ?? null;
    // The spec may use either of Azure's names for the value, as SQL takes `Standard` and `S0`.
    if (!path || elsewhere === null || isAmong(getAt(body, path) ?? null, [getAt(desired, path) ?? null])) return body;
    return setAt(body, path, elsewhere);
  }, masked);
}
