import { CATALOG, type Catalog } from '../../azure/catalog/catalog.js';
import type { KindSummary } from '../../azure/catalog/descriptor.js';
import { crdNameOf } from '../../kube/objects.js';
import { selectByCrdName } from '../../runtime/crds/names.js';
import { ARM_RESOURCE, typeOf } from '../api.js';
import { defaultKinds } from './default-kinds.js';

/** The generated kinds that match any glob. A glob may also match `ArmResource`, which is always there. */
export function selectKinds(kinds: readonly KindSummary[], globs: readonly string[]): KindSummary[] {
  const nameOf = (kind: KindSummary | undefined): string => crdNameOf(kind ? typeOf(kind) : ARM_RESOURCE);
  return selectByCrdName([undefined, ...kinds], nameOf, globs).filter((kind) => kind !== undefined);
}

/** The kinds of a package. Whoever made a catalogue has already chosen its kinds. */
export function chooseKinds(catalog: Catalog, globs: readonly string[] | undefined): readonly KindSummary[] {
  if (globs) return selectKinds(catalog.kinds, globs);
  return catalog === CATALOG ? defaultKinds(catalog) : catalog.kinds;
}
