/** What holds an update back. */
import { isAmong, isWithin } from '../../../../azure/catalog/conditions.js';
import { isImmutable } from '../../../../azure/catalog/facts.js';
import { overridesFor } from '../../../../azure/catalog/overrides.js';
import { partAt, partsOf } from '../../../../azure/catalog/parts.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { isShared, type DriftInput } from '../../../../azure/drift/drift.js';
import type { Sending, Stage } from '../../../../azure/drift/update/ways.js';
import { missingSecrets } from '../../../../azure/drift/update/withheld.js';
import { expand } from '../../../../json/access.js';
import { formatPath, parsePath } from '../../../../json/path.js';
import { listSome } from '../../../../json/text.js';
import { canonical, type JsonObject } from '../../../../json/value.js';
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
  const { oneWay } = overridesFor(wanted.type);
  const undone = drift.filter((difference) => isWithin(oneWay, difference.path) && goesBack(difference));
  if (undone.length === 0) return undefined;
  return `Azure cannot lower or turn off ${describeChanges(wanted, undone)}, so nothing was sent. Use Azure's value`;
}

/** What this request would lose that Azure does not reveal, if anything. */
export function lostOnTheWay(
  { parts = {} }: SpecFacts,
  input: DriftInput,
  { paths }: Stage,
  { way, scope }: Sending,
  body: JsonObject = {},
): string | undefined {
  const compared = partsOf(input.type).filter(({ carried }) => !carried);
  const written =
    way === 'part' ? [...paths, ...(scope ?? [])] : compared.flatMap(({ path }) => expand(body, parsePath(path)));
  for (const { path } of written.flatMap((each) => partAt(compared, each) ?? [])) {
    const read = parts[path];
    // A PATCH of the part keeps what it leaves out. A list of others' elements is replaced whole.
    if (read && 'refusal' in read && isShared(input, parsePath(path))) {
      return `the update would lose what others have in ${path}, which cannot be read, so nothing was sent: ${read.refusal}`;
    }
  }
  const missing = way === 'part' || way === 'tags' ? [] : missingSecrets(input, body).map(formatPath);
  if (missing.length === 0) return undefined;
  return (
    `the update would lose ${listSome(missing)}, which Azure does not reveal, so nothing was sent. ` +
    'Put the list in the spec, with a value from a Secret for each element that is to stay'
  );
}

function goesBack({ desired, observed }: Difference): boolean {
  if (typeof desired === 'number' && typeof observed === 'number') return desired < observed;
  return isAmong(desired ?? null, [false, 'Disabled']) && isAmong(observed ?? null, [true, 'Enabled']);
}

/** A field that has no value yet may still take its first, and Azure is the judge of a change in case. */
function isRealChange({ desired, observed }: Difference): boolean {
  return (observed ?? '') !== '' && canonical(desired).toLowerCase() !== canonical(observed).toLowerCase();
}
