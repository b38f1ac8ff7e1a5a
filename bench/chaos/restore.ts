/** A restore drill: a stack's backup runs in a second cluster beside the original, and is then cleared away. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '../../dist/kube/client.js';
import type { KubeObject, ResourceType } from '../../dist/kube/objects.js';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import { SECRET } from '../../dist/runtime/secrets.js';
import type { ProviderProcess } from '../../dist/testing/sandbox/provider-process.js';
import { KINDS, type Member, type Stack } from './estate.ts';
import { HOME } from './replicas.ts';
import { changeInAzure, removeInAzure } from './strangers.ts';
import { create, NAMESPACE } from './user.ts';
import { DONE, persist, says, type World } from './world.ts';

export interface SecondCluster {
  readonly kube: KubeClient;
  readonly startProvider: () => ProviderProcess;
}

const KEY = { namespace: HOME, name: 'provider-armature-ownership-key' };
const STEP_MS = 90_000;

/**
 * Resolves to the number of copies. The user must leave the stack alone meanwhile: a copy with an older spec would undo
 * each edit, again and again, and two clusters cannot be kept from that.
 */
export async function drill(world: World, second: SecondCluster, stack: Stack, choice: number): Promise<number> {
  const { kube } = second;
  const owners = stack.members.filter(({ part }) => part === 'owner');
  const originals = await awaitAll(world.kube, owners, (object) => says(object) === DONE);
  // The backup of an object that has yet to create its resource would compete for the name.
  const isBackedUp = (member: Member): boolean =>
    says(originals.get(member)) === DONE && member.needs.every(isBackedUp);
  const members = owners.filter(isBackedUp);
  if (members.length === 0)
    throw new Error(`nothing became Ready to be backed up: ${says(originals.get(stack.group))}`);
  const secrets = await persist(() => world.kube.list(SECRET));
  const backup = [
    ...secrets
      .filter(({ metadata }) => metadata.namespace === stack.namespace || metadata.name === KEY.name)
      .map((secret) => [SECRET, secret] as const),
    ...members.map((member) => [member.type, originals.get(member)!] as const),
  ];

  await create(second, NAMESPACE, { metadata: { name: stack.namespace } });
  for (const [type, object] of backup) await create(second, type, restored(object));
  const provider = second.startProvider();
  try {
    await awaitAll(kube, members, (object) => says(object) === DONE);
    for (const member of members.filter((_, index) => (choice + index) % 4 === 0)) {
      await changeInAzure(world, { stack, member, choice });
    }
    const gadget = members.find(({ metadata }) => metadata.name.endsWith('gadget'));
    if (gadget) await removeInAzure(world, { stack, member: gadget, choice });
    await sleep(3000);

    for (const { type, metadata } of members) await kube.delete(type, metadata);
    await awaitAll(kube, members, (object) => !object || says(object).includes('delete failed'));
  } finally {
    await provider.stop();
    await clear(kube);
  }
  return members.length;
}

function restored({ metadata: { namespace, name, labels, annotations, finalizers }, ...content }: KubeObject): object {
  return { ...content, status: undefined, metadata: { namespace, name, labels, annotations, finalizers } };
}

/** Gives the objects once all are as wanted, or when it has taken too long: faults can hold up any of them. */
async function awaitAll(
  kube: KubeClient,
  members: readonly Member[],
  isWanted: (object: ManagedResource | undefined) => boolean,
): Promise<Map<Member, ManagedResource | undefined>> {
  const objects = new Map<Member, ManagedResource | undefined>();
  const isOpen = (member: Member): boolean => !objects.has(member) || !isWanted(objects.get(member));
  for (const began = Date.now(); members.some(isOpen) && Date.now() - began < STEP_MS; await sleep(1000)) {
    for (const member of members.filter(isOpen)) {
      objects.set(member, await persist(() => kube.get<ManagedResource>(member.type, member.metadata)));
    }
  }
  return objects;
}

/** Leaves the cluster fit for the next seed. */
async function clear(kube: KubeClient): Promise<void> {
  const types: ResourceType[] = [...Object.values(KINDS), SECRET];
  for (const type of types) {
    for (const { metadata } of await kube.list(type)) {
      if (metadata.finalizers) await kube.patch(type, metadata, { metadata: { finalizers: null } });
      await kube.delete(type, metadata);
    }
  }
}
