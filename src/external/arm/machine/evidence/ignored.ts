/** What an update has to change, so that the read after it can tell "stored in Azure's own form" from "ignored". */
import { fieldAt, schemaOf } from '../../../../azure/catalog/facts.js';
import { hasEntry, toEntries, UNEXPLAINED, wasHonoured } from '../../../../azure/drift/baseline.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { isUnverifiable } from '../../../../azure/drift/unverifiable.js';
import { looksSecret } from '../../../../azure/drift/secrecy.js';
import { holdsSecret } from '../../../../azure/drift/secret.js';
import { isTag } from '../../../../azure/drift/spelling.js';
import { covers } from '../../../../json/access.js';
import { formatPath, parsePath } from '../../../../json/path.js';
import { canonical, digest, isList, isObject, member, type Json, type JsonObject } from '../../../../json/value.js';
import type { Wanted } from '../../wanted.js';
import { secretsSent, type Claimed, type Entries, type Settled } from '../state.js';

/** The differences that Azure cannot be said to have made: it had honoured the field, or had another value before any write. */
export function toRepairs(
  { baseline, unconfirmed }: Claimed | Settled,
  wanted: Wanted,
  drift: readonly Difference[],
  observed: JsonObject,
): Entries {
  // What first showed after a write of this very value may be what Azure makes of it.
  const isSinceCreate = member(baseline.differences, '') !== undefined;
  const isOld = (difference: Difference): boolean => !isSinceCreate && !hasEntry(unconfirmed?.differences, difference);
  const contradicts = ({ kind, desired, ...change }: Difference): boolean =>
    kind === 'changed' &&
    desired !== undefined &&
    // A policy may overrule any tag.
    !isTag(change.path) &&
    !isUnverifiable({ ...wanted, observed }, { ...change, desired }) &&
    !looksSecret(desired, change.path, { schema: schemaOf(wanted) }) &&
    // SQL answers with the tier as the SKU's name, and shows the name that it was given elsewhere.
    !(formatPath(change.path) === 'sku.name' && canonical(observed).includes(canonical(desired))) &&
    !mayBeFormOf(desired, change.observed ?? null);
  return toEntries(drift.filter((each) => wasHonoured(baseline, each) || (isOld(each) && contradicts(each))));
}

/**
 * The differences that, if they outlive a write, may only mean that it went the wrong way. A PATCH or the Tags API can
 * answer yes and do nothing, and so can a PUT. A field that no read has ever shown proves nothing by staying away.
 */
export function toFallback(
  { baseline }: Claimed | Settled,
  wanted: Wanted,
  drift: readonly Difference[],
  observed: JsonObject,
  repairs: Entries,
): Entries {
  const isDoubtful = ({ desired, ...difference }: Difference): boolean =>
    desired !== undefined &&
    (isTag(difference.path) || (difference.observed ?? null) === null) &&
    !isUnverifiable({ ...wanted, observed }, { ...difference, desired }) &&
    (member(baseline.differences, formatPath(difference.path)) ?? UNEXPLAINED) === UNEXPLAINED;
  return { ...repairs, ...toEntries(drift.filter(isDoubtful)) };
}

/** Whether `shown` could be Azure's way of storing `sent`, as `17.2` is of `17`. 2048 is no form of 4096, nor `true` of `false`. */
function mayBeFormOf(sent: Json, shown: Json): boolean {
  if (shown === null || holdsSecret([sent, shown]) || isObject(sent) || isObject(shown)) return true;
  // These leave the choice to Azure. A document in XML or JSON comes back as the service prints it.
  if (sent === 0 || sent === -1 || (typeof sent === 'string' && /^default$|^\s*[<{[]/i.test(sent))) return true;
  if (isList(sent)) return !isList(shown) || sent.every((each) => shown.some((other) => mayBeFormOf(each, other)));
  if (typeof sent !== 'string' && typeof sent === typeof shown) return sent === shown;
  const [a, b] = [sent, shown].map((value) => canonical(value).replace(/[\W_]/g, '').toLowerCase()) as [string, string];
  return a.includes(b) || b.includes(a);
}

/** What an update is to take out, with a digest of each value. A digest can be guessed at, so no secret is among them. */
export function toRemovals(known: Claimed | Settled, wanted: Wanted, drift: readonly Difference[]): Entries {
  const secretPaths = Object.keys(secretsSent(known)).map(parsePath);
  const isSecret = ({ path, observed = null }: Difference): boolean =>
    secretPaths.some((secret) => covers(secret, path) || covers(path, secret)) ||
    looksSecret(observed, path, { schema: schemaOf(wanted) });
  const removed = drift.filter((difference) => difference.kind === 'withdrawn' && !isSecret(difference));
  return Object.fromEntries(removed.map(({ path, observed }) => [formatPath(path), digest(observed)]));
}

/** The update was to take this out, and it is there unchanged. Another value is a default, and so a success. */
export function hasStayed(removals: Entries | undefined, { path, observed }: Difference): boolean {
  return member(removals, formatPath(path)) === digest(observed);
}

/** A switch, a number or a choice always has some value, so the one that stayed may simply be the default. */
export function mayBeDefault(wanted: Wanted, { path, observed }: Difference): boolean {
  const field = fieldAt(schemaOf(wanted), path);
  const isChoice = field?.type === 'string' && (field.enum ?? field.known) !== undefined;
  return !isTag(path) && (typeof observed === 'boolean' || typeof observed === 'number' || isChoice);
}
