import { provisioningPhase } from '../../arm/operations.js';
import { alwaysExists } from '../../catalog/facts.js';
import { parseArmId, sameArmId } from '../../identifiers/parse.js';
import { isFullId } from '../../identifiers/resolve.js';
import type { JsonObject } from '../../json/value.js';
import type { ArmCall } from './spec.js';
import type { ArmState } from './state.js';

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

/** Whether an object that does not own the resource that it found may take it. */
export function mayAdopt(call: ArmCall, state: ArmState, id: string, live: JsonObject): boolean {
  return (
    call.spec.arm?.adopt === true ||
    isFullId(call.externalName ?? '') ||
    alwaysExists({ ...parseArmId(id), descriptor: call.descriptor }) ||
    state.watched === true ||
    isWreckOfOurCreate(state, live)
  );
}

/** A create that failed and left nothing gives up its claim. Yet what it left can show up late, and is then failed too. */
export function isWreckOfOurCreate(state: ArmState, live: JsonObject): boolean {
  return state.failedCreate === true && provisioningPhase(live) === 'failed';
}

export function notOwned(verb: 'update' | 'delete'): Error {
  return new Error(
    `refusing to ${verb} a resource that this object neither created nor adopted; to adopt it, set spec.arm.adopt to true`,
  );
}

export function notOurs(id: string): Error {
  return new Error(
    `${id} already exists, and this object did not create it. To adopt it, set spec.arm.adopt to true. ` +
      'To only read it, set spec.managementPolicies to [Observe]. To make a new one, choose another name',
  );
}
