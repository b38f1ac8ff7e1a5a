/** What other people do in Azure, behind the provider's back. */
import { setAt } from '../../dist/json/access.js';
import type { JsonObject } from '../../dist/json/value.js';
import { commonsIn, GADGET, isWithin, location, placeOf, WIDGET, type Member } from './estate.ts';
import type { Deed } from './storm.ts';
import { isWrite, type World } from './world.ts';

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
  if (!dial || id === undefined || !wasReadBack(world, id)) return false;
  const value = dial.values[choice % dial.values.length]!;
  world.azure.change(id, (resource) =>
    Object.assign(resource, setAt(resource as JsonObject, dial.path.split('.'), value)),
  );
  return true;
};

export const removeInAzure: Deed = (world, { member }) => {
  const id = ownedId(world, member);
  if (id === undefined || [...world.strangers.keys()].some((each) => isWithin(each, id))) return false;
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

/** A change between a write and the next read cannot be told from Azure's own, and is accepted by design. */
function wasReadBack({ azure }: World, id: string): boolean {
  const isAbout = ({ path }: { path: string }): boolean => placeOf(path) === placeOf(id);
  const writes = [azure.requests, azure.deployedRequests].map((log) =>
    log.findLast((each) => isWrite(each) && isAbout(each)),
  );
  const endedBy = Math.max(...writes.map((write) => write?.time ?? 0)) + 2 * OPERATION_MS;
  return azure.requests.some(
    (each) => each.time > endedBy && each.method === 'GET' && each.status === 200 && isAbout(each),
  );
}
