/** Which of upjet's objects move, and what goes with each. */
import { getAt, textIn } from '../../../json/access.js';
import { isObject, tryParseJson, type JsonObject } from '../../../json/value.js';
import type { KubeObject } from '../../../kube/objects.js';
import type { ReportedProblem } from '../../../manifests/problems.js';
import { controllerOf } from '../../../runtime/resource.js';
import { keyOf } from '../../import/ids.js';
import { describe, mayWrite } from '../handover.js';
import { identify } from '../identity.js';

/** On an object that is released, and on its successor: the members of its spec that the release changes. */
export const FORMER_POLICIES = 'armature.crossplane.io/former-policies';

export interface Move {
  readonly id: string;
  /** As it is in the cluster. */
  readonly old: JsonObject;
  /** The objects that become fields of its successor. */
  readonly parts: readonly JsonObject[];
}

export interface Choice {
  readonly moves: readonly Move[];
  /** What stays with upjet by its nature. */
  readonly notes: readonly ReportedProblem[];
  /** What should move, and cannot. */
  readonly problems: readonly ReportedProblem[];
}

/** The value of that annotation. */
export function recordOf({ spec }: JsonObject): string {
  const { managementPolicies = ['*'], deletionPolicy } = spec as JsonObject;
  return JSON.stringify({ managementPolicies, deletionPolicy });
}

/** The object with the policies that it had before its release, as it or its successor records them. */
export function beforeRelease(old: JsonObject, successor?: JsonObject): JsonObject {
  const [own, theirs] = [old, successor].map((each) => textIn(each, 'metadata', 'annotations', FORMER_POLICIES));
  const former = mayWrite(old) ? undefined : tryParseJson(own || theirs || '');
  return isObject(former)
    ? { ...old, spec: { ...(old.spec as JsonObject), deletionPolicy: undefined, ...former } }
    : old;
}

/** `all` has every object of upjet's, since one that is not chosen may still write to what a chosen one stands for. */
export function chooseMoves(all: readonly JsonObject[], isChosen: (object: JsonObject) => boolean): Choice {
  const known = all.map((object) => ({ object, ...identify(object) }));
  const byResource = Map.groupBy(known, (each) => ('id' in each ? keyOf(each.id) : ''));
  const [moves, notes, problems]: [Move[], ReportedProblem[], ReportedProblem[]] = [[], [], []];

  for (const each of known.filter(({ object }) => isChosen(object))) {
    const { object: old } = each;
    const note = (cause: string, next: string): unknown =>
      notes.push({ object: describe(old), cause: `stays with upjet: ${cause}`, next });
    const refuse = (cause: string, next: string): unknown =>
      problems.push({ object: describe(old), cause: `not moved: ${cause}`, next });

    if (each.is === 'staying') note(each.cause, 'keep upjet installed for it, or release and delete it');
    else if (ownerOf(old))
      note(`it is part of a composite of the kind ${ownerOf(old)}`, 'give its Composition to armature migrate');
    else if (getAt(old, ['metadata', 'deletionTimestamp'])) note('it is being deleted', 'let that finish');
    else if (each.is === 'unknown') refuse(each.cause, each.next);
    else if (each.is === 'resource') {
      const others = (byResource.get(keyOf(each.id)) ?? []).filter(({ object }) => object !== old);
      const parts = others.filter((other) => other.is === 'part');
      const rival = others.find(({ is, object }) => is === 'resource' && mayWrite(beforeRelease(object)));
      const stuck = parts.find(({ object, isSeparable }) => ownerOf(object) && !isSeparable && mayWrite(object));
      const first = rival?.object ?? moves.find(({ id }) => others.length > 0 && keyOf(id) === keyOf(each.id))?.old;

      if (first && !mayWrite(beforeRelease(old))) {
        note(`it only observes the resource of ${describe(first)}`, 'move it in a run of its own, with --selector');
      } else if (first) refuse(`${describe(first)} manages the same resource`, 'release one of the two');
      else if (stuck) {
        const cause = `${describe(stuck.object)} writes a field of it, and is part of a composite of the kind ${ownerOf(stuck.object)}`;
        refuse(cause, 'set the managementPolicies of that to [Observe] in its Composition');
      } else {
        const goesAlong = ({ object, isSeparable }: (typeof parts)[number]): boolean =>
          !ownerOf(object) && (!isSeparable || isChosen(object));
        moves.push({ id: each.id, old, parts: parts.filter(goesAlong).map(({ object }) => object) });
      }
    }
  }

  const folded = new Set(moves.flatMap(({ parts }) => parts));
  for (const each of known) {
    if (each.is !== 'part' || !isChosen(each.object) || ownerOf(each.object) || folded.has(each.object)) continue;
    const cause = `stays with upjet: it is a field of ${each.id}, which does not move`;
    notes.push({ object: describe(each.object), cause, next: 'move the two together' });
  }
  return { moves, notes, problems };
}

function ownerOf(object: JsonObject): string | undefined {
  return controllerOf(object as unknown as KubeObject)?.kind;
}
