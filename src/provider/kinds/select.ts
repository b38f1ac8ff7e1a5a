import type { KindSummary } from '../../catalog/descriptor.js';
import { globPattern } from '../../json/text.js';
import { ARM_RESOURCE, crdNameOf, typeOf } from '../api.js';

/**
 * The kinds whose `<plural>.<group>` matches any glob. As in Crossplane's activation policies, `*` spans dots. A glob
 * that matches nothing is an error, since it is most likely a slip.
 */
export function selectKinds(kinds: readonly KindSummary[], globs: readonly string[]): KindSummary[] {
  const names = [ARM_RESOURCE, ...kinds.map(typeOf)].map(crdNameOf);
  const patterns = globs.map((glob) => {
    const pattern = globPattern(glob);
    if (names.some((name) => pattern.test(name))) return pattern;
    const near =
      names.find((name) => name.startsWith(glob.toLowerCase().split('.')[0] ?? '')) ?? '*.storage.arm.m.crossplane.io';
    throw new Error(
      `no kind matches ${JSON.stringify(glob)}: expected a glob over <plural>.<group>, such as '${near}'`,
    );
  });
  return kinds.filter((kind) => patterns.some((pattern) => pattern.test(crdNameOf(typeOf(kind)))));
}
