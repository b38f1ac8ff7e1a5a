import type { InProgress, Observation } from '../../external/client.js';
import type { Policies } from './policies.js';

export type Step =
  | 'create'
  | 'update'
  | 'delete'
  /** Remove the finalizer. */
  | 'release'
  /** Nothing to do until the next poll. */
  | 'rest'
  /** It is absent, and may not be created. */
  | 'reportMissing'
  | 'awaitOperation'
  | 'awaitAppearance'
  | 'awaitFinalizers';

export interface Situation {
  readonly observed: Observation | InProgress | undefined;
  readonly policies: Policies;
  readonly deleting: boolean;
  /** Someone else holds a finalizer too, and may still need the resource. */
  readonly otherFinalizers: boolean;
  /** A create succeeded within the grace period. */
  readonly justCreated: boolean;
}

/** Chooses the one thing to do after observing. An object that is to be orphaned never gets this far. */
export function nextStep({ observed, policies, deleting, otherFinalizers, justCreated }: Situation): Step {
  if (observed && 'inProgress' in observed) return 'awaitOperation';
  // Believing this "absent" would create a second resource, or release the finalizer and leak the first.
  if (!observed && justCreated) return 'awaitAppearance';
  if (deleting) {
    if (otherFinalizers) return 'awaitFinalizers';
    return observed ? 'delete' : 'release';
  }
  if (!observed) return policies.allows('Create') ? 'create' : 'reportMissing';
  return !observed.upToDate && policies.allows('Update') ? 'update' : 'rest';
}
