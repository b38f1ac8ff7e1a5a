/** What Azure makes and runs by itself, and nobody would write a manifest for. */
import { isBuiltIn } from '../../azure/catalog/contents.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { parseArmId } from '../../identifiers/parse.js';
import { RESOURCE_GROUP } from '../../identifiers/types.js';
import { getAt } from '../../json/access.js';
import type { JsonObject } from '../../json/value.js';

/** Children that record or report something, or are the far end of another resource. They are not even listed. */
const NOT_SETTINGS = [
  /\/(\w*operation\w*(Results|Status|Statuses)|(metric|log)Definitions|metrics|usages|skus|providers|eventGridFilters)$/i,
  /\/(backups|migrations|executions|revisions|replicas|instances|detectors|ProactiveDetectionConfigs)$/i,
  /\/(privateEndpointConnections|privateEndpointConnectionProxies|privateLinkResources)$/i,
];

export function isSetting(childType: string): boolean {
  return !(overridesFor(childType).notImported ?? NOT_SETTINGS.some((pattern) => pattern.test(childType)));
}

/** Whether it is left out unless it is named, with all that is in it. `body` may be the lesser one of a list. */
export function isAzuresOwn(id: string, body: JsonObject): boolean {
  const { type, name } = parseArmId(id);
  if (type === RESOURCE_GROUP) return managerOf(body) !== undefined;
  return isBuiltIn(type, name, body);
}

/** The resource for which Azure runs this one. `managedBy` can also be any text, which means nothing to Azure. */
export function managerOf(body: JsonObject): string | undefined {
  const isInterface = getAt(body, ['properties', 'ipConfigurations']) !== undefined;
  const manager = body.managedBy ?? (isInterface ? getAt(body, ['properties', 'privateEndpoint', 'id']) : undefined);
  return typeof manager === 'string' && /^\/?subscriptions\//i.test(manager) ? manager : undefined;
}
