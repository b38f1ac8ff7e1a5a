/** The invariants. They are judged from what the API server and the emulator show, against what the user asked for. */
import { isDeepStrictEqual } from 'node:util';
import type { ManagedResource } from '../../dist/runtime/resource.js';
import { SECRET, type DataObject } from '../../dist/runtime/secrets.js';
import type { LoggedRequest, Resource } from '../../dist/testing/index.js';
import { isWithin, KINDS, nameOf, placeOf, type Member } from './estate.ts';
import { COPY, DONE, persist, says, valueAt, writesTo, type World } from './world.ts';

export type Invariant =
  | 'converged'
  | 'truthful'
  | 'quiet'
  | 'nothing lost'
  | 'nothing leaked'
  | 'nothing duplicated'
  | 'nothing foreign touched'
  | 'secrets kept'
  | 'no crash';

export interface Violation {
  readonly invariant: Invariant;
  readonly message: string;
  readonly member?: Member | undefined;
}

/** Both systems at one moment. */
export interface Scene extends World {
  readonly members: readonly Member[];
  readonly objectOf: (member: Member) => ManagedResource | undefined;
  readonly resourcesOf: (member: Member) => Resource[];
  readonly passwordIn: (namespace: string, name: string) => string | undefined;
}

export async function look(world: World): Promise<Scene> {
  const { kube, azure, stacks } = world;
  const lists = Object.values(KINDS).map((type) => persist(() => kube.list<ManagedResource>(type)));
  const objects = new Map((await Promise.all(lists)).flat().map((each) => [each.metadata.name, each]));
  const secrets = await persist(() => kube.list<DataObject>(SECRET));
  const resources = Map.groupBy(
    azure.ids().map((id) => ({ ...azure.stored(id)!, id })),
    ({ id }) => placeOf(id),
  );
  return {
    ...world,
    members: stacks.flatMap(({ members }) => members),
    objectOf: ({ metadata }) => objects.get(metadata.name),
    resourcesOf: ({ id }) => resources.get(placeOf(id)) ?? [],
    passwordIn(namespace, name) {
      const secret = secrets.find(({ metadata }) => metadata.namespace === namespace && metadata.name === name);
      return secret?.data?.['password'] && atob(secret.data['password']);
    },
  };
}

/** What must never have happened. No amount of waiting mends these. */
export function* harmDone(scene: Scene): Generator<Violation> {
  const { azure, strangers, members, absences, losses } = scene;
  const writes = Map.groupBy(writesTo(azure), ({ path }) => placeOf(path));
  const contentOf = (resource: Resource | undefined): unknown => resource && { ...resource, etag: undefined };

  for (const [id, original] of strangers) {
    const [write] = writes.get(placeOf(id)) ?? [];
    const now = azure.stored(id);
    const harm = write
      ? `was sent a ${write.method}`
      : !now
        ? 'is gone'
        : !isDeepStrictEqual(contentOf(now), contentOf(original)) && 'has changed';
    if (harm) yield { invariant: 'nothing foreign touched', message: `${id} ${harm}` };
  }

  for (const member of members) {
    const own = writes.get(placeOf(member.id)) ?? [];
    const wasAskedFor = (time: number): boolean =>
      member.part === 'owner' &&
      absences.some((each) => each.member === member && each.from <= time && time <= (each.until ?? time));
    if (own.some(({ method, time }) => method === 'DELETE' && !wasAskedFor(time))) {
      yield { invariant: 'nothing lost', member, message: 'its resource was sent a DELETE that nobody asked for' };
    }
    const wasLost = (time: number): boolean =>
      losses.some((each) => each.member === member && each.from < time && time < (each.until ?? Infinity));
    if (own.some((write) => isCreate(write) && wasLost(write.time))) {
      yield { invariant: 'nothing lost', member, message: 'it lost its data, and was made anew unasked' };
    }
    const byCopy = own.find((write) => write.clientId === COPY && (write.method === 'DELETE' || isCreate(write)));
    if (byCopy) yield { invariant: 'nothing lost', member, message: `its restored copy sent a ${byCopy.method}` };
    for (const [path, source] of Object.entries(member.inputs ?? {})) {
      if (!('secret' in source && source.secret.endsWith('-generated'))) continue;
      const sent = new Set(own.flatMap(({ body }) => valueAt(body as object, path) ?? []));
      if (sent.size > 1)
        yield { invariant: 'nothing duplicated', member, message: `${sent.size} passwords were generated` };
    }
  }
}

/** An update that crosses a removal makes the resource anew too, and on a type without ETags nobody can prevent that. */
function isCreate({ method, headers }: LoggedRequest): boolean {
  return method === 'PUT' && headers['if-none-match'] === '*';
}

