import { CATALOG, type Catalog } from '../../azure/catalog/catalog.js';
import type { KindSummary } from '../../azure/catalog/descriptor.js';
import { parseArmId } from '../../identifiers/parse.js';
import { defaultKinds } from '../../provider/kinds/default-kinds.js';
import { selectKinds } from '../../provider/kinds/select.js';

/** The kinds that `armature package` would put in a package, given the same flags. */
export function chooseKinds(catalog: Catalog, globs: readonly string[] | undefined): readonly KindSummary[] {
  if (globs) return selectKinds(catalog.kinds, globs);
  return catalog === CATALOG ? defaultKinds(catalog) : catalog.kinds;
}

/** Throws for any that is no ID. Those that `az … -o tsv` prints on Windows end in a carriage return. */
export function toRoots(given: readonly string[]): string[] {
  const ids = given.map((id) => id.trim());
  for (const id of ids) parseArmId(id);
  return ids;
}
