import type { ArmClient } from '../../arm/client.js';
import { Journal } from './journal.js';
import { pinnedTarget } from './pinned.js';
import type { ArmCall } from './spec.js';
import { isUsable } from './standing.js';

/** Whether the pinned resource is there and fit for use. Like deletion, it needs nothing of the spec but its type. */
export async function probe(arm: ArmClient, call: ArmCall): Promise<boolean> {
  if (!call.pin) return false;
  const target = pinnedTarget(call, new Journal(call, call.pin.resourceId));
  const live = await arm.get(target, call.signal);
  return live !== undefined && isUsable(target.type, live.body);
}
