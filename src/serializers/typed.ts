import type { Descriptor } from '../azure/catalog/descriptor.js';
import { placementOf } from '../azure/catalog/reference-fields.js';
import { quoted } from '../identifiers/names.js';
import { isFullId } from '../identifiers/resolve.js';
import { lastSegment, parentType } from '../identifiers/types.js';
import { mapMembers, type JsonObject } from '../json/value.js';
import { withFixedParent, type ArmResourceParameters } from './crossplane.js';

/** The resolved `forProvider` of a typed kind, as an `ArmResource` would say it. */
export function toArmParameters(descriptor: Descriptor, forProvider: JsonObject): ArmResourceParameters {
  const placement = placementOf(descriptor);
  const placed = mapMembers(forProvider, (value, key) => (Object.hasOwn(placement, key) ? value : undefined));
  const { parentId, resourceGroupName } = placed as Omit<ArmResourceParameters, 'type'>;
  return {
    type: `${descriptor.type}@${descriptor.apiVersion}`,
    parentId: parentId === undefined ? undefined : withFixedParent(descriptor, parentId),
    resourceGroupName,
    body: mapMembers(forProvider, (value, key) => (Object.hasOwn(placement, key) ? undefined : value)),
  };
}

/** Says what is wrong with a name and placement for this kind, in its own words. Azure would only answer 404. */
export function placementProblem(
  { kind, type, scopes, fixedName }: Descriptor,
  isPlaced: boolean,
  externalName: string | undefined,
): string | undefined {
  const name = externalName !== undefined && isFullId(externalName) ? lastSegment(externalName) : externalName;
  if (name && fixedName !== undefined && name.toLowerCase() !== fixedName.toLowerCase()) {
    return `a ${kind} is always named ${quoted(fixedName)}, not ${quoted(name)}: remove or correct its external name`;
  }
  if (isPlaced || name !== externalName) return undefined;
  const parent = parentType(type);
  if (parent) return `a ${kind} needs its ${parent}: set parentId, parentIdRef or parentIdSelector in spec.forProvider`;
  if (scopes.includes('subscription') || scopes.includes('resource')) return undefined;
  const field = scopes.includes('resourceGroup') ? 'resourceGroupName' : 'parentId';
  return `a ${kind} cannot sit directly in a subscription: set ${field}, ${field}Ref or ${field}Selector in spec.forProvider`;
}
