import { percentile } from '../judge.ts';
import { deal, type Member } from '../mix.ts';
import type { Rig } from '../rig.ts';
import { PUBLIC_IP, QUEUE, ROUTE_TABLE, WORKSPACE } from '../types.ts';
import { secondsUntil, spread } from './trial.ts';

/** Every list leaves this out of its workspaces. */
export const OMITTED = 'properties.retentionInDays';
/** How far lists and the change feed lag, in poll intervals. The feed's is its documented five minutes of the default ten. */
export const LAG = { lists: 0.25, feed: 0.5 };
const GIVE_UP_POLLS = 30;
const CHANGES_OF_A_KIND = 5;

const EDITS = 20;
const EDITS_MS = 6000;
const EDIT_LIMIT_MS = 60_000;

/** One run, which disturbs only objects that no other run does. */
export interface Round {
  readonly rig: Rig;
  readonly members: readonly Member[];
  readonly run: number;
  readonly runs: number;
  readonly pollMs: number;
}

/** The slowest repairs, in poll intervals, of changes that lists show and of changes that they do not. */
export async function drift({ rig, members, run, runs, pollMs }: Round): Promise<{ listed: number; omitted: number }> {
  async function slowestRepair(type: string, change: (path: string) => Promise<void>): Promise<number> {
    const ofType = members.filter((member) => member.type === type);
    const seconds = await spread(rig, deal(ofType, CHANGES_OF_A_KIND, run, runs), pollMs, async ({ path }) => {
      const repair = rig.azure.call('nextWrite', path);
      await change(path);
      return secondsUntil(rig, repair, Date.now(), GIVE_UP_POLLS * pollMs);
    });
    return (1000 * Math.max(...seconds)) / pollMs;
  }

  const [omitted, ...listed] = await Promise.all([
    slowestRepair(WORKSPACE, (path) => rig.azure.call('change', path, OMITTED, 90)),
    slowestRepair(PUBLIC_IP, (path) => rig.azure.call('change', path, 'tags.team', 'nobody')),
    slowestRepair(QUEUE, (path) => rig.azure.call('change', path, 'properties.maxDeliveryCount', 9)),
    slowestRepair(ROUTE_TABLE, (path) => rig.azure.call('remove', path)),
  ]);
  return { omitted: omitted - LAG.feed, listed: Math.max(...listed) - LAG.lists };
}

/** The 95th percentile of the seconds from sending an edit to Kubernetes until ARM accepts the write. */
export async function edits({ rig, members, run, runs }: Round): Promise<number> {
  const undrifted = members.filter(
    ({ level, type }) => level === 'top' && ![WORKSPACE, PUBLIC_IP, ROUTE_TABLE].includes(type),
  );
  const seconds = await spread(rig, deal(undrifted, EDITS, run, runs), EDITS_MS, async (member) => {
    const [write, since] = [rig.azure.call('nextWrite', member.path), Date.now()];
    await rig.objects.edit(member, { tags: { edited: String(since) } });
    return secondsUntil(rig, write, since, EDIT_LIMIT_MS);
  });
  return percentile(seconds, 95);
}
