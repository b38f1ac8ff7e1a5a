/** An update is due. It is built on a read made just now, since most types have no ETag to catch a later change. */
import type { LiveResource } from '../../../../azure/http/client.js';
import { isImmutable, schemaOf } from '../../../../azure/catalog/facts.js';
import { unexplained, wasHonoured } from '../../../../azure/drift/baseline.js';
import { updateBody } from '../../../../azure/drift/update/bodies.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { ignoring, pathsOf } from '../../../../azure/drift/drift.js';
import { secretTextsIn } from '../../../../azure/drift/secrecy.js';
import { unite } from '../../../../azure/drift/shape.js';
import { missingSecrets } from '../../../../azure/drift/update/withheld.js';
import { formatPath } from '../../../../json/path.js';
import { listSome } from '../../../../json/text.js';
import { canonical, type JsonObject } from '../../../../json/value.js';
import { inputsSent, withoutOmitted } from '../../wanted.js';
import { describeChanges } from '../advice.js';
import { ownedChild } from '../evidence/children.js';
import { editedCreateOnly } from '../evidence/create-only.js';
import { refuse, type Decision, type SpecFacts } from '../decision.js';
import { intend, toAction } from '../follow.js';
import { toRemovals, toRepairs } from '../evidence/ignored.js';
import { knownOf, type Claimed, type Settled, type State } from '../state.js';

export function decideUpdate(
  state: State,
  facts: SpecFacts,
  live: LiveResource,
  drift: readonly Difference[],
  now: number,
): Decision {
  const { call, wanted } = facts;
  // Verifying leaves a resource that the object owns in one of these two phases.
  const known = knownOf(state) as Claimed | Settled;
  const input = { ...wanted, observed: live.body };
  const body = withoutOmitted(wanted, updateBody(input, drift, call.spec.arm?.updateMode ?? 'Merge'));
  const problem = failedPrecondition(known, facts, drift, live.body, body);
  if (problem !== undefined) return refuse(state, problem);

  const secrets = [...wanted.secrets, ...secretTextsIn(body, { schema: schemaOf(wanted), desired: wanted.desired })];
  const isIgnored = ignoring(wanted);
  const write = {
    verb: 'update',
    inputs: inputsSent(wanted, (path) => !isIgnored(path)),
    repairs: toRepairs(known, wanted, drift, live.body),
    removals: toRemovals(known, wanted, drift),
    echoesSecrets: secrets.some((text) => !wanted.secrets.includes(text)) || undefined,
  } as const;
  const unproven = drift.filter((difference) => !wasHonoured(known.baseline, difference)).map(({ path }) => path);
  // From here on the new paths may be in Azure, and must be taken out again if the spec drops them.
  const baseline = {
    paths: unite(known.baseline.paths, pathsOf(wanted)),
    differences: { ...known.baseline.differences, ...unexplained(unproven) },
  };
  const inDoubt = known.phase === 'settled' ? { ...known, applied: { secrets: known.applied.secrets } } : known;
  const headers: Record<string, string> = live.etag === undefined ? {} : { 'if-match': live.etag };
  return intend(state, { ...inDoubt, baseline }, write, toAction(facts, { body, headers, secrets }), facts, now);
}

/** Why the update must not be sent, if it must not. */
function failedPrecondition(
  known: Claimed | Settled,
  facts: SpecFacts,
  drift: readonly Difference[],
  observed: JsonObject,
  body: JsonObject,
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
  const missing = missingSecrets({ ...wanted, observed }, body).map(formatPath);
  if (missing.length === 0) return undefined;
  return (
    `the update would lose ${listSome(missing)}, which Azure does not reveal, so nothing was sent. ` +
    'Put the list in the spec, with a value from a Secret for each element that is to stay'
  );
}

/** A field that has no value yet may still take its first, and Azure is the judge of a change in case. */
function isRealChange({ desired, observed }: Difference): boolean {
  return (observed ?? '') !== '' && canonical(desired).toLowerCase() !== canonical(observed).toLowerCase();
}
