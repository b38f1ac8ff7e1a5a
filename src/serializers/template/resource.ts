import { quoted } from '../../identifiers/names.js';
import { bareType, RESOURCE_GROUP, sameType } from '../../identifiers/types.js';
import type { JsonObject } from '../../json/value.js';
import type { Item } from './layout.js';
import { checkSize } from './limits.js';
import type { Writer } from './writer.js';

export const DEPLOYMENT = 'Microsoft.Resources/deployments';
export const DEPLOYMENT_API_VERSION = '2022-09-01';

/** What a template reads as its own among a resource's members, in any case. No escape makes them data. */
const DIRECTIVE =
  /^(@.*|apiVersion|comments|condition|copy|dependsOn|existing|extension|id|import|metadata|name|resourceGroup|resources|scope|subscriptionId|type)$/is;

/** One element of a template's `resources`. */
export function writeResource(item: Item, dependsOn: readonly string[], writer: Writer): JsonObject {
  const { type, apiVersion, name, extended, body } = item;
  // ARM evaluates the template inside a deployment by rules of its own, which escaping would not survive.
  if (sameType(type, DEPLOYMENT) || (bareType(type) && !sameType(type, RESOURCE_GROUP))) {
    throw new Error(`a ${type} cannot be written in a template: write it directly`);
  }
  const directive = Object.keys(body).find((key) => DIRECTIVE.test(key));
  if (directive !== undefined) {
    throw new Error(
      `a template would read the body's ${quoted(directive)} as an instruction: remove it, or write the resource directly`,
    );
  }
  const resource = writer.members({
    type,
    apiVersion,
    name,
    scope: extended,
    dependsOn: dependsOn.length > 0 ? dependsOn : undefined,
    ...body,
  });
  checkSize('resource', resource);
  return resource;
}
