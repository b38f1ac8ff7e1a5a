import { removeAll } from '../json/access.js';
import { parsePath, type Path } from '../json/path.js';
import { isList, isObject, mapMembers, type Json, type JsonObject } from '../json/value.js';
import { isTag } from './spelling.js';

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
  const isState = (path: Path): boolean => path.at(-1) === 'provisioningState' && !isTag(path);
  return prune(removeAll(body, SERVER_OWNED), (value, path) => value === null || isState(path));
}

/** What can be sent back from a live resource. A secret that Azure masked or blanked would be set to its mask. */
export function writable(live: JsonObject): JsonObject {
  const isMasked = (value: Json): boolean =>
    isList(value) ? value.some((element) => element !== '' && isMask(element)) : isMask(value);
  return prune(asked(live), (value, path) => !isTag(path) && isMasked(value));
}

/** A lone `*` is no mask: it is how rules say "any port" or "any address". */
export function isMask(value: Json): boolean {
  return typeof value === 'string' && /^(|\*{2,}|<?redacted>?)$/i.test(value);
}

function prune(body: JsonObject, unwanted: (value: Json, path: Path) => boolean, path: Path = []): JsonObject {
  return mapMembers(body, (member, key) => {
    const here = [...path, key];
    const visit = (value: Json): Json =>
      isList(value) ? value.map(visit) : isObject(value) ? prune(value, unwanted, here) : value;
    return unwanted(member, here) ? undefined : visit(member);
  });
}
