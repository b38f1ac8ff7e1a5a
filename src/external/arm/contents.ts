import type { ArmClient } from '../../arm/client.js';
import { RESOURCE_GROUP, sameType } from '../../identifiers/types.js';
import { listSome } from '../../json/text.js';
import type { ArmTarget } from '../../serializers/request.js';
import type { ArmCall } from './spec.js';

const ENOUGH_TO_NAME = 5;

/** Throws if deleting `target` would take other resources with it, unless the user has said that it may. */
export async function checkEmpty(arm: ArmClient, target: ArmTarget, call: ArmCall): Promise<void> {
  if (!sameType(target.type, RESOURCE_GROUP) || call.spec.arm?.deleteContents) return;

  // Azure's list can be minutes behind, and leaves out extension resources. What other objects own is known for sure.
  const contents = [...(call.otherOwners?.below(target.id) ?? [])];
  if (contents.length === 0) {
    for await (const id of arm.listContents(target.id, call.signal)) {
      if (contents.push(id.slice(target.id.length + '/providers/'.length)) === ENOUGH_TO_NAME) break;
    }
  }
  if (contents.length === 0) return;
  throw new Error(
    `the resource group is not empty: it holds ${listSome(contents, ENOUGH_TO_NAME)}. It will be deleted once it is ` +
      'empty; to delete it with all that it holds, set spec.arm.deleteContents to true',
  );
}
