import { isResource, lineage, parseId, type Address } from '../address.js';
import type { Find, Reading } from '../behaviours/behaviour.js';
import { behaviourOf } from '../behaviours/index.js';
import { gatewayRefusal, refusal, type Refusal } from '../http.js';
import type { Json } from '../json.js';
import type { Entry, Store } from '../state/store.js';

/** The resource, or the 404 for the outermost part of its ID that is missing. */
export function requireEntry(store: Store, address: Address): Entry {
  requireAncestors(store, address);
  const entry = store.visible(address);
  if (!entry) throw notFound(address);
  return entry;
}

export function requireAncestors(store: Store, { parent, level }: Address): void {
  if (parent) requireContainer(store, parent, level === 'child');
}

/** Refuses unless `container` is there to hold children, or else to be a scope. */
export function requireContainer(store: Store, container: Address, ofChildren: boolean): void {
  const missing = lineage(container).find((address) => isResource(address) && !store.visible(address));
  if (!missing) return;
  if (missing.level === 'group' || !ofChildren) throw notFound(missing);
  throw gatewayRefusal(404, 'ParentResourceNotFound', `The parent resource '${missing.id}' could not be found.`);
}

function finder(store: Store): Find {
  return (id) => findById(store, id)?.body;
}

export function findById(store: Store, id: string | undefined): Entry | undefined {
  const address = id === undefined ? undefined : parseId(id);
  return address && store.visible(address);
}

/** What a type's rules may see of other resources. */
export function surroundings(store: Store, address: Address): Reading {
  const bodies = (entries: Entry[]): Json[] => entries.map((entry) => ({ ...entry.body, id: entry.address.id }));
  return {
    address,
    find: finder(store),
    under: (parent, type) => bodies(store.under(parent, type)),
    all: (type) => bodies(store.ofType(type)),
  };
}

function notFound({ level, type, name }: Address): Refusal {
  if (level === 'group') {
    return gatewayRefusal(404, 'ResourceGroupNotFound', `Resource group '${name}' could not be found.`);
  }
  // The gateway indexes top-level resources only. For the rest, each resource provider has a code of its own.
  const code = behaviourOf(type).notFound ?? (level === 'child' ? 'NotFound' : undefined);
  const message = `The resource '${type}/${name}' was not found.`;
  return code ? refusal(404, code, message) : gatewayRefusal(404, 'ResourceNotFound', message);
}
