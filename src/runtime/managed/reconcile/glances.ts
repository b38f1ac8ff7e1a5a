/** What lets a poll be a glance. It is kept with the cached object, so any change to that, or a restart, ends it. */
import { digest } from '../../../json/value.js';
import type { ManagedResource } from '../../resource.js';
import type { Session } from '../client/session.js';

/** How a reconcile that found its resource ready, and had nothing to do, left things. */
export interface SteadyState {
  readonly inputs: string;
  /** The `resourceVersion` of the connection Secret. */
  readonly secretVersion: string | undefined;
  readonly upToDate: boolean;
}

export const steadyStates: WeakMap<ManagedResource, SteadyState> = new WeakMap();

/** Changes with whatever references and Secrets have filled in. It never leaves memory. */
export function inputsOf({ forProvider, secrets }: Session): string {
  return digest([forProvider, secrets]);
}
