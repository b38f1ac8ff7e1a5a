import { parseArmId, TENANT, withoutFinalSlash } from '../../identifiers/parse.js';
import { isFullId } from '../../identifiers/resolve.js';
import type { Entry } from './entry.js';
import type { LinksOf } from './links.js';
import { namespaceOf } from '../../runtime/resource.js';

const PLACEMENT = ['parentId', 'resourceGroupName', 'resourceId'];
const GROUP_ID = /^\/subscriptions\/[^/]+\/resourceGroups\/([^/]+)\/?$/i;

/** Far deeper than Azure nests. Only references that run in a circle, or in a senseless chain, get here. */
const MAX_DEPTH = 16;

/** The object that each one sits under: by its ARM ID, and until it has one, by the placement in its spec. */
export function findParents(entries: readonly Entry[], linksOf: LinksOf): Map<Entry, Entry> {
  // By ID or group name. Several objects may show one resource, and a child goes to the one in its own namespace.
  const holders = new Map<string, Entry>();
  for (const entry of entries.toReversed()) {
    if (entry.id === undefined) continue;
    const namespace = namespaceOf(entry.object);
    const group = GROUP_ID.exec(entry.id)?.[1];
    holders.set(keyFor('', entry.id), entry).set(keyFor(namespace, entry.id), entry);
    if (group !== undefined) holders.set(keyFor(namespace, group), entry);
  }

  const nearest = (start: string | undefined, namespace: string): Entry | undefined => {
    for (let id = start, steps = 0; id !== undefined && steps < MAX_DEPTH; id = parentIdOf(id), steps++) {
      const holder = holders.get(keyFor(namespace, id)) ?? (isFullId(id) ? holders.get(keyFor('', id)) : undefined);
      if (holder) return holder;
    }
    return undefined;
  };
  const parentOf = (entry: Entry): Entry | undefined => {
    const [{ spec }, namespace] = [entry.object, namespaceOf(entry.object)];
    if (entry.id !== undefined) return nearest(parentIdOf(entry.id), namespace);
    const link = linksOf(entry).find(({ path }) => PLACEMENT.includes(path));
    const given = PLACEMENT.map((field) => spec.forProvider[field]).find((value) => typeof value === 'string');
    return link ? link.target : nearest(given, namespace);
  };

  const parents = new Map(entries.map((entry) => [entry, parentOf(entry)]));
  const isRooted = (entry: Entry | undefined, depth = 0): boolean =>
    !entry || (depth < MAX_DEPTH && isRooted(parents.get(entry), depth + 1));
  return new Map([...parents].flatMap(([entry, parent]) => (parent && isRooted(entry) ? [[entry, parent]] : [])));
}

function keyFor(namespace: string, idOrGroup: string): string {
  return `${namespace} ${withoutFinalSlash(idOrGroup).toLowerCase()}`;
}

function parentIdOf(id: string): string | undefined {
  try {
    const { parentId } = parseArmId(id);
    return parentId === TENANT ? undefined : parentId;
  } catch {
    // Anyone can write an annotation, and one bad object must not hide the rest.
    return undefined;
  }
}
