import type { InProgress, Observation } from '../../../external/client.js';
import type { Policies } from '../policies.js';

export type Step =
  | { readonly name: 'create' | 'delete' | 'awaitAppearance' | 'awaitFinalizers' }
  /** Remove the finalizer. */
  | { readonly name: 'release' }
  /** It is absent, and may not be created. */
  | { readonly name: 'reportMissing' }
  | { readonly name: 'update' | 'awaitPoll'; readonly observed: Observation }
  | { readonly name: 'awaitOperation'; readonly observed: InProgress };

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
  if (observed && isInProgress(observed)) return { name: 'awaitOperation', observed };
  // Believing this "absent" would create a second resource, or release the finalizer and leak the first.
  if (!observed && justCreated) return { name: 'awaitAppearance' };
  if (deleting) {
    if (otherFinalizers) return { name: 'awaitFinalizers' };
    return { name: observed ? 'delete' : 'release' };
  }
  if (!observed) return { name: policies.allows('Create') ? 'create' : 'reportMissing' };
  return { name: !observed.upToDate && policies.allows('Update') ? 'update' : 'awaitPoll', observed };
}

function isInProgress(observed: Observation | InProgress): observed is InProgress {
  return 'inProgress' in observed && observed.inProgress;
}
