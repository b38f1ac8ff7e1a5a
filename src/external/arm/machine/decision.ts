/** What `decide` takes and gives. All of it is plain data, apart from the index of other owners. */
import type { Part } from '../../../azure/catalog/protocol.js';
import type { Change } from '../../../azure/drift/update/ways.js';
import type { LiveResource, Request } from '../../../azure/http/client.js';
import type { Progress } from '../../../azure/http/operations.js';
import type { Difference } from '../../../azure/drift/compare.js';
import type { Json } from '../../../json/value.js';
import type { Deployment } from '../deployments.js';
import type { Resource } from '../requests.js';
import type { SoftDeleted } from '../soft-delete.js';
import type { ArmCall } from '../spec.js';
import type { Wanted } from '../wanted.js';
import type { State } from './state.js';

/**
 * The reads that a decision can ask for, and what each finds. `null` is ARM's word that there is none. In the
 * facts, `undefined` means that the read has not been made.
 */
export interface Reads {
  /** How the accepted write stands, or why that could not be read. */
  readonly operation: Progress | { readonly phase: 'unreadable'; readonly error: unknown };
  /** The provisioning state of the resource's Deployment, and what that means. */
  readonly deployment: { readonly state: string; readonly progress: Progress };
  readonly resource: LiveResource | null;
  /** By their paths. */
  readonly parts: Readonly<Record<string, PartRead>>;
  /** The nearest resource above that takes tags, and its owner tag. */
  readonly parentTag: { readonly id: string; readonly tag: string | undefined } | null;
  /** The ID of another role assignment for the same principal, role and scope. */
  readonly sameGrant: string | null;
  readonly softDeleted: SoftDeleted | null;
  /** This read and the next fail, with the reason, unless they find `true`. */
  readonly isEmpty: true;
  readonly isOwner: true;
}

/** A part's value, or Azure's refusal to show it. */
export type PartRead = { readonly value: Json } | { readonly refusal: string; readonly isAbsent?: true };

export interface Facts extends Partial<Reads> {
  /** Which of the client's calls this is. Each of the other three can lead to a write. */
  readonly verb: 'observe' | 'create' | 'update' | 'delete';
  readonly call: ArmCall;
  readonly target: Resource;
  /** Absent while deleting, which goes by the pin alone: the spec may by then be unresolvable, or point elsewhere. */
  readonly wanted: Wanted | undefined;
  /** The spec, as far as it can be resolved, leads to `target`. */
  readonly namesTarget: boolean;
  readonly ownerId: string | undefined;
  readonly handOverTo?: string | undefined;
  /** The ID of a relative whose write has to end first. */
  readonly lockedBy?: string | undefined;
  readonly unansweredCreateMs: number;
  /** The state of the Deployment when the call began, which is what status shows. */
  readonly shownDeployment: string | undefined;
}

/** The facts of an object that is not being deleted. */
export interface SpecFacts extends Facts {
  readonly wanted: Wanted;
}

/** Nothing can be decided without this read. */
export interface Need {
  readonly read: keyof Reads;
  readonly parts?: readonly Part[];
}

/** A check gives the state to go on with, or else what ends the step. */
export function goesOn(outcome: State | Decision | Need): outcome is State {
  return 'phase' in outcome;
}

export type Decision = Reporting | Acting;

export interface Reporting {
  readonly next: State;
  readonly report: Report;
}

/** `next` must be stored before the action is performed. */
export interface Acting {
  readonly next: State;
  readonly action: Action;
  /** What to go back to if Azure refuses. It need not be stored: nobody learns of a refusal after a crash. */
  readonly before: State;
}

export type Action = Send | Deploy | Purge | { readonly is: 'deleteDeployment' };

export interface Send {
  readonly is: 'send';
  readonly request: Request;
  /** All that its body has and no message may show. */
  readonly secrets: readonly string[];
  /** The update that it begins, or is all of. */
  readonly change?: Change;
}

/** A Deployment cannot pass on the conditions in a PUT's headers. */
export interface Deploy extends Omit<Send, 'is'> {
  readonly is: 'deploy';
  readonly deployment: Deployment;
}

interface Purge {
  readonly is: 'purge';
  readonly softDeleted: SoftDeleted;
}

export type Report =
  | { readonly is: 'absent' }
  | Present
  | { readonly is: 'waiting'; readonly message: string; readonly seconds: number }
  | { readonly is: 'failed'; readonly error: unknown };

export interface Present {
  readonly is: 'present';
  readonly ready: boolean;
  /** The state that keeps it from being ready, in words. */
  readonly unusable?: string | undefined;
  /** Why it needs a write, as paths. Empty when it needs none. */
  readonly reasons: readonly string[];
  readonly drift: readonly Difference[];
  readonly accepted: readonly string[];
  readonly unverified: readonly string[];
  readonly unmanaged: readonly string[];
  /** It was not compared, for the reason in these words. */
  readonly handedOver?: string;
}

/** It is there, and nothing more was asked. */
export const PRESENT: Present = {
  is: 'present',
  ready: true,
  reasons: [],
  drift: [],
  accepted: [],
  unverified: [],
  unmanaged: [],
};

export const AT_ONCE_SECONDS = 0.001;

export function wait(next: State, message: string, seconds: number): Reporting {
  return { next, report: { is: 'waiting', message, seconds } };
}

/** `extras` are those that the `ExternalClient` contract reads from an error. */
export function refuse(
  next: State,
  message: string,
  extras: { readonly requeueAfterSeconds?: number; readonly unavailable?: true } = {},
): Reporting {
  return { next, report: { is: 'failed', error: Object.assign(new Error(message), extras) } };
}
