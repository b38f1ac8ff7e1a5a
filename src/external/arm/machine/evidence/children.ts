/** Children that a parent's body lists inline, and that have an object of their own. */
import { holdsChildren } from '../../../../azure/catalog/facts.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import type { Path } from '../../../../json/path.js';
import type { Owners } from '../../../client.js';
import type { Wanted } from '../../wanted.js';

/** A child that is not in the parent's spec, and has an object of its own, is that object's business. */
export function isHandedOver(wanted: Wanted, { kind, path }: Difference, owners: Owners | undefined): boolean {
  return kind !== 'changed' && ownedChild(wanted, path, owners) !== undefined;
}

/** The child that `path` leads into, if another object owns it. */
export function ownedChild(
  wanted: Wanted,
  path: Path,
  owners: Owners | undefined,
): { path: Path; owner: string } | undefined {
  const depth = path.findIndex((step) => typeof step === 'object');
  const [list, element] = [path[depth - 1], path[depth]];
  if (typeof list !== 'string' || typeof element !== 'object' || !holdsChildren(wanted, path.slice(0, depth))) {
    return undefined;
  }
  // A list is named as its elements' type is, except that AKS says `agentPoolProfiles` for `agentPools`.
  const id = element.key === 'id' ? element.value : `${wanted.id}/${list.replace(/Profiles$/, 's')}/${element.value}`;
  const owner = owners?.of(id);
  return owner === undefined ? undefined : { path: path.slice(0, depth + 1), owner };
}
