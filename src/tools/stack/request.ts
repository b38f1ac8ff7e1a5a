import { removeAll } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { readPolicies } from '../../runtime/managed/policies.js';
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
  subscriptionId: string,
): Promise<ArmRequest> {
  const { resource, descriptor } = member;
  const { initProvider, arm } = resource.spec;
  const { forProvider, secrets } = await resolveMember(stack, member, outside);
  const request = fromCrossplane({
    name: resource.metadata.name,
    externalName: externalNameOf(member),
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

/** Nothing, where the type's default applies. */
export function externalNameOf({ resource, descriptor }: Member): string | undefined {
  return annotation(resource, EXTERNAL_NAME) ?? descriptor?.fixedName;
}

export function mayCreate({ resource }: Member): boolean {
  return readPolicies(resource.spec.managementPolicies, true).allows('Create');
}
