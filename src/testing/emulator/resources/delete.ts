import type { Address } from '../address.js';
import { BY_LOCATION, type Deletion } from '../behaviours/behaviour.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal, type Call, type Reply } from '../http.js';
import { sameText } from '../json.js';
import { accepted, acceptInVain, chooseCourse, type Course } from './course.js';
import { requireConditions, requireTurn } from './guards.js';
import { findById, requireAncestors, requireEntry, surroundings } from './lookup.js';
import { requireUnused } from './references.js';
import { PROVISIONING_STATE, withState } from './shape.js';
import { discard } from './soft-delete.js';
import type { Entry, Store } from '../state/store.js';
import { asShown, childrenOf } from './view.js';

export function deleteResource(cloud: Cloud, call: Call, address: Address): Reply {
  const { store } = cloud;
  const { builtIn, undeletable, heldBy, type, delete: usual } = behaviourOf(address.type);
  requireAncestors(store, address);
  if (builtIn || undeletable) throw refusal(405, 'MethodNotAllowed', `${type} cannot be deleted.`);

  // A creation that is still invisible is "not there" too, and lands all the same.
  const entry = address.level === 'group' ? requireEntry(store, address) : store.visible(address);
  if (!entry) return { status: 204 };
  if (entry.pending?.deleting) return accepted(cloud, call, usual.poll ? usual : BY_LOCATION, entry.pending.operation);

  if (heldBy !== undefined && childrenOf(store, entry, heldBy).length > 0) {
    throw refusal(409, 'CannotDeleteResource', `'${address.name}' cannot be deleted before its ${heldBy}.`);
  }

  requireUnused(store, entry);
  entry.behaviour.checkDelete?.(deletionOf(store, call, entry));
  const collision = requireTurn(cloud, address);
  requireConditions(call, address, entry);
  if (collision) return acceptInVain(cloud, call, address, usual, collision);

  const course = chooseCourse(cloud, call, usual, BY_LOCATION);
  if (course.pattern.poll) return dismantle(cloud, call, entry, course);
  const body = usual.withBody ? asShown(store, entry) : undefined;
  remove(cloud, call, entry);
  return { status: usual.status, body };
}

function remove(cloud: Cloud, call: Call, entry: Entry): void {
  const { store } = cloud;
  const { address, behaviour } = entry;
  const purgedBy = behaviour.softDelete?.purgedBy;
  if (typeof purgedBy === 'object' && sameText(call.query.get(purgedBy.parameter) ?? '', 'true')) store.remove(entry);
  else discard(cloud, entry);

  const parent = behaviour.onceDeleted && address.parent && store.find(address.parent);
  if (parent) (parent.deleted ??= new Set()).add(address.key);
  const taken = findById(store, behaviour.deletesToo?.(deletionOf(store, call, entry)));
  if (taken) discard(cloud, taken);
}

function deletionOf(store: Store, call: Call, { address, body }: Entry): Deletion {
  return { ...surroundings(store, address), stored: body, call };
}

function dismantle(cloud: Cloud, call: Call, entry: Entry, { pattern, ms, error }: Course): Reply {
  const { store, operations } = cloud;
  const { address, behaviour } = entry;

  function conclude(): void {
    if (!error) return remove(cloud, call, entry);
    entry.pending = undefined;
    const state = behaviour.state?.path === PROVISIONING_STATE ? 'Failed' : behaviour.state?.settled;
    store.update(entry, withState(behaviour, entry.body, state));
  }

  const operation = operations.begin({
    address,
    ms,
    error,
    finish() {
      if (entry.pending?.operation === operation) conclude();
      return { status: behaviour.history ? 204 : 200 };
    },
  });
  entry.pending = { operation, deleting: true };
  store.update(entry, withState(behaviour, entry.body, pattern.state ?? 'Deleting'));
  return accepted(cloud, call, pattern, operation);
}
