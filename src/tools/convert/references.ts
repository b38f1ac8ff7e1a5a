import { quoted } from '../../identifiers/names.js';
import { parseArmId, sameArmId } from '../../identifiers/parse.js';
import { isFullId } from '../../identifiers/resolve.js';
import { RESOURCE_GROUP } from '../../identifiers/types.js';
import type { Path } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { OWNER } from '../../serializers/aso/identity.js';
import type { AsoTarget, Pointer } from '../../serializers/aso/inputs.js';
import type { AsoResource } from '../../serializers/aso/read.js';
import type { Warn } from './finding.js';
import type { Address, Namespace } from './namespace.js';

/** A reference to what the target becomes. One that will have no object of ours goes by its ID, if that is known. */
export function linkTo(pointer: Pointer, at: Path, namespace: Namespace, warn: Warn): string | Address {
  if (typeof pointer === 'string') return pointer;
  if (namespace.has(pointer)) return namespace.addressOf(pointer);
  return namespace.idOf(pointer) ?? awaited(pointer, at, namespace, warn);
}

/** Its Azure name need not be its object's name, so an ID made up from that could be another resource's. */
function awaited(target: AsoTarget, at: Path, namespace: Namespace, warn: Warn): Address {
  const address = namespace.addressOf(target);
  if (namespace.documents.ours(address, address.name)) return address;
  warn(
    at,
    `the ${target.kind ?? target.type} ${quoted(target.name)} is not among the converted objects, ` +
      `so this one will wait for the ${address.kind} ${quoted(address.name)}`,
    'convert them together, or give its armId',
  );
  return address;
}

/** The members of `forProvider` that say where the resource sits. */
export function placementOf(resource: AsoResource, isTyped: boolean, namespace: Namespace, warn: Warn): JsonObject {
  const { owner, externalName } = resource;
  if (owner === undefined) return {};
  if (isFullId(externalName)) {
    // A full ID needs no placement. A reference is kept for the order that it gives, where it is sure to agree.
    const ownerId = typeof owner === 'object' && namespace.has(owner) ? namespace.idOf(owner) : undefined;
    if (!ownerId || !sameArmId(ownerId, parseArmId(externalName).parentId)) return {};
  }
  const link = linkTo(owner, OWNER, namespace, warn);
  if (typeof link === 'string' || typeof owner === 'string') return { parentId: link };
  if (owner.type !== RESOURCE_GROUP) return { parentIdRef: link };
  // With no kind, an ArmResource finds its group whichever kind that turns out to be.
  return { resourceGroupNameRef: isTyped || namespace.has(owner) ? link : { name: link.name } };
}
