import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import { catalogInUse } from '../../../azure/catalog/catalog.js';
import { isBuiltIn, hasKnownContents, isContent, isContentType } from '../../../azure/catalog/contents.js';
import { holdsData, isDeletable, isExtension } from '../../../azure/catalog/facts.js';
import { overridesBelow, overridesFor } from '../../../azure/catalog/overrides.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { lastSegment, RESOURCE_GROUP, sameType } from '../../../identifiers/types.js';
import { getAt } from '../../../json/access.js';
import { parsePath } from '../../../json/path.js';
import { listSome } from '../../../json/text.js';
import type { JsonObject } from '../../../json/value.js';
import type { ArmTarget } from '../../../serializers/request.js';
import { ChildTypes } from './child-types.js';
import type { RecentResources } from '../recent-resources.js';
import type { ArmCall } from '../spec.js';

const ENOUGH_TO_NAME = 5;
const MAY_HOLD_DATA = ' (built in, but ARM cannot see whether it holds data)';
/** An account lists only the kinds of child that its own kind can have. */
const HAS_NONE = /FeatureNotSupportedForAccount|not supported for (the|this) account/i;
/** A failed update leaves the same state as a failed create, so only these words show that it has never held anything. */
const NEVER_MADE = /^\w*NotProvisioned:|previous attempt to create it was not successful/i;
const NO_SUCH_TYPE = /^(NoRegisteredProviderFound|(Invalid|Unsupported)ResourceType|ResourceTypeNotSupported)$/i;

/** Something that may be inside. Without an API version it cannot be read, and is taken to be there. */
interface Candidate {
  readonly id: string;
  readonly apiVersion?: string;
}

/** By lower-case type. */
type Types = ReadonlyMap<string, Omit<ArmTarget, 'id'>>;

/** Finds what deleting a resource would take with it. A check that cannot be made means "not yet". */
export class Contents {
  readonly #arm: ArmClient;
  readonly #recent: RecentResources;
  readonly #now: () => number;
  readonly #childTypes: ChildTypes;

  constructor(arm: ArmClient, recent: RecentResources, now: () => number) {
    this.#arm = arm;
    this.#recent = recent;
    this.#now = now;
    this.#childTypes = new ChildTypes(arm, now);
  }

