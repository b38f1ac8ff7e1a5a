import { lineage, type Target } from '../address.js';
import { BY_LOCATION, type SoftDelete } from '../behaviours/behaviour.js';
import { SOFT_DELETED } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal, type Call, type Reply } from '../http.js';
import { sameText, valueAt, withValue, type Json } from '../json.js';
import { accepted, chooseCourse } from './course.js';
import { regionOf } from '../locations.js';
import type { DeletedRecord } from '../state/store.js';
import { claimOf } from './soft-delete.js';

const DAY_MS = 86_400_000;

/** Serves the records of deleted resources. Undefined for any other path. */
export function serveDeletedRecords(cloud: Cloud, call: Call, target: Target): Reply | undefined {
  if (target.kind === 'provider') return undefined;
  const address = target.kind === 'resource' ? target.address : target.parent;
  const all = (): DeletedRecord[] => [...cloud.deletedRecords.values()];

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

function purge(cloud: Cloud, call: Call, found: DeletedRecord): Reply {
  const { address } = found.entry;
  if (isProtected(found)) throw refusal(405, 'MethodNotAllowed', `'${address.name}' has purge protection.`);
  if (found.purging) throw refusal(409, 'Conflict', `'${address.name}' is being purged.`);
  const { pattern, ms, error } = chooseCourse(cloud, call, BY_LOCATION, BY_LOCATION);
  found.purging = true;

  function finish(): Reply {
    found.purging = false;
    if (!error) cloud.deletedRecords.delete(claimOf(address));
    return { status: 200 };
  }
  return accepted(cloud, call, pattern, cloud.operations.begin({ address, ms, error, finish }));
}

function isProtected({ entry }: DeletedRecord): boolean {
  return valueAt(entry.body, 'properties.enablePurgeProtection') === true;
}

function recordId({ entry: { address, body }, rule }: DeletedRecord): string {
  const group = rule.perGroup ? `/resourceGroups/${lineage(address)[2]?.name}` : '';
  const provider = `/subscriptions/${address.subscriptionId}/providers/${address.namespace}`;
  return `${provider}/locations/${regionOf(body)}${group}/${rule.records}/${address.name}`;
}

function describe(found: DeletedRecord): Json {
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
