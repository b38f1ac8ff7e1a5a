/** What holds an update back. */
import { isAmong, isWithin } from '../../../../azure/catalog/conditions.js';
import { fieldAt, isImmutable, schemaOf } from '../../../../azure/catalog/facts.js';
import { overridesFor } from '../../../../azure/catalog/overrides.js';
import { partAt, partsOf } from '../../../../azure/catalog/parts.js';
import type { Part } from '../../../../azure/catalog/protocol.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { isShared, type DriftInput } from '../../../../azure/drift/drift.js';
import { listKey } from '../../../../azure/drift/lists.js';
import { sendsOwnBody, type Sending } from '../../../../azure/drift/update/ways.js';
import { missingSecrets } from '../../../../azure/drift/update/withheld.js';
import { covers, getAt, keyOf } from '../../../../json/access.js';
import { formatPath, parsePath, type Path } from '../../../../json/path.js';
import { listSome } from '../../../../json/text.js';
import { canonical, isList, type JsonObject } from '../../../../json/value.js';
import { describeChanges } from '../advice.js';
import type { SpecFacts } from '../decision.js';
import { ownedChild } from '../evidence/children.js';
import { editedCreateOnly } from '../evidence/create-only.js';
import type { Claimed, Settled } from '../state.js';

/** Why the update must not be sent, if it must not. */
export function failedPrecondition(
  known: Claimed | Settled,
  facts: SpecFacts,
  drift: readonly Difference[],
  observed: JsonObject,
): string | undefined {
  const { call, wanted } = facts;
  const immutable = drift.filter((difference) => isImmutable(wanted.type, difference.path) && isRealChange(difference));
  if (immutable.length > 0) {
    return (
      `Azure cannot change ${describeChanges(wanted, immutable)} once the resource exists, so nothing was sent. ` +
      "Go back to Azure's value, or make a new object for a new resource"
    );
  }
  const createOnly = known.phase === 'settled' ? editedCreateOnly(known.createOnly, facts) : [];
  if (createOnly.length > 0) {
    return (
      `Azure uses ${listSome(createOnly)} only when it creates the resource, so the new value cannot take effect, and ` +
      'nothing was sent. Go back to the old value, list the path in spec.arm.ignoreChanges, or make a new object for a ' +
      'new resource'
    );
  }
  // Writing such a child through its parent would start a fight that neither object ever wins.
  const [child] = drift.flatMap(({ path }) => ownedChild(wanted, path, call.otherOwners) ?? []);
  if (child) {
    return (
      `${formatPath(child.path)} is managed by ${child.owner}, which asks for something else, so nothing was sent. ` +
      'Take it out of this spec, or orphan that object'
    );
  }
  const ambiguous = drift.find(({ path }) => isShared(wanted, path) && repeatsName(wanted.desired, observed, path));
  if (ambiguous) {
    return (
      `two elements of ${formatPath(ambiguous.path)} have the same name, so the spec's cannot be told from others', and ` +
      'nothing was sent. Remove one of them, from the spec or in Azure'
    );
  }
  const { oneWay } = overridesFor(wanted.type);
  const undone = drift.filter((difference) => isWithin(oneWay, difference.path) && goesBack(difference));
  if (undone.length === 0) return undefined;
  return `Azure cannot lower or turn off ${describeChanges(wanted, undone)}, so nothing was sent. Use Azure's value`;
}

/**
 * What this request, or a later one for the same `changes`, would lose that Azure does not reveal. An update that could
 * only be sent in part is not begun.
 */
export function lostOnTheWay(
  { parts: reads = {} }: SpecFacts,
  input: DriftInput,
  changes: readonly Path[],
  { way, scope = [[]] }: Sending,
  body: JsonObject = {},
): string | undefined {
  const isOwnBody = sendsOwnBody(way);
  const parts = partsOf(input.type);
  for (const part of parts) {
    const [read, path] = [reads[part.path], parsePath(part.path)];
    if (!read || 'value' in read) continue;
    const isSent = isOwnBody && getAt(body, path) !== undefined;
    if (part.carried) {
      // A GET names the elements of a list, and those are judged below.
      const mayExist = !read.isAbsent && !fieldAt(schemaOf(input), path)?.items;
      if (mayExist && isOwnBody && !isSent && scope.some((each) => covers(each, path)))
        return `the update would lose ${part.path}, which cannot be read, so nothing was sent: ${read.refusal}`;
    } else if (isReplacedWhole(input, part) && (isSent || changes.some((each) => partAt(parts, each) === part))) {
      return `the update would lose what others have in ${part.path}, which cannot be read, so nothing was sent: ${read.refusal}`;
    }
  }
  const missing = isOwnBody ? missingSecrets(input, body).map(formatPath) : [];
  if (missing.length === 0) return undefined;
  return (
    `the update would lose ${listSome(missing)}, which Azure does not reveal, so nothing was sent. ` +
    'Put the list in the spec, with a value from a Secret for each element that is to stay'
  );
}

/** A PATCH of a part keeps what it leaves out, and a part that is one value has nothing of others'. */
function isReplacedWhole(input: DriftInput, { path, write }: Part): boolean {
  const hasMembers = typeof getAt(input.desired, parsePath(path)) === 'object';
  return isShared(input, parsePath(path)) || (hasMembers && write !== undefined && write.method !== 'PATCH');
}

/** Such a list cannot be merged by name, and would be replaced whole. */
function repeatsName(desired: JsonObject, observed: JsonObject, path: Path): boolean {
  const lists = [desired, observed].map((body) => getAt(body, path)).filter(isList);
  return lists.flat().every((element) => keyOf(element, 'name') !== undefined) && listKey(...lists) === undefined;
}

function goesBack({ desired, observed }: Difference): boolean {
  if (typeof desired === 'number' && typeof observed === 'number') return desired < observed;
  return isAmong(desired ?? null, [false, 'Disabled']) && isAmong(observed ?? null, [true, 'Enabled']);
}

/** A field that has no value yet may still take its first, and Azure is the judge of a change in case. */
function isRealChange({ desired, observed }: Difference): boolean {
  return (observed ?? '') !== '' && canonical(desired).toLowerCase() !== canonical(observed).toLowerCase();
}
