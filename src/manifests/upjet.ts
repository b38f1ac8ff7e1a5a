import { textIn } from '../json/access.js';
import type { JsonObject } from '../json/value.js';

/** A kind of provider-upjet-azure, in any version. */
export interface UpjetKind {
  /** The first word of its API group, or `azure` for the group that has none. */
  readonly group: string;
  readonly kind: string;
  readonly isNamespaced: boolean;
}

/** Nothing for an object of any other API. */
export function upjetKindOf(object: JsonObject): UpjetKind | undefined {
  const found = /^(?:([a-z\d]+)\.)?azure\.(m\.)?upbound\.io\//.exec(textIn(object, 'apiVersion'));
  if (!found) return undefined;
  return { group: found[1] ?? 'azure', kind: textIn(object, 'kind'), isNamespaced: found[2] !== undefined };
}
