/** Decides what each resource waits for, and which nested deployment holds it. */
import { parseArmId, sameArmId, TENANT, withoutFinalSlash } from '../../identifiers/parse.js';
import type { JsonObject } from '../../json/value.js';
import { cycleError, inOrder } from '../order.js';
import type { ArmTarget } from '../request.js';
import type { Address } from './scopes.js';

export interface Item extends ArmTarget, Address {
  readonly body: JsonObject;
  readonly dependsOn: readonly string[];
  /** The IDs of the resources that its body takes values from. */
  readonly reads: readonly string[];
}

export interface Placed {
  readonly item: Item;
  readonly needs: readonly Placed[];
  /** Equal for those that share a nested deployment, and absent for those of the outer template. */
  readonly nest: string | undefined;
  /** How often the chain of what it needs passes from one template to another. */
  readonly stage: number;
}

const keyOf = (id: string): string => withoutFinalSlash(id).toLowerCase();

/** Gives each item after those that it needs. */
export function layOut(items: readonly Item[], outer: string): Placed[] {
  const byId = new Map(items.map((item) => [keyOf(item.id), item]));
  const twice = items.find((item) => byId.get(keyOf(item.id)) !== item);
  if (twice) throw new Error(`${twice.id} is given twice, and a template takes a resource once: keep one of them`);

  /** The item that brings `id` into being, as itself or as its nearest ancestor. */
  const makerOf = (id: string): Item | undefined =>
    id === TENANT ? undefined : (byId.get(keyOf(id)) ?? makerOf(parseArmId(id).parentId));
  const needsOf = (item: Item): Item[] =>
    [parseArmId(item.id).parentId, ...item.dependsOn, ...item.reads]
      .flatMap((id) => makerOf(id) ?? [])
      .filter((needed) => needed !== item);

  const placed = new Map<Item | undefined, Placed>();
  const lastUnder = new Map<string, Item>();
  for (const item of inOrder(items, needsOf, (cycle) => cycleError(cycle.map(({ id }) => id)))) {
    // Many services refuse a write to a child while they are busy with its sibling.
    const needs = [...new Set([...needsOf(item), lastUnder.get(keyOf(item.top))])].flatMap((n) => placed.get(n) ?? []);
    lastUnder.set(keyOf(item.top), item);

    // ARM reads a resource that a template does not list as soon as that template starts, whatever `dependsOn` says.
    const readsBelow = ({ item: needed }: Placed): boolean =>
      item.reads.some((id) => makerOf(id) === needed && !sameArmId(needed.id, id));
    const readsNested = ({ item: needed, nest }: Placed): boolean =>
      nest !== undefined && item.reads.some((id) => makerOf(id) === needed);
    const isOuter = sameArmId(item.scope, outer) && !needs.some((each) => readsBelow(each) || readsNested(each));
    // Two scopes may each need something of the other, so one scope may take several deployments.
    const nestAt = (stage: number): string | undefined => (isOuter ? undefined : `${stage} ${keyOf(item.scope)}`);
    const mayJoin = (needed: Placed): boolean => needed.nest === nestAt(needed.stage) && !readsBelow(needed);
    const stage = Math.max(0, ...needs.map((needed) => needed.stage + (mayJoin(needed) ? 0 : 1)));
    placed.set(item, { item, needs, nest: nestAt(stage), stage });
  }
  return [...placed.values()];
}
