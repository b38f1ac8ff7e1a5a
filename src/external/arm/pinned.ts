import { parseArmId } from '../../identifiers/parse.js';
import { sameType } from '../../identifiers/types.js';
import { canSplitType, splitType } from '../../serializers/crossplane.js';
import type { ArmTarget } from '../../serializers/request.js';
import type { Journal } from './journal.js';
import type { ArmCall } from './spec.js';

/** The spec's API version wins while it is for the pinned type, so that one that Azure has retired can be replaced. */
export function pinnedTarget(call: ArmCall, { id, state }: Journal): ArmTarget {
  const { type } = parseArmId(id);
  const versioned = call.spec.forProvider.type;
  const specFits = canSplitType(versioned) && sameType(versioned.split('@')[0], type);
  return { id, type, apiVersion: (specFits ? undefined : state.apiVersion) ?? splitType(versioned).apiVersion };
}
