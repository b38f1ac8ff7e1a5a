/** What a user does through the API server. Each deed resolves to whether there was anything to do it to. */
import { setAt } from '../../dist/json/access.js';
import type { JsonObject } from '../../dist/json/value.js';
import { hasStatus, isConflict } from '../../dist/kube/errors.js';
import type { KubeObject, ResourceType } from '../../dist/kube/objects.js';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import { SECRET } from '../../dist/runtime/secrets.js';
import { inSpec, isWithin, newPassword, withDependants, type Member, type Stack } from './estate.ts';
import type { Deed } from './storm.ts';
import { persist, says, type Wish, type World } from './world.ts';

export const NAMESPACE: ResourceType = { apiVersion: 'v1', kind: 'Namespace', plural: 'namespaces' };

export async function install(world: World, { namespace, secret, members }: Stack): Promise<void> {
  await create(world, NAMESPACE, { metadata: { name: namespace } });
  await create(world, SECRET, { metadata: { namespace, name: secret }, stringData: { password: newPassword() } });
  await Promise.all(members.map((member) => make(world, member)));
}

export const edit: Deed = async ({ kube, wishes }, { member, choice }) => {
  const { dial, type, metadata } = member;
  if (!dial || !wishes.has(member)) return false;
  const hasNote = dial.path.startsWith('tags.') && choice % 2 === 0;
  const wish = { dial: dial.values[choice % dial.values.length], note: hasNote ? `note ${choice}` : undefined };
  wishes.set(member, wish);
  const spec = withWish({}, member, wish, null);
  await persist(() => kube.patch(type, metadata, { spec }));
  return true;
};

export const rotateSecret: Deed = async ({ kube }, { stack }) => {
  const stringData = { password: newPassword() };
  await persist(() => kube.patch(SECRET, { namespace: stack.namespace, name: stack.secret }, { stringData }));
  return true;
};

/** Deletes an object and all that refers to it at once, so the provider has to find the order. */
export const remove: Deed = async ({ kube, wishes, absences, strangers }, { stack, member }) => {
  const doomed = withDependants(stack, member).filter((each) => wishes.has(each));
  // Subnets hold no data, so a network takes them with it, whoever made them.
  const isShared = [...strangers.keys()].some((id) => isWithin(id, stack.network.id));
  if (doomed.length === 0 || (isShared && doomed.includes(stack.network))) return false;
  for (const each of doomed) {
    wishes.delete(each);
    absences.push({ member: each, from: Date.now() });
  }
  await Promise.all(doomed.map(({ type, metadata }) => persist(() => kube.delete(type, metadata))));
  return true;
};

export const removeStack: Deed = (world, target) => remove(world, { ...target, member: target.stack.group });

/** Makes a stack's deleted objects again under their old names, if they have all gone. */
export const remake: Deed = async (world, { stack }) => {
  const missing = stack.members.filter((member) => !world.wishes.has(member));
  const left = await Promise.all(missing.map(({ type, metadata }) => persist(() => world.kube.get(type, metadata))));
  if (missing.length === 0 || left.some(Boolean)) return false;
  for (const absence of world.absences) if (missing.includes(absence.member)) absence.until ??= Date.now();
  await Promise.all(missing.map((member) => make(world, member)));
  return true;
};

/**
 * Asks for a new resource in place of each that is said to have vanished. Nothing else ends such a loss but a deletion.
 */
export async function acceptLosses(world: World, { members }: Stack): Promise<boolean> {
  const { kube, wishes } = world;
  let struck = false;
  for (const member of members.filter((each) => each.holdsData && wishes.has(each))) {
    const { type, metadata } = member;
    const object = await persist(() => kube.get<ManagedResource>(type, metadata));
    const isReady = object?.status?.conditions?.some((each) => each.type === 'Ready' && each.status === 'True');
    if (isReady || !says(object).includes('has vanished')) continue;
    endLoss(world, member);
    await persist(() => kube.patch(type, metadata, { spec: { arm: { recreate: true } } }));
    struck = true;
  }
  return struck;
}

export const removeConnectionSecret: Deed = async ({ kube }, { stack, choice }) => {
  const publishers = stack.members.filter(({ publishes }) => publishes);
  const { metadata } = publishers[choice % publishers.length]!;
  await persist(() => kube.delete(SECRET, metadata));
  return true;
};

/** As `kubectl replace` does. Status is then the only copy of the record, so it must have caught up. */
export const stripAnnotations: Deed = ({ kube }, { member: { type, metadata } }) =>
  persist(async () => {
    const object = await kube.get<ManagedResource>(type, metadata);
    const { annotations = {}, resourceVersion } = object?.metadata ?? {};
    const record = annotations['armature.crossplane.io/state'];
    if (record === undefined || record !== object?.status?.record?.state) return false;
    const stripped = {
      ...Object.fromEntries(Object.keys(annotations).map((name) => [name, null])),
      ...metadata.annotations,
    };
    return kube.patch(type, metadata, { metadata: { resourceVersion, annotations: stripped } }).then(
      () => true,
      (error: unknown) => (isConflict(error) ? false : Promise.reject(error)),
    );
  });

async function make(world: World, member: Member): Promise<void> {
  const wish = { dial: member.dial?.values[0], note: undefined };
  world.wishes.set(member, wish);
  endLoss(world, member);
  await create(world, member.type, { metadata: member.metadata, spec: withWish(member.spec, member, wish) });
}

function endLoss({ losses }: World, member: Member): void {
  for (const loss of losses) if (loss.member === member) loss.until ??= Date.now();
}

/** `unset` is what stands for no note. */
function withWish(spec: object, member: Member, wish: Wish, unset?: null): JsonObject {
  const { dial } = member;
  const at = (path: string): string[] => inSpec(member, path).split('.');
  if (!dial) return spec as JsonObject;
  const turned = setAt(spec as JsonObject, at(dial.path), wish.dial ?? null);
  const note = wish.note ?? unset;
  return dial.path.startsWith('tags.') && note !== undefined ? setAt(turned, at('tags.note'), note) : turned;
}

export async function create({ kube }: Pick<World, 'kube'>, type: ResourceType, content: object): Promise<void> {
  const object = { apiVersion: type.apiVersion, kind: type.kind, ...content } as KubeObject;
  await persist(() =>
    kube.create(type, object).catch((error: unknown) => hasStatus(error, 409) || Promise.reject(error)),
  );
}
