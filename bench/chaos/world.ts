import { setTimeout as sleep } from 'node:timers/promises';
import { getAt } from '../../dist/json/access.js';
import type { Json } from '../../dist/json/value.js';
import type { KubeClient } from '../../dist/kube/client.js';
import { hasStatus } from '../../dist/kube/errors.js';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import type { Emulator, LoggedRequest, Resource } from '../../dist/testing/index.js';
import type { Member, Stack } from './estate.ts';

/** The two systems, and a ledger of what the run itself has done to them. It holds nothing that the provider said. */
export interface World {
  readonly kube: KubeClient;
  readonly azure: Emulator;
  readonly stacks: readonly Stack[];
  /** The objects that the user has made and not deleted. */
  readonly wishes: Map<Member, Wish>;
  /** Each time that the user deleted an object, until it was made again. */
  readonly absences: { readonly member: Member; readonly from: number; until?: number }[];
  /** Each time that a Ready object's resource was removed with its data, until the user asked for a new one. */
  readonly losses: { readonly member: Member; readonly from: number; until?: number }[];
  /** The value that a stranger last gave each dial. */
  readonly portalEdits: Map<Member, string>;
  /** The resources that are nobody's to write, by ID, as they were made. */
  readonly strangers: Map<string, Resource>;
}

/** The part of a spec that the user edits. */
export interface Wish {
  readonly dial: string | undefined;
  /** A tag that comes and goes. */
  readonly note: string | undefined;
}

/** The principal of the cluster that holds a restored copy. */
export const COPY = 'restored-copy';

const API_SERVER_RETURNS_MS = 5 * 60_000;

/** Repeats a call until the API server is back, and has loaded its roles and CRDs. */
export async function persist<T>(call: () => Promise<T>): Promise<T> {
  for (const began = Date.now(); ; await sleep(200)) {
    try {
      return await call();
    } catch (error) {
      const isOurMistake = hasStatus(error, 400) || hasStatus(error, 422);
      if (isOurMistake || Date.now() - began > API_SERVER_RETURNS_MS) throw error;
    }
  }
}

/** Resolves once `condition` holds, or after that long. */
export async function until(condition: () => boolean, limitMs: number, everyMs = 10): Promise<void> {
  const began = Date.now();
  while (!condition() && Date.now() - began < limitMs) await sleep(everyMs);
}

export const DONE = 'Ready and Synced';

/** What an object says of its current spec. */
export function says(object: ManagedResource | undefined): string {
  const [synced, ready] = ['Synced', 'Ready'].map((name) =>
    object?.status?.conditions?.find(({ type }) => type === name),
  );
  const generation = object?.metadata.generation;
  if (!synced || synced.observedGeneration !== generation) return 'its spec has not been looked at';
  if (synced.status !== 'True') return synced.message ?? 'it is not Synced';
  return ready?.status === 'True' && ready.observedGeneration === generation
    ? DONE
    : `it is not Ready (${ready?.reason})`;
}

export function valueAt(body: object | undefined, dottedPath: string): Json | undefined {
  return getAt((body ?? {}) as Json, dottedPath.split('.'));
}

/** A POST only lists keys. */
export function isWrite({ method }: LoggedRequest): boolean {
  return method !== 'GET' && method !== 'POST';
}

/** Those that the provider sent, and those that its Deployments did. */
export function writesTo({ requests, deployedRequests }: Emulator): LoggedRequest[] {
  // A write to the Tags API is one to the resource.
  return [...requests, ...deployedRequests]
    .filter(isWrite)
    .map((write) => ({ ...write, path: write.path.replace(/\/providers\/Microsoft\.Resources\/tags\/default$/i, '') }));
}
