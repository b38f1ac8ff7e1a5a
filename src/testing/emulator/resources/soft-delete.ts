import type { Address } from '../address.js';
import type { SoftDelete } from '../behaviours/behaviour.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal } from '../http.js';
import { sameText, valueAt, type Json } from '../json.js';
import { regionOf } from './locations.js';
import { withState } from './shape.js';
import type { Entry } from './store.js';

/** A deleted resource that can be recovered, and that holds its name until it is purged. */
export interface Remains {
  readonly entry: Entry;
  /** Role assignments and other extensions do not come back. */
  readonly children: readonly Entry[];
  readonly rule: SoftDelete;
  readonly deletedAt: number;
  purging?: boolean;
}

/** Removes a resource as a DELETE does: what can be recovered, itself or inside it, is kept aside. */
export function discard({ store, remains, operations }: Cloud, root: Entry): void {
  for (const entry of [root, ...store.descendants(root.address)]) {
    const rule = entry.behaviour.softDelete;
    if (!rule || rule.days(entry.body) === 0) continue;
    const children = store.descendants(entry.address).filter(({ address }) => address.level === 'child');
    remains.set(claimOf(entry.address), { entry, children, rule, deletedAt: operations.now });
  }
  store.remove(root);
}

/** What no two resources of a type can share. */
export function claimOf({ type, name, key }: Address): string {
  return behaviourOf(type).softDelete?.perGroup ? key : `${type}/${name}`.toLowerCase();
}

/** What a create brings back, if it asks to. Refuses one that a deleted resource is in the way of. */
export function remainsToRecover(cloud: Cloud, address: Address, sent: Json): Remains | undefined {
  const rule = behaviourOf(address.type).softDelete;
  if (!rule) return undefined;
  const found = cloud.remains.get(claimOf(address));
  const [path, value] = rule.recoveredBy;
  if (!sameText(JSON.stringify(valueAt(sent, path)), JSON.stringify(value))) {
    if (!found) return undefined;
    throw refusal(
      409,
      rule.nameHeld,
      `A resource named '${address.name}' exists in a deleted state. Recover or purge it.`,
    );
  }
  if (found?.purging) throw refusal(409, 'Conflict', `'${address.name}' is being purged.`);
  if (found?.entry.address.key === address.key && regionOf(found.entry.body) === regionOf(sent)) return found;
  throw refusal(400, 'BadRequest', `There is no deleted '${address.name}' to recover in this group and location.`);
}

/** It comes back as it was: nothing else in the request is applied. */
export function recover({ store, remains }: Cloud, { entry, children }: Remains): Entry {
  const revive = ({ address, behaviour, body }: Entry): Entry => {
    const revived = store.add(address, behaviour);
    store.update(revived, withState(behaviour, body, behaviour.state?.settled));
    return revived;
  };
  remains.delete(claimOf(entry.address));
  const recovered = revive(entry);
  children.forEach(revive);
  return recovered;
}
