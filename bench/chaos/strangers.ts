/** What other people do in Azure, behind the provider's back. */
import { setAt } from '../../dist/json/access.js';
import type { JsonObject } from '../../dist/json/value.js';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import { commonsIn, GADGET, isWithin, location, placeOf, WIDGET, type Member } from './estate.ts';
import type { Deed } from './storm.ts';
import { edit } from './user.ts';
import { DONE, isWrite, persist, says, until, valueAt, type World } from './world.ts';

export const OPERATION_MS = 300;
const LIST_LAG_MS = 2000;

/** What is in Azure before the provider first looks. */
export function populate(world: World): void {
  const { azure, stacks } = world;
  azure.addPolicy({ name: 'billing', type: GADGET, tags: { billing: 'central' } });
  settleIn(world, commonsIn(`/subscriptions/${azure.credentials.subscriptionId}`), { location });
  for (const { part, id } of stacks.flatMap(({ members }) => members)) {
    const body = { location, tags: { colour: 'theirs' } };
    if (part === 'rival') azure.put(id, body);
    else if (part !== 'owner') settleIn(world, id, body);
  }
}

export const changeInAzure: Deed = (world, { member, choice }) => {
  const { dial } = member;
  const id = ownedId(world, member);
  if (!dial || id === undefined) return false;
  // The same value after two writes in a row cannot be told from Azure's own, and is accepted by design.
  const values = dial.values.filter((each) => each !== world.portalEdits.get(member));
  const value = dial.isFreeText ? `portal ${choice}` : values[choice % values.length]!;
  world.portalEdits.set(member, value);
  world.azure.change(id, (resource) =>
    Object.assign(resource, setAt(resource as JsonObject, dial.path.split('.'), value)),
  );
  return true;
};

/** Changes the next resource that is written, before the provider has read it back. */
export const changeAfterWrite: Deed = async (world, target) => {
  const { requests } = world.azure;
  const seen = requests.length;
  const written = (): Member | undefined => {
    const paths = requests
      .slice(seen)
      .flatMap((each) => (isWrite(each) && each.status! < 300 ? placeOf(each.path) : []));
    return target.stack.members.find(({ id, dial }) => dial && paths.some((path) => isAbout(path, id)));
  };
  await edit(world, target);
  await until(() => written() !== undefined, 1000);
  const member = written();
  return member !== undefined && changeInAzure(world, { ...target, member });
};

export const removeInAzure: Deed = async (world, { stack, member }) => {
  const stores = stack.members.filter((each) => each.holdsData && isWithin(each.id, member.id));
  const objects = await Promise.all(
    stores.map(({ type, metadata }) => persist(() => world.kube.get<ManagedResource>(type, metadata))),
  );
  const id = ownedId(world, member);
  if (id === undefined || [...world.strangers.keys()].some((each) => isWithin(each, id))) return false;
  for (const [index, store] of stores.entries()) {
    const mayRemake = valueAt(objects[index], 'spec.arm.recreate') === true;
    if (says(objects[index]) === DONE && !mayRemake) world.losses.push({ member: store, from: Date.now() });
  }
  world.azure.remove(id);
  return true;
};

/** Puts a stranger's resource into one of the user's groups, or a stranger's subnet into a network. */
export const moveIn: Deed = (world, { stack, choice }) => {
  const [host, path, body] =
    choice % 2 === 0
      ? [stack.group, `providers/${WIDGET}/lodger`, { location }]
      : [stack.network, 'subnets/lodger', { properties: { addressPrefix: '10.0.9.0/24' } }];
  const id = `${host.id}/${path}`;
  const isStanding = world.azure.get(host.id)?.properties['provisioningState'] === 'Succeeded';
  if (!isStanding || !world.wishes.has(host) || world.strangers.has(id)) return false;
  settleIn(world, id, body);
  return true;
};

function settleIn({ azure, strangers }: World, id: string, body: object): void {
  // Nobody could know of a stranger's resource that no list shows yet.
  azure.lagLists(0);
  azure.put(id, body);
  azure.lagLists(LIST_LAG_MS);
  strangers.set(id, azure.stored(id)!);
}

function ownedId({ azure }: World, { part, id }: Member): string | undefined {
  return part === 'owner' ? azure.ids().find((each) => placeOf(each) === placeOf(id)) : undefined;
}

/** A write goes to the resource, or to its tags. */
function isAbout(path: string, id: string): boolean {
  return path.replace(/\/providers\/microsoft\.resources\/tags\/default$/, '') === placeOf(id);
}
