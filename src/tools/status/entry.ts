import type { State, Write } from '../../external/arm/machine/state.js';
import { decodeState } from '../../external/arm/stored/format.js';
import { isFullId } from '../../identifiers/resolve.js';
import { getAt } from '../../json/access.js';
import { conditionOf, isTrue } from '../../runtime/conditions.js';
import { readRecord } from '../../runtime/managed/record/record.js';
import type { Selections } from '../../runtime/inputs.js';
import { annotation, isDeleting, type ManagedResource } from '../../runtime/resource.js';
import { EXTERNAL_NAME, PAUSED, RESOURCE_ID, SHARED_WITH } from '../../runtime/wire.js';

/** As much of a managed resource as its status takes. */
export interface Entry {
  readonly object: ManagedResource;
  readonly id: string | undefined;
  /** Ready and Synced, as of its latest spec, and not being deleted. */
  readonly healthy: boolean;
  readonly provisioningState: string | undefined;
  /** The write that Azure has accepted and not finished. */
  readonly write: { readonly verb: Write['verb']; readonly since: number } | undefined;
  readonly selections: Selections;
}

/** Lets go of what is large, so that a whole cluster fits in little memory. */
export function toEntry(resource: ManagedResource): Entry {
  const { apiVersion, kind, spec, status } = resource;
  const annotations = Object.fromEntries([PAUSED, SHARED_WITH].map((key) => [key, annotation(resource, key) ?? '']));
  const metadata = { ...resource.metadata, annotations, managedFields: undefined };

  const id = [annotation(resource, RESOURCE_ID), status?.atProvider?.id, annotation(resource, EXTERNAL_NAME)].find(
    (each): each is string => typeof each === 'string' && isFullId(each),
  );
  const healthy =
    isTrue(resource, 'Ready') && isTrue(resource, 'Synced') && !isUnseen(resource) && !isDeleting(resource);
  const needed = healthy && id !== undefined ? { ...spec, forProvider: {}, initProvider: {}, valuesFrom: [] } : spec;
  const { stored, selections = {} } = healthy ? {} : recordOf(resource);
  const state = getAt(status?.atProvider, ['properties', 'provisioningState']);
  return {
    object: { apiVersion, kind, metadata, spec: needed, status: { conditions: status?.conditions } },
    id,
    healthy,
    provisioningState: typeof state === 'string' ? state : undefined,
    write:
      stored?.phase === 'accepted'
        ? { verb: stored.write.verb, since: Math.min(Math.max(stored.since, 0), Date.now()) }
        : undefined,
    selections,
  };
}

/** The provider has yet to report on the object, or on its latest edit. */
export function isUnseen(resource: ManagedResource): boolean {
  const synced = conditionOf(resource, 'Synced');
  return !synced || (synced.observedGeneration ?? Infinity) < (resource.metadata.generation ?? 0);
}

function recordOf(resource: ManagedResource): { stored?: State; selections?: Selections | undefined } {
  try {
    const { client, owns, selections } = readRecord(resource);
    return { stored: decodeState(client, owns !== undefined), selections };
  } catch {
    // It is from a newer provider. The conditions still speak for the object.
    return {};
  }
}
