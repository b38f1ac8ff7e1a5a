import { group, type Member } from '../mix.ts';
import { WARM_UP, withRig, type Rig } from '../rig.ts';
import { secondsUntil, spread, type Trial } from './trial.ts';

export const NEWCOMERS = 10;
const SPAN_MS = 20_000;
const LIMIT_MS = 60_000;

/** Creates a few groups, one by one, and gives the longest time from sending one to Kubernetes until ARM accepts it. */
export async function longestWait(rig: Rig, namespace: string): Promise<number> {
  const newcomers = Array.from({ length: NEWCOMERS }, (_, at): Member => ({ ...group(`newcomer${at}`), namespace }));
  const seconds = await spread(rig, newcomers, SPAN_MS, async (member) => {
    const [write, since] = [rig.azure.call('nextWrite', member.path), Date.now()];
    await rig.objects.create([member]);
    return secondsUntil(rig, write, since, LIMIT_MS);
  });
  return Math.max(...seconds);
}

/** One run. The newcomers have the same kind, namespace and config as those that fail. */
export const failing: Trial = (program, results, { objects }) =>
  withRig(program, async (rig) => {
    await rig.start();
    await rig.settle([WARM_UP]);
    const reply = { status: 500, body: { error: { code: 'InternalServerError', message: 'Try again.' } } };
    await rig.azure.call('inject', { method: 'PUT', path: /\/failing\d+$/, times: Infinity, reply });
    const members = Array.from({ length: objects }, (_, at) => group(`failing${at}`));
    await rig.objects.create(members);
    await rig.objects.failed(members);
    results.add(program.name, { failingWaitSeconds: await longestWait(rig, WARM_UP.namespace) });
  });
