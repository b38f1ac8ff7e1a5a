import { removeAll } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { isList, isObject, mapMembers, type Json, type JsonObject } from '../../json/value.js';
import { mayBeEmpty } from './places.js';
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
  const isNoPlace = (value: Json, path: Path): boolean => value === '' && path.length === 1 && path[0] === 'location';
  return prune(
    removeAll(body, SERVER_OWNED),
    (value, path) => value === null || isState(path) || isNoPlace(value, path),
  );
}

/** What can be sent back from a live resource. A secret that Azure masked or blanked would be set to its mask. */
export function writable(live: JsonObject): JsonObject {
  const isMasked = (value: Json, path: Path): boolean =>
    isList(value)
      ? value.some((element) => element !== '' && isMask(element))
      : isMask(value) && !(value === '' && mayBeEmpty(path));
  return prune(asked(live), (value, path) => !isTag(path) && isMasked(value, path));
}

/** A lone `*` is no mask: it is how rules say "any port" or "any address". Some masks leave a key's ends showing. */
export function isMask(value: Json): boolean {
  return (
    typeof value === 'string' &&
    /^(|\*{2,}|<?redacted>?|[\w-]{0,8}\*{4,}[\w=-]{0,8})$|=(\[key hidden\]|\*{3,})(;|$)/i.test(value)
  );
}

function prune(body: JsonObject, unwanted: (value: Json, path: Path) => boolean, path: Path = []): JsonObject {
  return mapMembers(body, (member, key) => {
    const here = [...path, key];
    const visit = (value: Json): Json => {
      if (isList(value)) return value.map(visit);
      if (!isObject(value)) return value;
      // The name of a variable says whether a blank in it hides a secret.
      const name = isList(member) ? value.name : undefined;
      return prune(value, unwanted, typeof name === 'string' ? [...here, { key: 'name', value: name }] : here);
    };
    return unwanted(member, here) ? undefined : visit(member);
  });
}
