/**
 * Values that Azure moves by itself, such as an autoscaled count, and parts that it will not show. They are Azure's once
 * it has had the spec's value.
 */
import { movingPaths } from '../../../../azure/drift/moving.js';
import { comparable } from '../../../../azure/drift/drift.js';
import { overlay } from '../../../../azure/drift/update/overlay.js';
import { covers, getAt } from '../../../../json/access.js';
import { formatPath, parsePath, type Path } from '../../../../json/path.js';
import { digest, member, type JsonObject } from '../../../../json/value.js';
import type { Wanted } from '../../wanted.js';
import type { AtRest, Entries } from '../state.js';

/** Stands in for the digest of a value that a write has yet to bring about. */
const PENDING = 'pending';

export interface Moving {
  readonly path: Path;
  /** Of the spec's value. */
  readonly digest: string;
}

/** Those that the spec sets, and that are unread or that the resource's settings, with the spec's laid over them, let Azure move. */
export function movingIn(wanted: Wanted, observed: JsonObject): Moving[] {
  const desired = comparable(wanted);
  const unread = (wanted.partsUnread ?? []).map(parsePath);
  return [...movingPaths(wanted.type, overlay(observed, desired), 'certain'), ...unread].flatMap((path) => {
    const value = getAt(desired, path);
    return value === undefined ? [] : [{ path, digest: digest(value) }];
  });
}

/** Those that have not been edited since Azure was given them. On adoption, the spec is taken to say where they began. */
export function leftToAzure(known: AtRest, wanted: Wanted, moving: readonly Moving[]): Path[] {
  if (known.phase === 'claimed') return [];
  const isUnedited = ({ path, digest: current }: Moving): boolean => {
    if (known.phase !== 'settled') return true;
    const given = member(known.moving, formatPath(path));
    return given === undefined ? known.applied.spec === wanted.inputs.spec : given === current;
  };
  return moving.filter(isUnedited).map(({ path }) => path);
}

/** What to store for them. `pending` are the paths at which Azure has yet to be seen with the spec's value. */
export function recordMoving(moving: readonly Moving[], pending: readonly Path[]): Entries | undefined {
  const isPending = (path: Path): boolean => pending.some((each) => covers(path, each) || covers(each, path));
  const entries = moving.map(({ path, digest: value }) => [formatPath(path), isPending(path) ? PENDING : value]);
  return entries.length > 0 ? (Object.fromEntries(entries) as Entries) : undefined;
}
