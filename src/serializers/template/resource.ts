import { quoted } from '../../identifiers/names.js';
import { bareType, RESOURCE_GROUP, sameType } from '../../identifiers/types.js';
import { entries, type JsonObject } from '../../json/value.js';
import type { Item } from './layout.js';
import { checkSize } from './limits.js';
import type { Writer } from './writer.js';

export const DEPLOYMENT = 'Microsoft.Resources/deployments';
export const DEPLOYMENT_API_VERSION = '2022-09-01';

/** What ARM passes on from a template's resource. Any other member it refuses, drops or takes for an instruction. */
const MEMBER =
  /^(extendedLocation|identity|kind|location|managedBy|managedByExtended|placement|plan|properties|scale|sku|tags|zones)$/i;

/** One element of a template's `resources`. */
export function writeResource(item: Item, dependsOn: readonly string[], writer: Writer): JsonObject {
  const { type, apiVersion, name, extended, body } = item;
  // ARM evaluates the template inside a deployment by rules of its own, which escaping would not survive.
  if (sameType(type, DEPLOYMENT) || (bareType(type) && !sameType(type, RESOURCE_GROUP))) {
    throw new Error(`a ${type} cannot be written in a template: write it directly`);
  }
  for (const [key, value] of entries(body)) {
    if (!MEMBER.test(key)) {
      throw new Error(
        `a template has no place for the body's ${quoted(key)}: remove it, or write the resource directly`,
      );
    }
    if (key.toLowerCase() !== 'properties' && writer.readsResources(value)) {
      throw new Error(
        `a template can take a value from another resource's status only under properties, and not in ${key}: ` +
          "take it from that resource's spec, or write it out",
      );
    }
  }
  const resource = {
    ...writer.members({ type, apiVersion }),
    name: writer.name(type, name),
    ...writer.members({ scope: extended, dependsOn: dependsOn.length > 0 ? dependsOn : undefined, ...body }),
  };
  checkSize('resource', resource);
  return resource;
}
