/** What lets a poll be a glance. It is kept with the cached object, so any change to that ends it. */
import type { LastStatus } from '../../../external/client.js';
import { digest } from '../../../json/value.js';
import { conditionOf } from '../../conditions.js';
import type { ManagedResource } from '../../resource.js';
import type { Session } from '../client/session.js';

/** How a reconcile that found its resource ready, and had nothing to do, left things. */
export interface SteadyState {
  /** Unknown where an earlier process left it. */
  readonly inputs: string | undefined;
  /** The `resourceVersion` of the connection Secret. */
  readonly secretVersion: string | undefined;
  readonly upToDate: boolean;
}

export const steadyStates: WeakMap<ManagedResource, SteadyState> = new WeakMap();

/** For an object that is settled when it is first seen. */
export function resumeSteadyState(resource: ManagedResource): void {
  if (conditionOf(resource, 'UpToDate')) return;
  steadyStates.set(resource, { inputs: undefined, secretVersion: resource.status?.secretVersion, upToDate: true });
}

export function lastStatusOf(resource: ManagedResource): LastStatus {
  const { lastTransitionTime = '' } = conditionOf(resource, 'Ready') ?? {};
  // The time has whole seconds.
  return { atProvider: resource.status?.atProvider ?? {}, since: Date.parse(lastTransitionTime) + 1000 || 0 };
}

/** Changes with the config, and with whatever references and Secrets have filled in. It never leaves memory. */
export function inputsOf({ forProvider, secrets, configVersion }: Session): string {
  return digest([forProvider, secrets, configVersion]);
}
