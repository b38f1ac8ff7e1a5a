/** An update is due. It is built on a read made just now, since most types have no ETag to catch a later change. */
import { schemaOf } from '../../../../azure/catalog/facts.js';
import { overridesFor } from '../../../../azure/catalog/overrides.js';
import { partsOf } from '../../../../azure/catalog/parts.js';
import { hasEntry, unexplained, wasHonoured } from '../../../../azure/drift/baseline.js';
import type { Difference } from '../../../../azure/drift/compare.js';
import { equivalentsIn, ignoring, pathsOf } from '../../../../azure/drift/drift.js';
import { secretTextsIn } from '../../../../azure/drift/secrecy.js';
import { unite, withdrawnFrom } from '../../../../azure/drift/shape.js';
import { stagesOf, type Change, type Sending, type Stage } from '../../../../azure/drift/update/ways.js';
import type { LiveResource, Request } from '../../../../azure/http/client.js';
import { provisioningPhase } from '../../../../azure/http/operations.js';
import { tagsRequest } from '../../../../azure/http/tags.js';
import { covers, getAt, removeAll, setAt } from '../../../../json/access.js';
import { formatPath, parsePath, type Path } from '../../../../json/path.js';
import { isTaggable } from '../../owner-tag.js';
import { requestFor, toRequest } from '../../requests.js';
import { viaDeployment } from '../../spec.js';
import { inputsSent, rotatedSecrets, withoutOmitted } from '../../wanted.js';
import { goesOn, refuse, type Decision, type Need, type SpecFacts } from '../decision.js';
import { toFallback, toRemovals, toRepairs } from '../evidence/ignored.js';
import { movingIn, recordMoving } from '../evidence/moved.js';
import { intend, toAction } from '../follow.js';
import { knownOf, secretsSent, type Claimed, type Settled, type State, type Write } from '../state.js';
import { chooseWay, triedBy } from '../fallback.js';
import { withParts } from '../parts.js';
import { failedPrecondition, lostOnTheWay } from './preconditions.js';
import { followUp, prepare } from './steps.js';

/** A part that a write would lose is read first, unless the write goes to the Tags API. */
export function decideUpdate(
  before: State,
  facts: SpecFacts,
  live: LiveResource,
  drift: readonly Difference[],
  now: number,
): Decision | Need {
  const carried = partsOf(facts.wanted.type, live.body).filter((part) => part.carried);
  const asShown = decideWrite(before, facts, live, drift, now);
  const isByTags = 'action' in asShown && 'write' in asShown.next && asShown.next.write.way === 'tags';
  if (carried.length === 0 || isByTags) return asShown;
  const whole = withParts(facts, live, carried);
  return 'read' in whole ? whole : decideWrite(before, whole.facts, whole.live, drift, now);
}

function decideWrite(
  before: State,
  facts: SpecFacts,
  live: LiveResource,
  drift: readonly Difference[],
  now: number,
): Decision | Need {
  const { wanted } = facts;
  // Verifying leaves a resource that the object owns in one of these two phases.
  const known = knownOf(before) as Claimed | Settled;
  const isFailedCreate = known.phase === 'claimed' && known.failed && provisioningPhase(live.body) === 'failed';
  if (isFailedCreate && overridesFor(wanted.type).deleteFailedCreate && facts.handOverTo === undefined) {
    // The claim may be a restored copy's, and a later failure of the original's looks the same.
    if (!facts.isOwner) return { read: 'isOwner' };
    if (!facts.isEmpty) return { read: 'isEmpty' };
    const request = requestFor(wanted, 'delete', { method: 'DELETE' }, live);
    return intend(before, known, { verb: 'purge' }, { is: 'send', request, secrets: [] }, facts, now);
  }
  const change = changeFor(known, facts, live, drift);
  const paths = [...drift.map(({ path }) => path), ...(change.rotated ?? [])];
  const owed = followUp(before, facts, live, paths, now);
  if (owed) return owed;
  const problem = failedPrecondition(known, facts, drift, live.body);
  if (problem !== undefined) return refuse(before, problem);

  const [stage] = stagesOf(change) as unknown as [Stage];
  const [sending, hasNext] = chooseWay(before, wanted, stage.ways);
  const request = toUpdateRequest(before, facts, live, sending);
  const loss = lostOnTheWay(facts, change.input, paths, sending, request.body);
  if (loss !== undefined) return refuse(before, loss);
  const state = prepare(before, stage.step, facts, live, now);
  if (!goesOn(state)) return state;

  const shown = secretTextsIn(request.body ?? {}, { schema: schemaOf(wanted), desired: wanted.desired });
  // A part's own body has its values at other paths, where nothing says that they are secret.
  const merged =
    sending.way === 'part'
      ? secretTextsIn(stage.merged.body, { schema: schemaOf(wanted), desired: wanted.desired })
      : [];
  const secrets = [...wanted.secrets, ...shown, ...merged];
  const isSent = (path: Path): boolean => sending.scope?.some((each) => covers(each, path)) ?? true;
  // A way that is wider than its stage, as a PATCH of all tags is, makes a later stage's change too.
  const deferred = paths.filter((path) => !stage.paths.includes(path) && (path[0] !== 'tags' || !isSent(path)));
  const own = drift.filter(({ path }) => !deferred.includes(path));
  const isIgnored = ignoring(wanted);
  const isDeferred = (path: Path): boolean => deferred.some((each) => covers(each, path));
  const repairs = toRepairs(known, wanted, own, live.body);
  const write: Write = {
    verb: 'update',
    inputs: inputsSent(wanted, (path) => isSent(path) && !isDeferred(path) && !isIgnored(path)),
    repairs,
    removals: toRemovals(known, wanted, own),
    echoesSecrets: secrets.some((text) => !wanted.secrets.includes(text)) || undefined,
    way: sending.way === 'put' ? undefined : sending.way,
    scope: sending.scope?.map(formatPath),
    deferred: deferred.length > 0 ? deferred.map(formatPath) : undefined,
    fallback: hasNext ? toFallback(known, wanted, own, live.body, repairs) : undefined,
  };
  const action = { ...toAction(facts, request, secrets), change };
  return intend(state, inDoubt(known, facts, live, drift, sending), write, action, facts, now);
}

