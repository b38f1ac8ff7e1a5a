import { parseId, type Address } from './address.js';
import type { Emulator } from './api.js';
import type { Cloud } from './cloud.js';
import { copy, type Json } from './json.js';
import { requireAncestors } from './resources/lookup.js';
import { readPart, writePart } from './resources/parts.js';
import { load, overwrite, save } from './resources/save.js';
import { claimOf, discard } from './resources/soft-delete.js';
import { readTags } from './resources/tags-api.js';
import { asShown, asStored } from './resources/view.js';

type BackDoor = Pick<
  Emulator,
  'get' | 'stored' | 'ids' | 'deployments' | 'softDeleted' | 'put' | 'load' | 'change' | 'remove'
>;

/** A test's own way to the resources: no tokens, operations, faults or log. */
export function backDoor(cloud: Cloud): BackDoor {
  const { store, deletedRecords, operations, subscriptions } = cloud;

  function locate(id: string): Address {
    operations.catchUp();
    const address = parseId(id);
    if (!address) throw new Error(`'${id}' is not the ID of a resource or a resource group`);
    return address;
  }

  function makeWay(id: string): Address {
    const address = locate(id);
    if (address.subscriptionId !== undefined) subscriptions.require(address.subscriptionId);
    requireAncestors(store, address);
    deletedRecords.delete(claimOf(address));
    return address;
  }

  return {
    get(id) {
      const address = locate(id);
      const entry = store.visible(address);
      const resource = entry ? asShown(store, entry) : (readPart(store, address) ?? readTags(cloud, address));
      return resource && copy(resource);
    },
    stored(id) {
      const address = locate(id);
      const entry = store.find(address);
      const resource = entry ? asStored(store, entry) : (readPart(store, address) ?? readTags(cloud, address));
      return resource && copy(resource);
    },
    ids() {
      operations.catchUp();
      return store
        .all()
        .flatMap(({ address, behaviour }) => (behaviour.builtIn || behaviour.history ? [] : [address.id]));
    },
    deployments() {
      operations.catchUp();
      return store.all().flatMap(({ address, behaviour }) => (behaviour.history ? [address.id] : []));
    },
    softDeleted() {
      operations.catchUp();
      return [...deletedRecords.values()].map(({ entry }) => entry.address.id);
    },
    put(id, body, apiVersion) {
      const [address, sent] = [makeWay(id), copy(body) as Json];
      if (!writePart(store, address, sent)) store.noteVersion(save(cloud, address, sent), apiVersion);
    },
    load: (id, body, apiVersion) => store.noteVersion(load(cloud, makeWay(id), copy(body) as Json), apiVersion),
    change(id, edit) {
      const entry = store.find(locate(id));
      if (!entry) throw new Error(`cannot change '${id}': it does not exist`);
      const resource = copy(asStored(store, entry));
      edit(resource);
      overwrite(cloud, entry, copy(resource));
    },
    remove(id, { soft = false } = {}) {
      const entry = store.find(locate(id));
      if (entry?.behaviour.builtIn) throw new Error(`cannot remove '${id}': it exists as long as its parent does`);
      if (entry && soft) discard(cloud, entry);
      else if (entry) store.remove(entry);
    },
  };
}
