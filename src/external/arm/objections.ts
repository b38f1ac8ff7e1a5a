/** Updates that are refused before anything is stored or sent. */
import { isImmutable } from '../../catalog/facts.js';
import type { Difference } from '../../drift/compare.js';
import type { DriftInput } from '../../drift/drift.js';
import { missingSecrets } from '../../drift/withheld.js';
import { formatPath } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import { canonical, type JsonObject } from '../../json/value.js';
import { describeChanges } from './describe.js';
import type { Wanted } from './wanted.js';

export function checkMutable(wanted: Wanted, drift: readonly Difference[], secrets: readonly string[]): void {
  const changes = drift.filter((difference) => isImmutable(wanted.type, difference.path) && isRealChange(difference));
  if (changes.length === 0) return;
  throw new Error(
    `Azure cannot change ${describeChanges(wanted, changes, secrets)} once the resource exists, so nothing was sent. ` +
      "Go back to Azure's value, or make a new object for a new resource",
  );
}

/** A field that has no value yet may still take its first, and Azure is the judge of a change in case. */
function isRealChange({ desired, observed }: Difference): boolean {
  return (observed ?? '') !== '' && canonical(desired).toLowerCase() !== canonical(observed).toLowerCase();
}

export function checkSecretsSupplied(input: DriftInput, body: JsonObject): void {
  const missing = missingSecrets(input, body).map(formatPath);
  if (missing.length === 0) return;
  throw new Error(
    `the update would lose ${listSome(missing)}, which Azure does not reveal, so nothing was sent. ` +
      'Put the list in the spec, with a value from a Secret for each element that is to stay',
  );
}
