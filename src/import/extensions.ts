/** The extension resources that are looked for. ARM has no list of all that extends a resource. */
import { parseArmId } from '../identifiers/parse.js';
import { parentType, RESOURCE_GROUP, SUBSCRIPTION } from '../identifiers/types.js';
import { getAt } from '../json/access.js';
import { isList, type JsonObject } from '../json/value.js';
import { isWithin } from './ids.js';
import type { Sought } from './types.js';

const guess = (type: string, apiVersion: string): Sought => ({ type, apiVersion, isGuess: true });

/** One list of these has all that lie in a scope, and all that the scope inherits. */
const PERVASIVE: readonly Sought[] = [
  { type: 'Microsoft.Authorization/roleAssignments', apiVersion: '2022-04-01' },
  { type: 'Microsoft.Authorization/locks', apiVersion: '2020-05-01' },
  { type: 'Microsoft.Authorization/policyAssignments', apiVersion: '2023-04-01' },
];
const ROLES: Sought = { type: 'Microsoft.Authorization/roleDefinitions', apiVersion: '2022-04-01' };
const POLICIES = ['policyDefinitions', 'policySetDefinitions'].map((name) =>
  guess(`Microsoft.Authorization/${name}`, '2023-04-01'),
);
const DIAGNOSTICS = guess('Microsoft.Insights/diagnosticSettings', '2021-05-01-preview');
const EVENTS = guess('Microsoft.EventGrid/eventSubscriptions', '2022-06-15');
const COLLECTION = guess('Microsoft.Insights/dataCollectionRuleAssociations', '2022-06-01');
const MACHINES = /\/(virtualMachines|virtualMachineScaleSets|machines|managedClusters|connectedClusters)$/i;
const STORAGE_SERVICE = /^Microsoft\.Storage\/storageAccounts\/\w+Services$/i;

/** For an ID that the user named. */
export function extensionsWithin(id: string): readonly Sought[] {
  const { type } = parseArmId(id);
  if (/^Microsoft\.Authorization\//i.test(type)) return [];
  return type === SUBSCRIPTION ? [...PERVASIVE, ROLES, ...POLICIES] : PERVASIVE;
}

/** Each of these takes a request for each resource. */
export function extensionsOn(id: string, body: JsonObject): readonly Sought[] {
  const { type } = parseArmId(id);
  if (type === RESOURCE_GROUP) return [EVENTS];
  if (type === SUBSCRIPTION) return [EVENTS, DIAGNOSTICS];
  if (body.location === undefined) return STORAGE_SERVICE.test(type) ? [DIAGNOSTICS] : [];
  // Event Grid's own topics have their subscriptions as children.
  const hasEvents = !parentType(type) && !/^Microsoft\.EventGrid\//i.test(type);
  return [DIAGNOSTICS, ...(hasEvents ? [EVENTS] : []), ...(MACHINES.test(type) ? [COLLECTION] : [])];
}

/** Whether a listed extension is the scope's own, and not inherited. A role has an ID wherever it can be assigned. */
export function belongsTo(scope: string, id: string, item: JsonObject): boolean {
  const homes = getAt(item, ['properties', 'assignableScopes']);
  const isHere = (home: unknown): boolean => typeof home === 'string' && isWithin(home, scope);
  return isHere(id) && (!isList(homes) || homes.some(isHere));
}
