import { lineage, type Address, type Target } from '../address.js';
import { BY_LOCATION, type SoftDelete } from '../behaviours/behaviour.js';
import { behaviourOf, SOFT_DELETED } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal, type Call, type Reply } from '../http.js';
import { sameText, valueAt, withValue, type Json } from '../json.js';
import { accepted, chooseCourse } from './course.js';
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

const DAY_MS = 86_400_000;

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

/** Serves the records of deleted resources. Undefined for any other path. */
export function serveRemains(cloud: Cloud, call: Call, target: Target): Reply | undefined {
  if (target.kind === 'provider') return undefined;
  const address = target.kind === 'resource' ? target.address : target.parent;
  const all = (): Remains[] => [...cloud.remains.values()];

  if (target.kind === 'collection' && address.level === 'subscription') {
    const rule = ruleOf(target.namespace, target.segment);
    if (!rule || call.method !== 'GET') return undefined;
    const listed = all().filter(
      (each) => each.rule === rule && sameText(each.entry.address.subscriptionId, address.name),
    );
    return cloud.pager.page(call, { items: () => listed, keyOf: recordId, render: describe });
  }

  const rule = address.level === 'child' ? ruleOf(address.namespace, address.type.split('/').at(-1)) : undefined;
  if (!rule) return undefined;
  const found = all().find((each) => sameText(recordId(each), address.id));
  if (!found) throw refusal(404, rule.notFound, `The deleted resource '${address.name}' does not exist.`);
  const verb = target.kind === 'collection' ? `${call.method} ${target.segment.toLowerCase()}` : call.method;
  if (verb === 'GET') return { status: 200, body: describe(found) };
  if (verb === rule.purgedBy) return purge(cloud, call, found);
  throw refusal(405, 'MethodNotAllowed', `${call.method} is not supported on '${call.path}'.`);
}

function ruleOf(namespace: string | undefined, records: string | undefined): SoftDelete | undefined {
  return SOFT_DELETED.find(
    ({ type, softDelete }) => sameText(type.split('/')[0], namespace) && sameText(softDelete?.records, records),
  )?.softDelete;
}

function purge(cloud: Cloud, call: Call, found: Remains): Reply {
  const { address } = found.entry;
  if (isProtected(found)) throw refusal(405, 'MethodNotAllowed', `'${address.name}' has purge protection.`);
  if (found.purging) throw refusal(409, 'Conflict', `'${address.name}' is being purged.`);
  const { pattern, ms, error } = chooseCourse(cloud, call, BY_LOCATION, BY_LOCATION);
  found.purging = true;

  function finish(): Reply {
    found.purging = false;
    if (!error) cloud.remains.delete(claimOf(address));
    return { status: 200 };
  }
  return accepted(cloud, call, pattern, cloud.operations.begin({ address, ms, error, finish }));
}

function isProtected({ entry }: Remains): boolean {
  return valueAt(entry.body, 'properties.enablePurgeProtection') === true;
}

function recordId({ entry: { address, body }, rule }: Remains): string {
  const group = rule.perGroup ? `/resourceGroups/${lineage(address)[2]?.name}` : '';
  const provider = `/subscriptions/${address.subscriptionId}/providers/${address.namespace}`;
  return `${provider}/locations/${regionOf(body)}${group}/${rule.records}/${address.name}`;
}

function describe(found: Remains): Json {
  const { entry, rule, deletedAt } = found;
  const { location, tags, kind, sku } = entry.body;
  const dates = {
    deletionDate: new Date(deletedAt).toISOString(),
    scheduledPurgeDate: new Date(deletedAt + rule.days(entry.body) * DAY_MS).toISOString(),
  };
  const identity = {
    id: recordId(found),
    name: entry.address.name,
    type: `${entry.address.namespace}/${rule.records}`,
  };
  const record = {
    nested: { properties: { ...dates, location, tags, purgeProtectionEnabled: isProtected(found) || undefined } },
    resource: { location, tags, kind, sku, properties: dates },
    bare: { location, properties: dates },
  }[rule.shape];
  return rule.formerId
    ? withValue({ ...identity, ...record }, rule.formerId, entry.address.id)
    : { ...identity, ...record };
}
