/** What Azure makes and runs by itself, and nobody would write a manifest for. */
import { overridesFor } from '../catalog/overrides.js';
import { parseArmId } from '../identifiers/parse.js';
import { parentType, RESOURCE_GROUP } from '../identifiers/types.js';
import { getAt } from '../json/access.js';
import { parsePath } from '../json/path.js';
import type { JsonObject } from '../json/value.js';

/** Children that record or report something, or are the far end of another resource. They are not even listed. */
const NOT_SETTINGS = [
  /\/(\w*operation\w*(Results|Status|Statuses)|(metric|log)Definitions|metrics|usages|skus|providers|eventGridFilters)$/i,
  /\/(backups|migrations|executions|revisions|replicas|instances|detectors|ProactiveDetectionConfigs)$/i,
  /\/(privateEndpointConnections|privateEndpointConnectionProxies|privateLinkResources)$/i,
  /^Microsoft\.Web\/.*\/(deployments|extensions|functions)$/i,
  /^Microsoft\.Sql\/.*\/extensions$/i,
  /\/virtualMachineScaleSets\/virtualMachines$/i,
];

/** How services say that an item of a list came with its parent. */
const BUILT_IN_MARKS = Object.entries({
  'properties.source': /^system-default$/i,
  'properties.type': /^(BuiltInRole|BuiltIn|SystemDefined)$/i,
  'properties.builtIn': /^true$/,
  'properties.isAutoRegistered': /^true$/,
  'properties.serverKeyType': /^ServiceManaged$/i,
  'properties.schema.tableType': /^Microsoft$/i,
}).map(([path, pattern]) => ({ path: parsePath(path), pattern }));

/** The ends of the IDs of those that say nothing. */
const BUILT_IN_IDS = [
  /\/namespaces\/[^/]+\/authorizationRules\/RootManageSharedAccessKey$/i,
  /\/consumerGroups\/\$Default$/i,
  /\/(NS|SOA)\/@$/i,
  /\/hostNameBindings\/[^/]+\.azurewebsites\.net$/i,
  /\/savedSearches\/LogManagement\([^/]+$/i,
];

export function isSetting(childType: string): boolean {
  return !NOT_SETTINGS.some((pattern) => pattern.test(childType));
}

/** Whether a sweep leaves it out, with all that is in it. `body` may be the lesser one of a list. */
export function isAzuresOwn(id: string, body: JsonObject): boolean {
  const { type, name } = parseArmId(id);
  if (type === RESOURCE_GROUP) return managerOf(body) !== undefined;
  const parent = parentType(type);
  const holders = parent ? [parent, parentType(parent) ?? parent] : [];
  const isMarked = ({ path, pattern }: (typeof BUILT_IN_MARKS)[number]): boolean => {
    const value = getAt(body, path);
    return typeof value !== 'object' && pattern.test(String(value));
  };
  return (
    holders.some((holder) => overridesFor(holder).dataChildren?.builtIn?.includes(name)) ||
    BUILT_IN_IDS.some((pattern) => pattern.test(id)) ||
    (body.location === undefined && BUILT_IN_MARKS.some(isMarked))
  );
}

/** The resource for which Azure runs this one. `managedBy` can also be any text, which means nothing to Azure. */
export function managerOf(body: JsonObject): string | undefined {
  const isInterface = getAt(body, ['properties', 'ipConfigurations']) !== undefined;
  const manager = body.managedBy ?? (isInterface ? getAt(body, ['properties', 'privateEndpoint', 'id']) : undefined);
  return typeof manager === 'string' && /^\/?subscriptions\//i.test(manager) ? manager : undefined;
}
