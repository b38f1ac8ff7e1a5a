/** The disturbances. The seed fixes their order and their targets, but not how they interleave with the provider. */
import { createHash } from 'node:crypto';
import type { ControlPlane, Emulator, Fault } from '../../dist/testing/index.js';
import { isWithin, type Member, type Stack } from './estate.ts';
import type { Replicas } from './replicas.ts';
import { drill, type SecondCluster } from './restore.ts';
import { changeAfterWrite, changeInAzure, moveIn, removeInAzure } from './strangers.ts';
import {
  acceptLosses,
  edit,
  install,
  remake,
  remove,
  removeConnectionSecret,
  removeStack,
  rotateSecret,
  stripAnnotations,
} from './user.ts';
import { isWrite, until, type World } from './world.ts';

export type Deed = (
  world: World,
  target: { stack: Stack; member: Member; choice: number },
) => Promise<boolean> | boolean;
/** How often each disturbance struck. */
export type Tally = Record<string, number>;

/** Each with its weight. */
const DEEDS: Readonly<Record<string, readonly [Deed, number]>> = {
  edits: [edit, 32],
  'rotated secrets': [rotateSecret, 4],
  deletions: [remove, 8],
  'deleted stacks': [removeStack, 1],
  'remade stacks': [remake, 8],
  'deleted connection Secrets': [removeConnectionSecret, 2],
  'stripped annotations': [stripAnnotations, 6],
  'changes in Azure': [changeInAzure, 16],
  'changes straight after a write': [changeAfterWrite, 14],
  'removals in Azure': [removeInAzure, 6],
  'accepted losses': [(world, { stack }) => acceptLosses(world, stack), 4],
  'strangers moving in': [moveIn, 3],
};
const DECK = Object.entries(DEEDS).flatMap(([name, [deed, weight]]) =>
  Array.from({ length: weight }, () => ({ name, deed })),
);

const RATES = {
  throttled: 0.004,
  serverError: 0.03,
  html: 0.01,
  dropped: 0.01,
  lostReply: 0.01,
  hung: 0.001,
  expiredOperation: 0.1,
};
const NOT_FOUND = { status: 404, headers: { via: '1.1 proxy' } };
const FAULTS: Readonly<Record<string, Fault>> = {
  "a proxy's 404 pages": { reply: { ...NOT_FOUND, body: '<html><body>Not Found</body></html>' }, rate: 0.01 },
  "a proxy's 404s in JSON": { reply: { ...NOT_FOUND, body: { statusCode: 404, message: 'Not found' } }, rate: 0.01 },
  "a proxy's empty 404s": { reply: NOT_FOUND, rate: 0.01 },
  'lost replies to PUT': { method: 'PUT', drop: 'after', rate: 0.06 },
  'lost replies to PATCH': { method: 'PATCH', drop: 'after', rate: 0.06 },
  'lost replies to DELETE': { method: 'DELETE', drop: 'after', rate: 0.1 },
  'refusals that quote a PUT': { method: 'PUT', echo: true, rate: 0.05 },
  'refusals that quote a PATCH': { method: 'PATCH', echo: true, rate: 0.05 },
  'failed operations': { failOperation: { code: 'InternalError', message: 'This is an injected fault.' }, rate: 0.03 },
};

const UPHEAVALS = ['kills', 'API server restarts', 'handovers', 'kills', 'lost leases'] as const;
const DEEDS_PER_OBJECT = 1.5;
/** Deeds are paced by the provider's calls to ARM, so that a slow machine meets the same storm as a fast one. */
const CALLS_PER_DEED = 6;
const STALL_MS = { atWork: 2000, inUpheaval: 100 };

export interface Clusters {
  readonly cluster: ControlPlane;
  readonly replicas: Replicas;
  readonly second: SecondCluster;
}

export async function storm(world: World, { cluster, replicas, second }: Clusters, seed: number): Promise<Tally> {
  const { azure, stacks } = world;
  const random = generator(seed);
  const pick = <T>(list: readonly T[]): T => list[random() % list.length]!;
  const tally: Tally = {};
  let open = stacks.slice(0, -1);
  const count = (name: string): number => (tally[name] = (tally[name] ?? 0) + 1);

  async function act({ name, deed } = pick(DECK), stack = pick(open), choice = random()): Promise<boolean> {
    const struck = await deed(world, { stack, member: pick(stack.members), choice });
    if (struck) count(name);
    return struck;
  }

  async function shake(upheaval: (typeof UPHEAVALS)[number]): Promise<void> {
    const leader = await replicas.leader();
    const seen = azure.requests.length;
    // The worst moment is just after a write has reached Azure.
    await until(() => azure.requests.slice(seen).some(isWrite), 2000, 1);
    if (upheaval === 'API server restarts') await cluster.restartApiServer();
    else if (upheaval === 'lost leases') await replicas.depose(leader);
    else await replicas.end(leader, upheaval === 'kills' ? 'SIGKILL' : 'SIGTERM');
    count(upheaval);
    await replicas.leader();
  }

  await replicas.leader();
  const faults = unleash(azure, seed);
  for (const stack of stacks) await install(world, stack);

  const upheavals = UPHEAVALS.map((name) => ({ name, at: random() })).sort((a, b) => a.at - b.at);
  const deedsPerRound = Math.ceil((world.wishes.size * DEEDS_PER_OBJECT) / (upheavals.length + 1));
  const carryOn = async (deeds: number, stallMs = STALL_MS.atWork): Promise<void> => {
    for (let done = 0; done < deeds; done++) {
      const due = azure.requests.length + CALLS_PER_DEED;
      await act();
      await until(() => azure.requests.length >= due, stallMs);
    }
  };
  const drilling = drill(world, second, stacks.at(-1)!, random()).then((copies) => (tally['restored copies'] = copies));
  const endDrill = async (): Promise<void> => {
    await drilling;
    open = [...stacks];
  };
  // It is awaited later, and must not end the process before then.
  drilling.catch(() => {});
  if (open.length === 0) await endDrill();
  await carryOn(deedsPerRound);
  for (const [round, { name }] of upheavals.entries()) {
    if (round === 1) await endDrill();
    const meanwhile = Math.ceil(deedsPerRound / 5);
    await Promise.all([shake(name), carryOn(meanwhile, STALL_MS.inUpheaval)]);
    await carryOn(deedsPerRound - meanwhile);
  }

  // Chance seldom gets to this in a small run: a group is deleted while a stranger lives in it.
  for (const host of stacks) {
    await act({ name: 'strangers moving in', deed: moveIn }, host, 0);
    const hasLodger = [...world.strangers.keys()].some((id) => isWithin(id, host.group.id));
    if (hasLodger && (await act({ name: 'deleted stacks', deed: removeStack }, host))) break;
  }
  // And to this: a resource that holds data vanishes.
  for (const stack of stacks) {
    const member = pick(stack.members.filter(({ holdsData }) => holdsData));
    if (await removeInAzure(world, { stack, member, choice: 0 })) count('removals in Azure');
  }
  await carryOn(Math.ceil(deedsPerRound / 5));
  tally['losses of data'] = world.losses.length;

  for (const [name, fault] of faults) {
    fault.clear();
    tally[name] = fault.hits;
  }
  return tally;
}

function unleash(azure: Emulator, seed: number) {
  return [
    ...Object.entries(FAULTS).map(
      ([name, fault]) => [name, azure.inject({ ...fault, seed: `${seed} ${name}` })] as const,
    ),
    ...Object.entries(RATES).map(([name, rate]) => [name, azure.chaos({ seed, rates: { [name]: rate } })] as const),
  ];
}

function generator(seed: number): () => number {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE();
}
