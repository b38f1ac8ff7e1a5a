import type { ArmClient, ResourceRef } from '../../arm/client.js';
import { ArmError } from '../../arm/errors.js';
import { CATALOG } from '../../catalog/catalog.js';
import { isDeletable } from '../../catalog/facts.js';
import { overridesFor } from '../../catalog/overrides.js';
import { parseArmId } from '../../identifiers/parse.js';
import { RESOURCE_GROUP, sameType } from '../../identifiers/types.js';
import { listSome } from '../../json/text.js';
import type { ArmTarget } from '../../serializers/request.js';
import type { RecentResources } from './recent-resources.js';
import type { ArmCall } from './spec.js';

const ENOUGH_TO_NAME = 5;
/** An account lists only the kinds of child that its own kind can have. Any other refusal proves nothing. */
const HAS_NONE = /FeatureNotSupportedForAccount|not supported for (the|this) account/i;

/** Finds what deleting a resource would take with it: all that is in a group, and the children that hold data. */
export class Contents {
  readonly #arm: ArmClient;
  readonly #recent: RecentResources;

  constructor(arm: ArmClient, recent: RecentResources) {
    this.#arm = arm;
    this.#recent = recent;
  }

  /** Throws if there is any, unless the user has said that it may go. */
  async checkEmpty(target: ArmTarget, call: ArmCall): Promise<void> {
    if (call.spec.arm?.deleteContents) return;
    const shelves = shelvesOf(target);
    // What other objects own is known for sure, even if its create has yet to land.
    const owned = shelves.flatMap((shelf) => call.otherOwners?.below(shelf) ?? []);
    const contents = owned.length > 0 ? owned : await this.#find(target, call.signal).catch(cannotTell);
    if (contents.length === 0) return;
    throw new Error(
      `the ${isGroup(target) ? 'resource group' : 'resource'} is not empty: it holds ` +
        `${listSome(contents, ENOUGH_TO_NAME)}. It will be deleted once it is empty; to delete it with all that it ` +
        'holds, set spec.arm.deleteContents to true',
    );
  }

  /** A list both misses the new and keeps the deleted, so each candidate is read where its API version is known. */
  async #find(target: ArmTarget, signal: AbortSignal): Promise<string[]> {
    const found: string[] = [];
    const tried = new Set<string>();
    for await (const { id, apiVersion } of this.#candidates(target, signal)) {
      if (tried.has(id.toLowerCase()) || isBuiltIn(target, id)) continue;
      tried.add(id.toLowerCase());
      if (apiVersion !== undefined && (await this.#isGone({ id, apiVersion }, signal))) continue;
      if (found.push(id.slice(target.id.length).replace(/^\/(providers\/)?/i, '')) === ENOUGH_TO_NAME) break;
    }
    return found;
  }

  async *#candidates(target: ArmTarget, signal: AbortSignal): AsyncGenerator<{ id: string; apiVersion?: string }> {
    for (const shelf of shelvesOf(target)) {
      yield* this.#recent.below(shelf).filter(({ id }) => isContent(id));
      if (isGroup(target)) {
        for await (const id of this.#arm.listContents(target.id, signal)) {
          yield { id, apiVersion: CATALOG.ofType(parseArmId(id).type)[0]?.apiVersion };
        }
      } else yield* this.#children(target, shelf, signal);
    }
  }

  async *#children(parent: ArmTarget, shelf: string, signal: AbortSignal): AsyncGenerator<ResourceRef> {
    try {
      for await (const { name } of this.#arm.list(parent, shelf.slice(parent.id.length), signal)) {
        if (typeof name === 'string') yield { ...parent, id: `${shelf}/${name.replace(/.*\//s, '')}` };
      }
    } catch (error) {
      if (!(error instanceof ArmError) || !(error.class === 'notFound' || HAS_NONE.test(error.message))) throw error;
    }
  }

  /** What cannot be read counts as there. */
  async #isGone(resource: ResourceRef, signal: AbortSignal): Promise<boolean> {
    const isGone = await this.#arm.get(resource, signal).then(
      (live) => live === undefined,
      () => false,
    );
    if (isGone) this.#recent.forget(resource.id);
    return isGone;
  }
}

function isGroup({ type }: ArmTarget): boolean {
  return sameType(type, RESOURCE_GROUP);
}

/** The paths under which a resource keeps what must not go with it unasked. */
function shelvesOf(target: ArmTarget): string[] {
  if (isGroup(target)) return [target.id];
  return (overridesFor(target.type).dataChildren?.lists ?? []).map((list) => `${target.id}/${list}`);
}

function isBuiltIn({ type }: ArmTarget, id: string): boolean {
  return overridesFor(type).dataChildren?.builtIn?.includes(id.slice(id.lastIndexOf('/') + 1)) === true;
}

/** Grants and settings only describe what they sit on. */
function isContent(id: string): boolean {
  const parsed = parseArmId(id);
  return isDeletable(parsed) && !/^Microsoft\.(Authorization|Resources)\//i.test(parsed.type);
}

function cannotTell(error: unknown): never {
  if (!(error instanceof ArmError) || error.class === 'throttled') throw error;
  const hint = 'cannot tell whether it is empty; to delete it whatever it holds, set spec.arm.deleteContents to true';
  throw new ArmError(`${hint}. ${error.message}`, error);
}
