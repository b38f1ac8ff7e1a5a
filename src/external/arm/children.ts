/** Children that a parent's spec lists inline, and that have an object of their own too. */
import { holdsChildren } from '../../catalog/facts.js';
import type { Difference } from '../../drift/compare.js';
import { formatPath, type Path } from '../../json/path.js';
import type { Owners } from '../client.js';
import type { Wanted } from './wanted.js';

/** A child that has left the parent's spec for an object of its own is that object's now. */
export function isHandedOver(wanted: Wanted, { kind, path }: Difference, owners: Owners | undefined): boolean {
  return kind === 'withdrawn' && ownedChild(wanted, path, owners) !== undefined;
}

/** Writing such a child through its parent would start a fight that neither object ever wins. */
export function checkChildrenFree(wanted: Wanted, drift: readonly Difference[], owners: Owners | undefined): void {
  const [child] = drift.flatMap(({ path }) => ownedChild(wanted, path, owners) ?? []);
  if (!child) return;
  throw new Error(
    `${formatPath(child.path)} is managed by ${child.owner}, which asks for something else, so nothing was sent. ` +
      'Take it out of this spec, or orphan that object',
  );
}

/** The child that `path` leads into, if another object owns it. */
function ownedChild(wanted: Wanted, path: Path, owners: Owners | undefined): { path: Path; owner: string } | undefined {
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