function changeFor(
  known: Claimed | Settled,
  facts: SpecFacts,
  live: LiveResource,
  drift: readonly Difference[],
): Change {
  const { call, wanted } = facts;
  // No read can say whether Azure still has a field that it never shows, and only a PUT without it is sure to remove it.
  const mayBeUnshown = { ...known.baseline.differences, ...secretsSent(known) };
  const dropsUnshown = withdrawnFrom(known.baseline.paths, pathsOf(wanted)).some(
    (path) => Object.hasOwn(mayBeUnshown, formatPath(path)) && (getAt(live.body, path) ?? null) === null,
  );
  const input = { ...wanted, observed: live.body };
  // An edit to other words for the same value shows in no read, so a write of only what differs would lose it.
  const mayBeReworded =
    known.phase === 'settled' &&
    known.applied.spec !== wanted.inputs.spec &&
    equivalentsIn(input).some((each) => !hasEntry(known.equivalents, each));
  return {
    input,
    drift,
    rotated: rotatedSecrets(wanted, secretsSent(known)).map(parsePath),
    mode: call.spec.arm?.updateMode,
    isWhole:
      viaDeployment(call) ||
      dropsUnshown ||
      mayBeReworded ||
      known.phase === 'claimed' ||
      provisioningPhase(live.body) === 'failed',
    isTracked: typeof live.body.location === 'string' && isTaggable(wanted, live.body),
  };
}

export function toUpdateRequest(state: State, { wanted }: SpecFacts, live: LiveResource, sending: Sending): Request {
  const { way, call, body = {}, element } = sending;
  if (way === 'tags') return tagsRequest(wanted.id, body);
  if (way === 'part') return { ...toRequest(wanted, call, { ...live.body, name: element }), body: sending.body };

  const { etagField } = overridesFor(wanted.type);
  const etag = etagField && (getAt(live.body, parsePath(etagField)) ?? live.etag);
  const refused = triedBy(state, wanted.attempt).without.map(parsePath);
  const rest = removeAll(withoutOmitted(wanted, body), refused);
  const request = requestFor(wanted, 'update', { method: call.method ?? 'PUT' }, live);
  return { ...request, body: etag ? setAt(rest, parsePath(etagField), etag) : rest };
}

/** What is known once the write may have landed. */
function inDoubt(
  known: Claimed | Settled,
  { wanted }: SpecFacts,
  live: LiveResource,
  drift: readonly Difference[],
  { scope }: Sending,
): Claimed | Settled {
  const unproven = drift.filter((difference) => !wasHonoured(known.baseline, difference)).map(({ path }) => path);
  // From here on the new paths may be in Azure, and must be taken out again if the spec drops them.
  const baseline = {
    paths: unite(known.baseline.paths, pathsOf(wanted)),
    differences: { ...known.baseline.differences, ...unexplained(unproven) },
  };
  if (known.phase !== 'settled') return { ...known, baseline };
  const moving = recordMoving(
    movingIn(wanted, live.body),
    drift.map(({ path }) => path),
  );
  // Reads tell whether a narrow write has landed, so a crash need not be followed by a write of everything.
  const spec = scope ? wanted.inputs.spec : undefined;
  return { ...known, baseline, moving, applied: { spec, secrets: known.applied.secrets } };
}
