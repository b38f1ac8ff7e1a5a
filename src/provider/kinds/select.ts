import type { KindSummary } from '../../azure/catalog/descriptor.js';
import { selectByCrdName } from '../../runtime/crds/names.js';
import { ARM_RESOURCE, crdNameOf, typeOf } from '../api.js';

/** The generated kinds that match any glob. A glob may also match `ArmResource`, which is always there. */
export function selectKinds(kinds: readonly KindSummary[], globs: readonly string[]): KindSummary[] {
  const nameOf = (kind: KindSummary | undefined): string => crdNameOf(kind ? typeOf(kind) : ARM_RESOURCE);
  return selectByCrdName([undefined, ...kinds], nameOf, globs).filter((kind) => kind !== undefined);
}
