import { setTimeout as sleep } from 'node:timers/promises';
import { harmDone, look, unfinished, type Scene, type Violation } from './check.ts';
import { placeOf, type Member } from './estate.ts';
import { acceptLosses } from './user.ts';
import { isWrite, says, type World } from './world.ts';

/**
 * Without progress, the provider is given up on only after this many reads for each object, or ten times its patience.
 */
const CHANCES = 5;
const LOOK_EVERY_MS = 2000;

/**
 * Does nothing but look, and accept the losses that are reported, until all is well and stays so while every resource
 * is read once more. Resolves to what is wrong if harm has been done, or if nothing has got better for `patienceMs`.
 */
export async function settle(world: World, patienceMs: number): Promise<Violation[]> {
  const { requests } = world.azure;
  let best = { violations: Infinity, at: Date.now(), requests: requests.length };
  let calm: Calm | undefined;
  /** The latest writes since anything last got better. */
  let unrest: Violation[] = [];
  for (;;) {
    await sleep(LOOK_EVERY_MS);
    const scene = await look(world);
    const harm = [...harmDone(scene)];
    if (harm.length > 0) return harm;
    const isReported = (member: Member): boolean => says(scene.objectOf(member)).includes('has vanished');
    for (const stack of world.stacks) if (stack.members.some(isReported)) await acceptLosses(world, stack);

    const violations = [...unfinished(scene)];
    const stirrings = calm ? [...stirringsSince(calm, scene)] : [];
    if (stirrings.length > 0) unrest = stirrings;
    if (!calm || violations.length + stirrings.length > 0) calm = { scene, requests: requests.length };
    else if (unread(calm, scene).length === 0) return [];

    if (violations.length < best.violations) {
      best = { violations: violations.length, at: Date.now(), requests: requests.length };
      unrest = [];
    }
    const waited = Date.now() - best.at;
    const hadItsChances = requests.length - best.requests >= CHANCES * world.wishes.size;
    if (waited > (hadItsChances ? patienceMs : 10 * patienceMs)) {
      const found = [...violations, ...unrest];
      return found.length > 0 ? found : unread(calm, scene);
    }
  }
}

/** The last look that found something amiss or astir, and how long ARM's log was then. */
interface Calm {
  readonly scene: Scene;
  readonly requests: number;
}

function* stirringsSince(calm: Calm, scene: Scene): Generator<Violation> {
  const written = new Set(
    scene.azure.requests
      .slice(calm.requests)
      .filter(isWrite)
      .map(({ path }) => path),
  );
  for (const path of written) yield { invariant: 'quiet', message: `${path} is still being written` };
  for (const member of scene.members) {
    const [before, now] = [calm.scene, scene].map((each) => each.objectOf(member)?.metadata.resourceVersion);
    if (before !== now) yield { invariant: 'quiet', member, message: 'the object is still being written' };
  }
}

/** A resource is read by its ID, or in the list of its parent or its subscription. */
function unread(calm: Calm, { azure, wishes }: Scene): Violation[] {
  const read = new Set(azure.requests.slice(calm.requests).map(({ path }) => placeOf(path)));
  return [...wishes.keys()]
    .filter(({ id }) => !pathsShowing(id).some((path) => read.has(path)))
    .map((member) => ({ invariant: 'converged', member, message: 'its resource is no longer being read' }));
}

function pathsShowing(id: string): string[] {
  const list = placeOf(id).replace(/\/[^/]+$/, '');
  return [placeOf(id), list, list.replace(/\/resourcegroups\/[^/]+(?=\/providers\/[^/]+\/[^/]+$)/, '')];
}
