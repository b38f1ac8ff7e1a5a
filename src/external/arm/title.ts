import type { ArmClient } from '../../arm/client.js';
import { CATALOG } from '../../catalog/catalog.js';
import { schemaOf } from '../../catalog/facts.js';
import { parseArmId, TENANT } from '../../identifiers/parse.js';
import { parentType, SUBSCRIPTION } from '../../identifiers/types.js';
import type { JsonObject } from '../../json/value.js';
import type { ArmTarget } from '../../serializers/request.js';
import { checkMark, isTaggable, markFor, markOn, ownerIn } from './mark.js';
import type { ArmCall } from './spec.js';

/** Reads from the marks in Azure whose a resource is. One that takes no tags goes by the nearest above it that does. */
export class Title {
  readonly #arm: ArmClient;
  readonly #ownerId: string | undefined;

  constructor(arm: ArmClient, ownerId: string | undefined) {
    this.#arm = arm;
    this.#ownerId = ownerId;
  }

  /** Whether this object had the resource before, perhaps in a cluster that is gone. */
  async isOurs(call: ArmCall, target: ArmTarget, live: JsonObject): Promise<boolean> {
    if (this.#ownerId === undefined) return false;
    if (takesTags(call, target, live)) return markOn(live) === markFor(this.#ownerId, call.object);
    const { mark } = (await this.#nearestMarked(target, call.signal)) ?? {};
    return mark !== undefined && ownerIn(mark) === this.#ownerId;
  }

  /** Throws if a resource's own mark is another control plane's. */
  check(id: string, mark: string | undefined): void {
    checkMark(id, mark, this.#ownerId);
  }

  /**
   * Throws if the resource is a child of another control plane's. What merely lies in a group, or extends a resource as a
   * role assignment does, is no child: granting access to what others run is the usual case.
   */
  async checkParent(call: ArmCall, target: ArmTarget, body: JsonObject): Promise<void> {
    if (this.#ownerId === undefined || !parentType(target.type) || takesTags(call, target, body)) return;
    const parent = await this.#nearestMarked(target, call.signal);
    if (parent) this.check(parent.id, parent.mark);
  }

  /** Throws unless a resource that exists may be changed or deleted from here. */
  async checkWritable(call: ArmCall, target: ArmTarget, live: JsonObject): Promise<void> {
    this.check(target.id, markOn(live));
    await this.checkParent(call, target, live);
  }

  async #nearestMarked(
    child: ArmTarget,
    signal: AbortSignal,
  ): Promise<{ id: string; mark: string | undefined } | undefined> {
    const { parentId: id } = parseArmId(child.id);
    const type = id === TENANT ? SUBSCRIPTION : parseArmId(id).type;
    const apiVersion = CATALOG.ofType(type)[0]?.apiVersion ?? (parentType(child.type) && child.apiVersion);
    if (type === SUBSCRIPTION || !apiVersion) return undefined;

    const parent = { id, type, apiVersion };
    const isWorthReading = !schemaOf(parent) || isTaggable(parent, {});
    const live = isWorthReading ? await this.#arm.get(parent, signal) : undefined;
    if (live && isTaggable(parent, live.body)) return { id, mark: markOn(live.body) };
    return parentType(type) ? this.#nearestMarked(parent, signal) : undefined;
  }
}

/** A schema may promise tags that the service drops. A body with neither a location nor a mark gives that away. */
function takesTags({ descriptor }: ArmCall, { id }: ArmTarget, body: JsonObject): boolean {
  const isTracked = typeof body.location === 'string' || markOn(body) !== undefined;
  return isTracked && isTaggable({ ...parseArmId(id), descriptor }, body);
}
