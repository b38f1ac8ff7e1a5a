/**
 * Which object a resource belongs to. Handlers cannot mark a resource, and only they know where a name is looked up, be
 * it under a parent or in a zone. So a claim is kept with its object, and `observe` tells namesakes apart.
 */
import type { History, InProgress, Namesake, Observation } from '../../external/client.js';
import { sameJson } from '../../json/value.js';
import { abortable } from '../../time.js';
import type { NamedBy } from './kind.js';
import { readNotes, type Claim, type SpecCall } from './notes.js';

export type Observed = Observation | InProgress | undefined;

/** Observes the resource of another object that has the same config. */
export type ObserveOther = (other: Namesake) => Promise<Observed>;

const HOW_TO_ADOPT = 'to adopt it, set spec.managementPolicies to [Observe] until the object is Ready, and then back';

/** An object with no claim on record is from before there were claims. If it ever took its resource in, it keeps it. */
export function isOwner(claim: Claim | undefined, name: string | undefined, history: History): boolean {
  if (claim) return claim.status === 'owned' && (claim.name ?? name) === name;
  return history.hasObserved && !history.isCopy && (history.hasBegunCreate || !history.readOnly);
}

/** Whether an object that finds a resource which is not its own has been told to take it. */
export function mayAdopt(claim: Claim | undefined, name: string, history: History, namedBy: NamedBy): boolean {
  if (claim?.status === 'observed' && claim.name === name) return true;
  // A copy did not choose its external name.
  if (history.isCopy) return false;
  // A name that only a server makes up, like policies that allow no create, can only mean a resource that exists.
  if (namedBy === 'server' || !history.mayCreate) return true;
  // From before there were claims, and without the status that would show it: restored, or stopped within its create.
  return !claim && (history.hasBegunCreate || history.hasFinalizer);
}

export function notItsOwn(name: string, owner: Namesake | undefined): Error {
  const message = owner
    ? `${name} is already managed by ${owner.described}; name another resource, or orphan that object`
    : `${name} already exists, and this object did not create it; choose another external name, or, ${HOW_TO_ADOPT}`;
  return Object.assign(new Error(message), { unavailable: true });
}

/** The cause's own words may quote another namespace's spec. */
export function cannotTell({ externalName }: SpecCall, other: Namesake, cause: unknown): Error {
  return new Error(`cannot tell whether ${externalName} is the resource of ${other.described}`, { cause });
}

/** The object that owns the resource which `call` has found. Only another `atProvider.id` shows that there are two. */
export async function ownerOf(call: SpecCall, found: Observed, observe: ObserveOther): Promise<Namesake | undefined> {
  for (const other of owningNamesakes(call)) {
    const theirs = await observe(other);
    const [id, theirId] = [found?.atProvider?.id, theirs?.atProvider?.id];
    if (theirs && (id === undefined || theirId === undefined || sameJson(id, theirId))) return other;
  }
  return undefined;
}

/** Rejects unless the resource that `call` has found absent is still so, and is not one that another object is to make. */
export async function checkFree(
  call: SpecCall,
  observe: ObserveOther,
  observeOwn: () => Promise<Observed>,
): Promise<void> {
  const { externalName = '' } = call;
  for (const other of owningNamesakes(call)) {
    const theirs = await observe(other);
    if (!theirs || 'inProgress' in theirs) throw notItsOwn(externalName, other);
  }
  // Last, so that theirs was there while this one was not. Another config may lead to the same system, too.
  if (call.namesakes?.().length && (await observeOwn())) throw notItsOwn(externalName, undefined);
}

function owningNamesakes({ namesakes, externalName }: SpecCall): Namesake[] {
  return (namesakes?.() ?? []).filter(
    ({ sharesConfig, state, history }) => sharesConfig && isOwner(readNotes(state).claim, externalName, history),
  );
}

/** Lets one object at a time claim a name, so that two cannot both find it free. */
export class NameLocks {
  readonly #last = new Map<string, Promise<unknown>>();

  async hold<T>({ externalName = '', signal }: SpecCall, work: () => Promise<T>): Promise<T> {
    const before = this.#last.get(externalName) ?? Promise.resolve();
    const working = abortable(before, signal).then(work);
    // A handler that ignores its signal must not keep the name for ever.
    const released = Promise.allSettled([before, abortable(working, signal)]);
    this.#last.set(externalName, released);
    void released.then(() => this.#last.get(externalName) === released && this.#last.delete(externalName));
    return working;
  }
}
