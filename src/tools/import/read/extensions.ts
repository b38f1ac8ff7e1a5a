/** The extension resources that are looked for. ARM has no list of all that extends a resource. */
import { allOverrides } from '../../../azure/catalog/overrides.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { SUBSCRIPTION } from '../../../identifiers/types.js';
import { getAt } from '../../../json/access.js';
import { isList, type JsonObject } from '../../../json/value.js';
import { isWithin } from '../ids.js';
import type { Sought } from './types.js';

/** One list of these has all that lie in a scope, and all that the scope inherits. */
const PERVASIVE: readonly Sought[] = [
  { type: 'Microsoft.Authorization/roleAssignments', apiVersion: '2022-04-01' },
  { type: 'Microsoft.Authorization/locks', apiVersion: '2020-05-01' },
  { type: 'Microsoft.Authorization/policyAssignments', apiVersion: '2023-04-01' },
];
const ROLES: Sought = { type: 'Microsoft.Authorization/roleDefinitions', apiVersion: '2022-04-01' };
const POLICIES = ['policyDefinitions', 'policySetDefinitions'].map((name): Sought => ({
  type: `Microsoft.Authorization/${name}`,
  apiVersion: '2023-04-01',
  isGuess: true,
}));

/** For an ID that the user named. */
export function extensionsWithin(id: string): readonly Sought[] {
  const { type } = parseArmId(id);
  if (/^Microsoft\.Authorization\//i.test(type)) return [];
  return type === SUBSCRIPTION ? [...PERVASIVE, ROLES, ...POLICIES] : PERVASIVE;
}

/** Each of these takes a request for each resource. */
export function extensionsOn(id: string, body: JsonObject): readonly Sought[] {
  const { type } = parseArmId(id);
  return allOverrides().flatMap(([extension, { foundOn }]) => {
    const pattern = body.location === undefined ? foundOn?.untracked : foundOn?.tracked;
    if (!foundOn || pattern === undefined || !new RegExp(pattern, 'i').test(type)) return [];
    return [{ type: extension, apiVersion: foundOn.apiVersion, isGuess: true }];
  });
}

/** Whether a listed extension is the scope's own, and not inherited. A role has an ID wherever it can be assigned. */
export function belongsTo(scope: string, id: string, item: JsonObject): boolean {
  const homes = getAt(item, ['properties', 'assignableScopes']);
  const isHere = (home: unknown): boolean => typeof home === 'string' && isWithin(home, scope);
  return isHere(id) && (!isList(homes) || homes.some(isHere));
}