  /** Throws if there is any, unless the user has said that it may go. */
  async checkEmpty(target: ArmTarget, call: ArmCall): Promise<void> {
    if (call.spec.arm?.deleteContents) return;
    // What other objects own is known for sure, even if its create has yet to land.
    const owned = call.otherOwners?.below(target.id, (id, isDeleting) => keepsParent(target, id, isDeleting)) ?? [];
    const contents =
      owned.length > 0
        ? owned
        : await this.#find(target, call.signal).catch((error: unknown) =>
            this.#noneOrUnknown(target, error, call.signal),
          );
    if (contents.length === 0) return;
    const hidden = contents.some((each) => each.endsWith(MAY_HOLD_DATA));
    throw new Error(
      `the ${isGroup(target) ? 'resource group' : 'resource'} is not empty: it holds ` +
        `${listSome(contents, ENOUGH_TO_NAME)}. ${hidden ? 'To' : 'It will be deleted once it is empty; to'} delete it ` +
        'with all that it holds, set spec.arm.deleteContents to true',
    );
  }

  /** A list both misses the new and keeps the deleted, so each candidate is read. */
  async #find(target: ArmTarget, signal: AbortSignal): Promise<string[]> {
    const found: string[] = [];
    const tried = new Set<string>();
    for await (const candidate of this.#candidates(target, signal)) {
      if (tried.has(candidate.id.toLowerCase()) || this.#goesWithParent(candidate)) continue;
      tried.add(candidate.id.toLowerCase());
      const body = await this.#read(candidate, signal);
      if (body && counts(target, candidate.id, body) && found.push(nameIn(target, candidate.id)) === ENOUGH_TO_NAME)
        break;
    }
    return found.length > 0 ? found : this.#usage(target, signal);
  }

  /** Its user has asked for it to be deleted, and ARM has no DELETE for it. */
  #goesWithParent({ id }: Candidate): boolean {
    return this.#recent.wasDeleted(id, this.#now()) && !isDeletable(parseArmId(id));
  }

  async *#candidates(target: ArmTarget, signal: AbortSignal): AsyncGenerator<Candidate> {
    yield* this.#recent.below(target.id).filter(({ id }) => isInside(target, id) && counts(target, id));
    if (isGroup(target)) {
      for await (const { id } of this.#arm.listContents(target.id, signal)) {
        if (id) yield { id, apiVersion: catalogInUse().ofType(parseArmId(id).type)[0]?.apiVersion };
      }
    } else yield* this.#children(target, await this.#contentTypes(target, signal), signal);
  }

  /** The catalogue may be old or partial, so ARM is asked too wherever data could be at stake. */
  async #contentTypes(target: ArmTarget, signal: AbortSignal): Promise<Types> {
    const known = [...overridesBelow(target.type), ...catalogInUse().typesBelow(target.type)];
    const announced =
      holdsData(target) || !hasKnownContents(target.type) ? await this.#childTypes.below(target, signal) : [];
    const spellings = new Map(known.map((type) => [type.toLowerCase(), type]));
    return new Map(
      [...known.map((type) => [type, target.apiVersion] as const), ...announced]
        .filter(([type]) => isContentType(type))
        .map(([type, apiVersion]) => [
          type.toLowerCase(),
          { type: spellings.get(type.toLowerCase()) ?? type, apiVersion },
        ]),
    );
  }

  /** Goes down through whatever is no content itself, such as an account's `blobServices/default`. */
  async *#children(parent: ArmTarget, types: Types, signal: AbortSignal): AsyncGenerator<Candidate> {
    const depth = parent.type.split('/').length;
    const below = [...types].filter(([key]) => key.startsWith(`${parent.type.toLowerCase()}/`)).map(([, each]) => each);
    const cut = ({ type }: { type: string }): string => type.split('/', depth + 1).join('/');
    for (const [key, [first]] of Map.groupBy(below, (each) => cut(each).toLowerCase())) {
      if (!first) continue;
      const { type, apiVersion } = types.get(key) ?? { ...first, type: cut(first) };
      const { defaultName } = overridesFor(type);
      const isOnTheWay = !types.has(key);
      const items = isOnTheWay && defaultName ? [{ name: defaultName }] : this.#list(parent, type, apiVersion, signal);
      for await (const item of items) {
        if (typeof item.name !== 'string') continue;
        const name = lastSegment(item.name);
        const child = { id: `${parent.id}/${lastSegment(type)}/${name}`, type, apiVersion };
        if (isContent(type, name, item)) yield child;
        else if (!isBuiltIn(type, name, item)) yield* this.#children(child, types, signal);
      }
    }
  }

  async *#list({ id }: ArmTarget, type: string, apiVersion: string, signal: AbortSignal): AsyncGenerator<JsonObject> {
    try {
      yield* this.#arm.list({ id, apiVersion }, `/${lastSegment(type)}`, signal);
    } catch (error) {
      if (!(error instanceof ArmError)) throw error;
      // Providers announce types that have no list. One that the overrides call content is known to have one.
      const hasNoList =
        error.status === 404 || error.status === 405 || error.codes.some((code) => NO_SUCH_TYPE.test(code));
      const hasNone = error.class === 'notFound' || HAS_NONE.test(error.message);
      if (!hasNone && (!hasNoList || overridesFor(type).isContent)) throw error;
    }
  }

  /** Gives nothing if it is gone. What cannot be read counts as there. */
  async #read({ id, apiVersion }: Candidate, signal: AbortSignal): Promise<JsonObject | undefined> {
    if (apiVersion === undefined) return {};
    const live = await this.#arm.get({ id, apiVersion }, signal).catch(() => ({ body: {} }));
    if (!live) this.#recent.forget(id);
    return live?.body;
  }

  async #usage(target: ArmTarget, signal: AbortSignal): Promise<string[]> {
    const { usage } = overridesFor(target.type);
    if (!usage) return [];
    const { path, unit, empty = 0, at, query } = usage;
    const shown = await this.#arm.get(target, signal, at && `/${at}`, query);
    const amount = Number(getAt(shown?.body, parsePath(path)));
    return amount > empty ? [`${amount - empty} ${unit}`] : [];
  }

  async #noneOrUnknown(target: ArmTarget, error: unknown, signal: AbortSignal): Promise<string[]> {
    if (!(error instanceof ArmError) || error.class === 'throttled') throw error;
    if (error.refused && NEVER_MADE.test(error.message)) {
      const live = await this.#arm.get(target, signal);
      if (getAt(live?.body, ['properties', 'provisioningState']) === 'Failed') return [];
    }
    const advice =
      'cannot tell whether it is empty; to delete it whatever it holds, set spec.arm.deleteContents to true';
    throw new ArmError(`${advice}. ${error.message}`, error);
  }
}

function isGroup({ type }: ArmTarget): boolean {
  return sameType(type, RESOURCE_GROUP);
}

/** An extension resource, such as a role assignment, only describes what it sits on. */
function isInside(target: ArmTarget, id: string): boolean {
  const { type } = parseArmId(id);
  if (isGroup(target)) return !isExtension(type);
  return type.toLowerCase().startsWith(`${target.type.toLowerCase()}/`);
}

function counts(target: ArmTarget, id: string, body?: JsonObject): boolean {
  const { type, name } = parseArmId(id);
  return isGroup(target) || isContent(type, name, body);
}

/**
 * Contents count even while their object is being deleted, since it may orphan them, or be held back itself. Any other
 * child may be waiting for its parent to go, as a cluster's last pool is, so it counts only if its object is to stay.
 */
function keepsParent(target: ArmTarget, id: string, isDeleting: boolean): boolean {
  if (!isInside(target, id)) return false;
  const { type, name } = parseArmId(id);
  return counts(target, id) || (!isDeleting && isDeletable({ type, name }) && !isBuiltIn(type, name));
}

function nameIn(target: ArmTarget, id: string): string {
  const { type, name } = parseArmId(id);
  return id.slice(target.id.length).replace(/^\/(providers\/)?/i, '') + (isBuiltIn(type, name) ? MAY_HOLD_DATA : '');
}
