import { removeAll } from '../json/access.js';
import { parsePath } from '../json/path.js';
import { isList, isObject, mapMembers, type Json, type JsonObject } from '../json/value.js';

const SERVER_OWNED = [
  'id',
  'name',
  'type',
  'etag',
  'eTag',
  'systemData',
  'identity.principalId',
  'identity.tenantId',
  'identity.userAssignedIdentities[*].principalId',
  'identity.userAssignedIdentities[*].clientId',
].map(parsePath);

/**
 * What a body asks for. A null asks for nothing: YAML makes one of every key left blank, and a blank `subnets:` must
 * not read as "no subnets".
 */
export function asked(body: JsonObject): JsonObject {
  return prune(removeAll(body, SERVER_OWNED), (value, key) => value === null || key === 'provisioningState');
}

/** What can be sent back from a live resource. A secret that Azure masked or blanked would be set to its mask. */
export function writable(live: JsonObject): JsonObject {
  const { tags, ...rest } = asked(live);
  return { ...prune(rest, isMask), ...(tags !== undefined && { tags }) };
}

/** A lone `*` is no mask: it is how rules say "any port" or "any address". */
export function isMask(value: Json): boolean {
  return typeof value === 'string' && /^(|\*{2,}|<?redacted>?)$/i.test(value);
}

function prune(body: JsonObject, unwanted: (value: Json, key: string) => boolean): JsonObject {
  const visit = (value: Json): Json =>
    isList(value) ? value.map(visit) : isObject(value) ? prune(value, unwanted) : value;
  return mapMembers(body, (value, key) => (unwanted(value, key) ? undefined : visit(value)));
}