/** What must hold in the end. */
export function* unfinished(scene: Scene): Generator<Violation> {
  const { azure, members, strangers, wishes } = scene;
  const places = new Set([...members.map(({ id }) => id), ...strangers.keys()].map(placeOf));
  for (const id of azure.ids().filter((each) => !places.has(placeOf(each)))) {
    yield { invariant: 'nothing leaked', message: `${id} is in Azure, and no object ever asked for it` };
  }
  // A Deployment's name begins with that of its resource.
  for (const id of azure.deployments()) {
    const isInUse = [...wishes.keys()].some(
      ({ metadata }) => metadata.name.endsWith('deployment') && id.includes(metadata.name),
    );
    if (!isInUse) yield { invariant: 'nothing leaked', message: `${id} has outlived its object` };
  }
  for (const member of members) {
    const [problem] = wishes.has(member) ? unfulfilled(scene, member) : leftOver(scene, member);
    if (problem) yield { invariant: problem[0], member, message: problem[1] };
  }
}

type Problems = Generator<readonly [Invariant, string]>;

function* leftOver(scene: Scene, member: Member): Problems {
  const object = scene.objectOf(member);
  const [resource] = scene.resourcesOf(member);
  const isHost = member.type === KINDS.group && [...scene.strangers.keys()].some((id) => isWithin(id, member.id));
  if (object && !(isHost && says(object).includes('is not empty'))) {
    yield ['converged', `it was deleted, and is still there: ${says(object)}`];
  }
  if (member.part !== 'owner' && !resource) yield ['nothing lost', 'it took a resource that it was to leave'];
  if (member.part === 'owner' && resource && !object) yield ['nothing leaked', `it has gone, and left ${resource.id}`];
}

function* unfulfilled(scene: Scene, member: Member): Problems {
  const object = scene.objectOf(member);
  if (!object) return yield ['nothing lost', 'the object has gone'];
  const said = says(object);
  if (member.part === 'latecomer') {
    if (!said.includes('this object did not create it')) yield ['converged', `it should refuse to adopt: ${said}`];
    return;
  }
  const rival = scene.members.find((each) => each !== member && each.id === member.id && scene.wishes.has(each));
  if (rival && says(scene.objectOf(rival)) === DONE) {
    if (said === DONE) yield ['nothing duplicated', `${nameOf(rival)} manages the same resource`];
    if (!said.includes('is already managed by')) yield ['converged', `it should give way to its rival: ${said}`];
    return;
  }

  const [resource, ...copies] = scene.resourcesOf(member);
  if (copies.length > 0) yield ['nothing duplicated', `it has ${copies.length + 1} resources`];
  if (said !== DONE) yield ['converged', said];
  if (!resource) return yield ['converged', 'it says that it is Ready, and has no resource'];
  const shownId = valueAt(object.status?.atProvider, 'id');
  if (typeof shownId !== 'string' || shownId.toLowerCase() !== resource.id.toLowerCase()) {
    yield ['converged', `its status shows the ID ${JSON.stringify(shownId)}`];
  }
  if (member.part === 'observer') return;
  if (!object.metadata.finalizers?.length)
    yield ['nothing leaked', 'it has no finalizer, so its resource would outlive it'];
  yield* differences(scene, member, resource);
}

function* differences(scene: Scene, member: Member, resource: Resource): Problems {
  const { dial, inputs = {}, publishes, metadata } = member;
  const wish = scene.wishes.get(member);
  const state = resource.properties?.['provisioningState'];
  const plain = {
    'tags.note': wish?.note,
    ...(dial && { [dial.path]: wish?.dial }),
    ...(state !== undefined && { 'properties.provisioningState': 'Succeeded' }),
  };
  for (const [path, wanted] of Object.entries(plain)) {
    // What one rival set is, to the next, a tag that it never set, and so keeps.
    if (member.part === 'rival' && wanted === undefined) continue;
    const found = valueAt(resource, path);
    if (found !== wanted)
      yield ['converged', `${path} is ${JSON.stringify(found)} in Azure, not ${JSON.stringify(wanted)}`];
  }
  for (const [path, source] of Object.entries(inputs)) {
    const wanted =
      'secret' in source
        ? scene.passwordIn(metadata.namespace, source.secret)
        : valueAt(scene.resourcesOf(source.of)[0], source.path);
    const [found, expected] = [valueAt(resource, path), wanted].map((value) =>
      path.endsWith('.id') && typeof value === 'string' ? placeOf(value) : value,
    );
    if (found === undefined || found !== expected) yield ['converged', `${path} in Azure is not what its source holds`];
  }
  if (publishes && scene.passwordIn(metadata.namespace, metadata.name) !== valueAt(resource, publishes)) {
    yield ['converged', `its connection Secret does not hold the resource's ${publishes}`];
  }
}
