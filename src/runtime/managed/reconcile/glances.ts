/** What lets a poll be a glance. It is kept with the cached object, so any change to that, or a restart, ends it. */
import { digest } from '../../../json/value.js';
import type { ManagedResource } from '../../resource.js';
import type { Rest } from './outcome.js';
import type { Session } from '../client/session.js';

const rests = new WeakMap<ManagedResource, Rest>();

export function restOf(cached: ManagedResource): Rest | undefined {
  return rests.get(cached);
}

export function noteRest(cached: ManagedResource, rest: Rest | undefined): void {
  if (rest) rests.set(cached, rest);
  else rests.delete(cached);
}

/** Changes with whatever references and Secrets have filled in. It never leaves memory. */
export function inputsOf({ forProvider, secrets }: Session): string {
  return digest([forProvider, secrets]);
}
