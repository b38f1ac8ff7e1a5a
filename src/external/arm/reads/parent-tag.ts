import type { ArmClient } from '../../../azure/http/client.js';
import { catalogInUse } from '../../../azure/catalog/catalog.js';
import { schemaOf } from '../../../azure/catalog/facts.js';
import { parseArmId, TENANT } from '../../../identifiers/parse.js';
import { parentType, SUBSCRIPTION } from '../../../identifiers/types.js';
import type { ArmTarget } from '../../../serializers/request.js';
import { isTaggable, ownerTagOn } from '../owner-tag.js';

/** The owner tag of the nearest resource above `child` that takes tags. */
export async function findParentTag(
  arm: ArmClient,
  child: ArmTarget,
  signal: AbortSignal,
): Promise<{ id: string; tag: string | undefined } | undefined> {
  const { parentId: id } = parseArmId(child.id);
  const type = id === TENANT ? SUBSCRIPTION : parseArmId(id).type;
  const apiVersion = catalogInUse().ofType(type)[0]?.apiVersion ?? (parentType(child.type) && child.apiVersion);
  if (type === SUBSCRIPTION || !apiVersion) return undefined;

  const parent = { id, type, apiVersion };
  const isWorthReading = !schemaOf(parent) || isTaggable(parent, {});
  const live = isWorthReading ? await arm.get(parent, signal) : undefined;
  if (live && isTaggable(parent, live.body)) return { id, tag: ownerTagOn(live.body) };
  return parentType(type) ? findParentTag(arm, parent, signal) : undefined;
}
