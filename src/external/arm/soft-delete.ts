/** Types whose deleted resources keep their names for a while, and can be recovered or purged meanwhile. */
import type { ArmClient, ResourceRef } from '../../arm/client.js';
import { ArmError } from '../../arm/errors.js';
import type { Progress } from '../../arm/operations.js';
import type { SoftDelete } from '../../catalog/overrides-format.js';
import { overridesFor } from '../../catalog/overrides.js';
import { parseArmId, sameArmId } from '../../identifiers/parse.js';
import { getAt, setAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import type { ArmTarget } from '../../serializers/request.js';
import { ownerTagOn } from './owner-tag.js';

/** A deleted resource that holds the name which a create needs. */
export interface Remains {
  /** Azure's record of it. */
  readonly record: ResourceRef;
  /** The ID that it had. */
  readonly id: string;
  readonly mark: string | undefined;
  readonly rule: SoftDelete;
}

/** Azure keeps these by region, so only one in the region of `body` is found. */
export async function findRemains(
  arm: ArmClient,
  target: ArmTarget,
  body: JsonObject,
  signal: AbortSignal,
): Promise<Remains | undefined> {
  const rule = overridesFor(target.type).softDelete;
  const region = typeof body.location === 'string' ? body.location.replace(/\W/g, '').toLowerCase() : '';
  if (!rule || region === '' || recovers(target.type, body)) return undefined;

  const { subscriptionId, resourceGroup = '', name } = parseArmId(target.id);
  const provider = `/subscriptions/${subscriptionId}/providers/${target.type.replace(/\/.*/, '')}`;
  const list = rule.records.replace('{group}', () => resourceGroup);
  const record = { id: `${provider}/locations/${region}/${list}/${name}`, apiVersion: target.apiVersion };
  const found = await arm.get(record, signal);
  if (!found) return undefined;
  const id = rule.formerId === undefined ? target.id : getAt(found.body, parsePath(rule.formerId));
  const mark = ownerTagOn(found.body) ?? ownerTagOn(found.body.properties);
  return { record, id: typeof id === 'string' ? id : 'unknown', mark, rule };
}

/** Why the create must not go on, given what the user has opted into. */
export function objectionTo(remains: Remains, id: string, choice: string): string | undefined {
  if (!sameArmId(remains.id, id)) {
    return (
      `a soft-deleted resource holds this name, and its ID was ${remains.id}, so it is not this object's to recover ` +
      'or purge. Choose another name, or purge it in Azure'
    );
  }
  if (choice !== 'Fail') return undefined;
  return (
    'this resource was deleted, and Azure keeps it soft-deleted under the same name. Set spec.arm.softDeleted to ' +
    'Recover to get it back with its data, or to Purge to destroy it for good and start afresh; or choose another name'
  );
}

export function asRecovery({ rule: { recoveredBy } }: Remains, body: JsonObject): JsonObject {
  return setAt(body, parsePath(recoveredBy.path), recoveredBy.value);
}

/** Azure applies nothing else in such a body. */
export function recovers(type: string, body: JsonObject): boolean {
  const { recoveredBy } = overridesFor(type).softDelete ?? {};
  const value = recoveredBy && getAt(body, parsePath(recoveredBy.path));
  return (
    value !== undefined && JSON.stringify(value).toLowerCase() === JSON.stringify(recoveredBy?.value).toLowerCase()
  );
}

export function purge(arm: ArmClient, { record, rule }: Remains, signal: AbortSignal): Promise<Progress> {
  return rule.purgedBy === 'DELETE' ? arm.delete(record, signal) : arm.post(record, 'purge', signal);
}

/** For what `findRemains` cannot see. The codes differ by service, so any 409 counts that has no other known cause. */
export function withSoftDeleteHint(error: unknown, type: string): unknown {
  const isSuspect = error instanceof ArmError && error.status === 409 && error.class !== 'wait';
  if (!isSuspect || !overridesFor(type).softDelete) return error;
  const { refused, status, codes, requeueAfterSeconds } = error;
  const hint =
    'A soft-deleted resource may hold this name, perhaps in another region. To get it back, use its location and set ' +
    'spec.arm.softDeleted to Recover. To start afresh, purge it in Azure or choose another name';
  return new ArmError(`${error.message}. ${hint}`, { class: 'terminal', refused, status, codes, requeueAfterSeconds });
}
