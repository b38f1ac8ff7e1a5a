import { CATALOG, type Catalog } from '../../azure/catalog/catalog.js';
import type { KindSummary } from '../../azure/catalog/descriptor.js';
import { crdNameOf, type ResourceType } from '../../kube/objects.js';
import { selectByCrdName } from '../../runtime/crds/names.js';
import { BASE_KINDS, typeOf } from '../api.js';
import { defaultKinds } from './default-kinds.js';

/** The generated kinds that match any glob. A glob may also match the base kinds, which are always there. */
export function selectKinds(kinds: readonly KindSummary[], globs: readonly string[]): KindSummary[] {
  const nameOf = (kind: KindSummary | ResourceType): string => crdNameOf('service' in kind ? typeOf(kind) : kind);
  return selectByCrdName([...BASE_KINDS, ...kinds], nameOf, globs).filter(
    (kind): kind is KindSummary => 'service' in kind,
  );
}

/** The kinds of a package. Whoever made a catalogue has already chosen its kinds. */
export function chooseKinds(catalog: Catalog, globs: readonly string[] | undefined): readonly KindSummary[] {
  if (globs) return selectKinds(catalog.kinds, globs);
  return catalog === CATALOG ? defaultKinds(catalog) : catalog.kinds;
}
