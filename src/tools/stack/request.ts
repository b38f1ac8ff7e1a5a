import { overridesFor } from '../../azure/catalog/overrides.js';
import { builtInValue } from '../../external/arm/built-ins.js';
import type { ConfigValues } from '../../external/arm/wanted.js';
import { removeAll } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { givesName } from '../../runtime/inputs.js';
import { readPolicies } from '../../runtime/managed/policies.js';
import type { BuiltIn, Resolved } from '../../runtime/references/resolve.js';
import { annotation } from '../../runtime/resource.js';
import { EXTERNAL_NAME } from '../../runtime/wire.js';
import { fromCrossplane, type ArmResourceParameters } from '../../serializers/crossplane.js';
import type { ArmRequest } from '../../serializers/request.js';
import { toArmParameters } from '../../serializers/typed.js';
import type { Member } from './member.js';
import { resolveMember, type Outside } from './resolve.js';
import type { Stack } from './stack.js';

/** What the provider would ask of Azure for a member. `outside` must know those that the member needs. */
export async function requestOf(
  stack: Stack,
  member: Member,
  outside: Outside,
  config: ConfigValues,
): Promise<ArmRequest> {
  const ownId = (soFar: Resolved): string => {
    const { id, type } = toRequest(member, soFar, config);
    if (!overridesFor(type).namedAfter || !isUnnamed(member)) return id;
    throw new Error('a template cannot give self where the name is derived; set the external name');
  };
  const builtIn: BuiltIn = async (name, soFar) => builtInValue(name, config, () => ownId(soFar));
  return toRequest(member, await resolveMember(stack, member, outside, builtIn), config);
}

function toRequest(member: Member, resolved: Resolved, { subscriptionId }: ConfigValues): ArmRequest {
  const { resource, descriptor } = member;
  const { initProvider, arm } = resource.spec;
  const { forProvider, secrets } = resolved;
  const request = fromCrossplane({
    name: resource.metadata.name,
    externalName: annotation(resource, EXTERNAL_NAME) ?? resolved.externalName ?? descriptor?.fixedName,
    forProvider: descriptor
      ? toArmParameters(descriptor, forProvider)
      : (forProvider as unknown as ArmResourceParameters),
    initProvider: descriptor ? { body: initProvider } : (initProvider as { body?: JsonObject } | undefined),
    secretPaths: secrets.map(({ path }) => (descriptor ? formatPath(['body', ...parsePath(path)]) : path)),
    subscriptionId,
  });
  const omitted = (arm?.omit ?? []).map(parsePath);
  return { ...request, body: removeAll(request.body, omitted), initialBody: removeAll(request.initialBody, omitted) };
}

/** Whether its name is left to the type's default. */
export function isUnnamed({ resource }: Member): boolean {
  return annotation(resource, EXTERNAL_NAME) === undefined && !resource.spec.valuesFrom?.some(givesName);
}

export function mayCreate({ resource }: Member): boolean {
  return readPolicies(resource.spec.managementPolicies, true).allows('Create');
}
