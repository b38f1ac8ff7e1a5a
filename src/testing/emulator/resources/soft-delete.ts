import type { Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal } from '../http.js';
import { sameText, valueAt, type Json } from '../json.js';
import { regionOf } from '../locations.js';
import { withState } from './shape.js';
import type { DeletedRecord, Entry } from '../state/store.js';

/** Removes a resource as a DELETE does: what can be recovered, itself or inside it, is kept aside. */
export function discard({ store, deletedRecords, operations }: Cloud, root: Entry): void {
  for (const entry of [root, ...store.descendants(root.address)]) {
    const rule = entry.behaviour.softDelete;
    if (!rule || rule.days(entry.body) === 0) continue;
    const children = store.descendants(entry.address).filter(({ address }) => address.level === 'child');
    deletedRecords.set(claimOf(entry.address), { entry, children, rule, deletedAt: operations.now });
  }
  store.remove(root);
}

/** What no two resources of a type can share. */
export function claimOf({ type, name, key }: Address): string {
  return behaviourOf(type).softDelete?.perGroup ? key : `${type}/${name}`.toLowerCase();
}

/** What a create brings back, if it asks to. Refuses one that a deleted resource is in the way of. */
export function recordToRecover(cloud: Cloud, address: Address, sent: Json): DeletedRecord | undefined {
  const rule = behaviourOf(address.type).softDelete;
  if (!rule) return undefined;
  const found = cloud.deletedRecords.get(claimOf(address));
  if (rule.recoveredBy === 'any create') {
    if (!found || regionOf(found.entry.body) === regionOf(sent)) return found;
    throw refusal(
      409,
      rule.nameHeld,
      `A resource named '${address.name}' exists in a deleted state, in another region.`,
    );
  }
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
export function recover({ store, deletedRecords }: Cloud, { entry, children }: DeletedRecord): Entry {
  const revive = ({ address, behaviour, body }: Entry): Entry => {
    const revived = store.add(address, behaviour);
    store.update(revived, withState(behaviour, body, behaviour.state?.settled));
    return revived;
  };
  deletedRecords.delete(claimOf(entry.address));
  const recovered = revive(entry);
  children.forEach(revive);
  return recovered;
}
