/** Which resource a call is about. */
import { parseArmId, sameArmId } from '../../identifiers/parse.js';
import { sameType } from '../../identifiers/types.js';
import { canSplitType, splitType } from '../../serializers/crossplane.js';
import type { Resource } from './requests.js';
import type { ArmCall } from './spec.js';
import { requestOf } from './wanted.js';

/** Throws unless the object may go on with `id`: it is the one that it owns, if any, and nobody else's. */
export function checkIdentity(call: ArmCall, id: string): void {
  const { pin } = call;
  if (pin?.owned && !sameArmId(pin.resourceId, id)) {
    throw new Error(
      `this object manages ${pin.resourceId}, but its external name, placement and provider config now give ${id}. ` +
        'A resource cannot be moved or renamed: undo the change, or make a new object for the new ID',
    );
  }
  const owner = call.readOnly ? undefined : call.otherOwners?.of(id);
  if (owner !== undefined) {
    throw new Error(
      `${id} is already managed by ${owner}. Give this object another name, set its managementPolicies to ` +
        '[Observe], or orphan the other object first',
    );
  }
}

/** The spec's API version wins while it is for the pinned type, so that one that Azure has retired can be replaced. */
export function pinnedTarget({ spec, descriptor }: ArmCall, id: string, lastVersion: string | undefined): Resource {
  const { type, name } = parseArmId(id);
  const versioned = spec.forProvider.type;
  const specFits = canSplitType(versioned) && sameType(versioned.split('@')[0], type);
  return {
    id,
    type,
    name,
    descriptor,
    apiVersion: (specFits ? undefined : lastVersion) ?? splitType(versioned).apiVersion,
  };
}

/** Whether the spec leads to `id`, placement and all. With a reference that is not resolved, that cannot be told. */
export function specLeadsTo(call: ArmCall, subscriptionId: string, id: string): boolean {
  try {
    return sameArmId(requestOf(call, subscriptionId).id, id);
  } catch {
    return false;
  }
}
