import { DEPENDS_ON } from '../../provider/kinds/inputs.js';
import { isTrue, isUsable } from '../../runtime/conditions.js';
import { isDone } from '../../runtime/references/order.js';
import { annotation, isDeleting, isVisibleFrom, namespaceOf, type ManagedResource } from '../../runtime/resource.js';
import { MANAGED_FINALIZER, PAUSED, timestamp } from '../../runtime/wire.js';
import { isUnseen, type Entry } from './entry.js';
import type { Link, LinksOf } from './links.js';
import type { Listing } from './read.js';

export interface ObjectReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export interface Wait {
  readonly on: 'object' | 'azure' | 'finalizer' | 'provider' | 'user';
  /** Follows "waits for". */
  readonly message: string;
  readonly object?: ObjectReference;
}

/** All that an object waits for. Its conditions name only the first obstacle, and none while it simply has to wait. */
export function waitsOf(
  entry: Entry,
  linksOf: LinksOf,
  listing: Listing,
  dependants: readonly ManagedResource[],
): Wait[] {
  const { object } = entry;
  if (annotation(object, PAUSED) === 'true') return [{ on: 'user', message: `the annotation ${PAUSED} to be removed` }];
  if (object.spec.managementPolicies.length === 0) {
    return [{ on: 'user', message: 'spec.managementPolicies to allow something' }];
  }
  const others = isDeleting(object)
    ? [...onFinalizers(object), ...dependants.map(onDependant)]
    : linksOf(entry)
        .filter(({ path }) => path !== DEPENDS_ON || !isUsable(object))
        .flatMap((link) => onTarget(object, link, listing) ?? []);
  const waits = [...others, onAzure(entry) ?? [], onProvider(object) ?? []].flat();
  return [...new Map(waits.map((wait) => [wait.message, wait])).values()];
}

export function referenceTo({
  apiVersion,
  kind,
  metadata: { namespace = '', name },
}: ManagedResource): ObjectReference {
  return { apiVersion, kind, namespace, name };
}

function onTarget(object: ManagedResource, link: Link, listing: Listing): Wait | undefined {
  const own = namespaceOf(object);
  const { kinds, namespace, name, optional } = link;
  const target = link.target?.object;
  const shown = namespace === own ? name : `${namespace}/${name}`;
  if (!target) {
    const isAbsent = listing.forbidden.length === 0 && (listing.namespace ?? namespace) === namespace;
    const message = `${kinds.map(({ kind }) => kind).join(' or ')} ${shown} to exist`;
    return isAbsent && !optional ? { on: 'object', message } : undefined;
  }
  const until = (what: string): Wait => ({
    on: 'object',
    message: `${target.kind} ${shown}${what}`,
    object: referenceTo(target),
  });
  if (!isVisibleFrom(target, own)) {
    return optional ? undefined : until(` to be shared with ${own}`);
  }
  if (isDeleting(target)) return until(', which is being deleted');
  return (link.path === DEPENDS_ON ? isDone(target) : isUsable(target)) ? undefined : until(' to be Ready');
}

function onDependant(dependant: ManagedResource): Wait {
  const message = `${dependant.kind} ${dependant.metadata.name}, which depends on it, to be deleted`;
  return { on: 'object', message, object: referenceTo(dependant) };
}

function onFinalizers({ metadata: { finalizers = [] } }: ManagedResource): Wait[] {
  return finalizers
    .filter((name) => name !== MANAGED_FINALIZER)
    .map((name) => ({ on: 'finalizer', message: `the finalizer ${name} to be removed` }));
}

function onAzure({ object, write, provisioningState }: Entry): Wait | undefined {
  if (write) {
    return { on: 'azure', message: `Azure to finish the ${write.verb} that it accepted at ${timestamp(write.since)}` };
  }
  if (!isTrue(object, 'Synced') || isUnseen(object)) return undefined;
  if (isDeleting(object)) {
    return onFinalizers(object).length > 0 ? undefined : { on: 'azure', message: 'Azure to show that it is gone' };
  }
  const state = provisioningState === undefined ? '' : `; its provisioningState is ${provisioningState}`;
  return { on: 'azure', message: `Azure to show it as usable${state}` };
}

function onProvider(object: ManagedResource): Wait | undefined {
  // Deletion counts as an edit, and while others hold finalizers the provider has nothing to report.
  if (!isUnseen(object) || (isDeleting(object) && onFinalizers(object).length > 0)) return undefined;
  return { on: 'provider', message: 'the provider to take it up; if this lasts, check that the provider is running' };
}
