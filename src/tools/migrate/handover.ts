/** How far an object, upjet's or ours, is in handing a resource over. */
import { getAt, textIn } from '../../json/access.js';
import { isList, type JsonObject } from '../../json/value.js';
import { keyOf, type KubeObject } from '../../kube/objects.js';
import { upjetKindOf } from '../../manifests/upjet.js';
import { conditionOf } from '../../runtime/conditions.js';
import { groupKind } from '../../runtime/resource.js';

export const OBSERVE: readonly string[] = ['Observe'];

/** Whether its policies let it create, update or delete. A pause only puts that off. */
export function mayWrite(object: JsonObject): boolean {
  const policies = getAt(object, ['spec', 'managementPolicies']);
  return (
    !isList(policies) ||
    policies.length === 0 ||
    policies.some((each) => each !== 'Observe' && each !== 'LateInitialize')
  );
}

/** The members of a spec that stop upjet's updates and deletes. `Orphan` also holds where policies are switched off. */
export function releasing(object: JsonObject): JsonObject {
  return { managementPolicies: OBSERVE, ...(!upjetKindOf(object)?.isNamespaced && { deletionPolicy: 'Orphan' }) };
}

/** Why upjet may still write to the resource of this live object, if it may. */
export function whyHeld(object: JsonObject): string | undefined {
  if (mayWrite(object)) return 'its managementPolicies still let upjet write';
  if (conditionOf(object, 'AsyncOperation')?.reason === 'Ongoing') return 'upjet has an operation under way';
  // Older releases of upjet do not say which generation they have seen.
  const { observedGeneration = Infinity } = conditionOf(object, 'Synced') ?? {};
  return observedGeneration < generationOf(object) ? 'upjet has not yet seen its new policies' : undefined;
}

/** Why this live object of ours is not Ready and Synced at its generation, if it is not. */
export function whyUnsettled(object: JsonObject): string | undefined {
  const unmet = ['Synced', 'Ready']
    .map((type) => conditionOf(object, type))
    .filter((condition) => condition?.status !== 'True' || condition.observedGeneration !== generationOf(object));
  const [first] = unmet;
  if (unmet.length === 0) return undefined;
  return first && first.status !== 'True' ? (first.message ?? first.reason) : 'the provider has not reported on it yet';
}

function generationOf(object: JsonObject): number {
  return Number(getAt(object, ['metadata', 'generation']) ?? 0);
}

/** The value of the annotation `replaces` that names it. */
export function asReplaced(object: JsonObject): string {
  return `${groupKind(object as unknown as KubeObject)}/${textIn(object, 'metadata', 'name')}`;
}

/** For messages. */
export function describe(object: JsonObject): string {
  return `${textIn(object, 'kind')} ${keyOf((object as unknown as KubeObject).metadata)}`;
}
