import { liesIn, type Address } from '../address.js';
import type { Policy } from '../api.js';
import type { Armed } from '../armed.js';
import { hasOwnLocation } from '../behaviours/behaviour.js';
import { behaviourOf } from '../behaviours/index.js';
import { Refusal } from '../http.js';
import { objectAt, sameText, type Json } from '../json.js';
import { inlineChildren } from './save.js';
import { mergeTags } from './tags.js';

/** The body that Azure Policy passes on to the resource provider, unless it refuses it or a child within it. */
export function applyPolicies(policies: Armed<Policy>, address: Address, sent: Json): Json {
  const behaviour = behaviourOf(address.type);
  const taggable = hasOwnLocation(behaviour) && sent['location'] !== undefined;
  const body = policies
    .all((policy) => taggable && policy.tags !== undefined && governs(policy, address))
    .reduce((result, { tags = {} }) => ({ ...result, tags: mergeTags(objectAt(result, 'tags'), tags) }), sent);

  for (const each of [{ address, body }, ...inlineChildren(behaviour, address, body)]) {
    const { id, name, type } = each.address;
    const resource = { ...each.body, id, name, type, properties: objectAt(each.body, 'properties') };
    const broken = policies.first((policy) => governs(policy, each.address) && policy.denies?.(resource) === true);
    if (broken) throw violation(broken, name);
  }
  return body;
}

function governs({ scope, type }: Policy, address: Address): boolean {
  return liesIn(address, scope) && sameText(type ?? address.type, address.type);
}

function violation({ name, scope = '' }: Policy, target: string): Refusal {
  const id = `${scope}/providers/Microsoft.Authorization/policyAssignments/${name}`;
  const identifiers = JSON.stringify([{ policyAssignment: { name, id }, policyDefinition: { name } }]);
  const info = { policyAssignmentId: id, policyAssignmentName: name, policyDefinitionEffect: 'deny' };
  const error = {
    code: 'RequestDisallowedByPolicy',
    target,
    message: `Resource '${target}' was disallowed by policy. Policy identifiers: '${identifiers}'.`,
    additionalInfo: [{ type: 'PolicyViolation', info }],
  };
  return new Refusal(403, error, { 'x-ms-failure-cause': 'gateway' });
}
