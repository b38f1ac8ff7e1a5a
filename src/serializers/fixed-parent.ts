import type { Descriptor } from '../azure/catalog/descriptor.js';
import { parseArmId, TENANT } from '../identifiers/parse.js';
import { resolveArmId } from '../identifiers/resolve.js';
import { parentType, sameType } from '../identifiers/types.js';

/** Fills in a parent that can have only one name, where `parentId` stops short of it. */
export function withFixedParent({ type, fixedParentName }: Descriptor, parentId: string): string {
  const parent = parentType(type);
  if (parent === undefined || fixedParentName === undefined) return parentId;
  if (parentId !== TENANT && sameType(parseArmId(parentId).type, parent)) return parentId;
  return resolveArmId({ type: parent, parentId, externalName: fixedParentName });
}
