/** Composed resources in the files, as `crossplane render` prints them or an App gives them. */
import type { JsonObject } from '../../json/value.js';
import { type KubeObject } from '../../kube/objects.js';
import { annotation, controllerOf, groupKind, identityOf, type ManagedResource } from '../../runtime/resource.js';
import type { Member } from '../stack/member.js';
import { Stack } from '../stack/stack.js';

/** Crossplane knows a composed resource again by this, and not by its name. */
const RESOURCE_NAME = 'crossplane.io/composition-resource-name';

/** The identity of the object's controller, were that in the object's namespace. Rendered objects have no UIDs. */
export function compositeOf(object: KubeObject): string | undefined {
  const controller = controllerOf(object);
  const { namespace = 'default' } = object.metadata;
  return controller && identityOf({ ...controller, metadata: { namespace, name: controller.name } });
}

/** The identity of an object that the files have, with its namespace filled in. */
export function identityInFiles(written: JsonObject): string {
  const object = written as unknown as KubeObject;
  return identityOf({ ...object, metadata: { namespace: 'default', ...object.metadata } });
}

/** Gives each composed resource the name of the object that Crossplane would apply it to, and its composite's UID. */
export function asComposed(stack: Stack, stored: readonly ManagedResource[]): Stack {
  const composed = stored.filter(controllerOf);
  const uids = new Map(composed.map((each) => [compositeOf(each), controllerOf(each)?.uid]));
  const names = new Map(composed.map((each) => [roleOf(each), each.metadata.name]));

  const members = stack.members.map((member): Member => {
    const { resource, written } = member;
    const [controller, composite] = [controllerOf(resource), compositeOf(resource)];
    if (!controller || !composite || annotation(resource, RESOURCE_NAME) === undefined) return member;
    const own = {
      name: names.get(roleOf(resource)) ?? resource.metadata.name,
      ownerReferences: [{ ...controller, uid: uids.get(composite) ?? composite }],
    };
    return {
      ...member,
      resource: { ...resource, metadata: { ...resource.metadata, ...own } },
      written: { ...written, metadata: { ...(written.metadata as JsonObject), ...own } },
    };
  });
  return new Stack(members, stack.others, stack.apps);
}

function roleOf(resource: ManagedResource): string {
  return `${compositeOf(resource)} ${groupKind(resource)} ${annotation(resource, RESOURCE_NAME)}`;
}
