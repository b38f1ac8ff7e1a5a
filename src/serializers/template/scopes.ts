import { parseArmId, sameArmId, TENANT, withoutFinalSlash } from '../../identifiers/parse.js';
import { parentType, RESOURCE_GROUP, sameType, SUBSCRIPTION } from '../../identifiers/types.js';
import type { JsonObject } from '../../json/value.js';

const MANAGEMENT_GROUP = 'Microsoft.Management/managementGroups';

const SCHEMAS = {
  group: '2019-04-01/deploymentTemplate',
  subscription: '2018-05-01/subscriptionDeploymentTemplate',
  managementGroup: '2019-08-01/managementGroupDeploymentTemplate',
  tenant: '2019-08-01/tenantDeploymentTemplate',
};

export type Level = keyof typeof SCHEMAS;

/** How a template says which resource it means. */
export interface Address {
  /** The nearest scope that takes deployments. */
  readonly scope: string;
  /** The names of its parents and its own, joined with slashes. */
  readonly name: string;
  /** The ID of its topmost parent resource, or its own. */
  readonly top: string;
  /** The resource that it extends, from `scope` on. */
  readonly extended?: string;
}

export function addressOf(id: string): Address {
  const { type, name, parentId } = parseArmId(id);
  if (parentType(type) !== undefined) {
    const parent = addressOf(parentId);
    return { ...parent, name: `${parent.name}/${name}` };
  }
  if (levelOf(parentId)) return { scope: parentId, name, top: id };
  const { scope } = addressOf(parentId);
  return { scope, name, top: id, extended: parentId.slice(`${withoutFinalSlash(scope)}/providers/`.length) };
}

/** Nothing, for an ID that takes no deployments. */
export function levelOf(id: string): Level | undefined {
  if (id === TENANT) return 'tenant';
  const { type } = parseArmId(id);
  if (type === RESOURCE_GROUP) return 'group';
  if (type === SUBSCRIPTION) return 'subscription';
  return sameType(type, MANAGEMENT_GROUP) ? 'managementGroup' : undefined;
}

export function schemaUrlOf(scope: string): string {
  return `https://schema.management.azure.com/schemas/${SCHEMAS[levelOf(scope) ?? 'group']}.json#`;
}

/** The lowest scope from which nested deployments reach all of `scopes`. Among equals, it is the earliest. */
export function commonScope([first = TENANT, ...rest]: readonly string[]): string {
  if (rest.every((scope) => sameArmId(scope, first))) return first;
  const at = (level: Level): string | undefined => [first, ...rest].find((scope) => levelOf(scope) === level);
  return at('tenant') ?? at('managementGroup') ?? `/subscriptions/${parseArmId(first).subscriptionId}`;
}

/** The members that send a nested deployment from `outer` to `scope`. */
export function redirection(outer: string, scope: string): JsonObject {
  if (sameArmId(outer, scope)) return {};
  if (scope === TENANT) return { scope };
  const { subscriptionId, resourceGroup, name } = parseArmId(scope);
  if (subscriptionId === undefined) return { scope: `${MANAGEMENT_GROUP}/${name}` };
  const isOwn = sameArmId(outer, `/subscriptions/${subscriptionId}`);
  return { ...(!isOwn && { subscriptionId }), ...(resourceGroup !== undefined && { resourceGroup }) };
}
