import { isDeepStrictEqual } from 'node:util';
import { findDrift, recordBaseline, type Baseline } from 'crossplane-armature/azure';
import kinds from '../../generated/index.json' with { type: 'json' };
import { editsOf } from './edits.ts';
import type { Body, Changed, Recorded, Recordings, Reread } from './recordings.ts';
import { adopt } from './updates.ts';
import { at, lackingIn, staleIn, stepsOf, writesFor } from './writes.ts';

export interface Figure {
  readonly name: string;
  readonly target: string;
  readonly count: number;
  readonly of: number;
  readonly met: boolean;
}

/** Spread evenly over a body, so that the few huge ones do not outweigh the rest. */
const EDITS_PER_CASE = 6;
const CATALOGUE = new Set(kinds.map(({ type }) => type.toLowerCase()));

export function measure({ settled, changed, reread }: Recordings, options: { apiVersion: boolean }): Figure[] {
  const input = ({ type, apiVersion, sent }: Recorded, observed: Body) => ({
    type,
    desired: sent,
    observed,
    ...(options.apiVersion && { apiVersion }),
  });
  const stored = (each: Recorded, observed: Body): string => JSON.stringify(recordBaseline(input(each, observed)));
  const drift = (each: Recorded, observed: Body, baselineFrom?: Body): string[] => {
    const baseline = baselineFrom && (JSON.parse(stored(each, baselineFrom)) as Baseline);
    return findDrift({ ...input(each, observed), baseline }).map(({ path }) => path);
  };
  const drifts = (each: Recorded, baselineFrom?: Body): boolean => drift(each, each.observed, baselineFrom).length > 0;
  const caughtEdits = (each: Recorded): boolean[] => {
    const baseline = JSON.parse(stored(each, each.observed)) as Baseline;
    const edits = editsOf(each);
    const sample = edits.filter((_, index) => index % Math.ceil(edits.length / EDITS_PER_CASE) === 0);
    return sample.map(({ observed }) => findDrift({ ...input(each, observed), baseline }).length > 0);
  };
  const known = settled.filter(({ type }) => CATALOGUE.has(type.toLowerCase()));

  return [
    atMost(0, 'Settled, with a baseline: called drifted', settled, (each) => drifts(each, each.observed)),
    atLeast(99.5, 'Changed, with a baseline: caught', changed, (each) => drifts(each, each.after)),
    atLeast(99.5, 'Edited, with a baseline: caught', settled.flatMap(caughtEdits), (isCaught) => isCaught),
    atMost(13, 'Settled, no baseline: called drifted', settled, (each) => drifts(each)),
    atMost(10, 'The same, catalogue types alone', known, (each) => drifts(each)),
    atLeast(99, 'Changed, no baseline: caught', changed, (each) => drifts(each)),
    atMost(0, 'Reread: drift where nothing sent has moved', reread, (each) =>
      drift(each, each.later, each.observed).some((pointer) => !hasMoved(each, pointer)),
    ),
    atLeast(99, 'Baseline under 2,000 bytes', settled, (each) => Buffer.byteLength(stored(each, each.observed)) < 2000),
  ];
}

/** These go through the ARM client, which always has an API version. */
export async function measureWrites({ settled, changed, patches }: Recordings): Promise<Figure[]> {
  const adoptions = await Promise.all(settled.map(async (each) => (await adopt(each, each.sent)).writes));
  const judged = (cases: readonly Changed[], judge: typeof staleIn): Promise<string[][]> =>
    Promise.all(cases.map(async (each) => judge(each, await writesFor(each))));
  const isFound = (pointers: readonly string[]): boolean => pointers.length > 0;
  return [
    atMost(1.5, 'Changed: carries over a value that Azure then changed', await judged(changed, staleIn), isFound),
    atMost(8, 'Settled: written on adoption', adoptions, (writes) => writes),
    atMost(1, 'Patched: no write, or one without the change', await judged(patches, lackingIn), isFound),
  ];
}

function atMost<T>(percent: number, name: string, cases: readonly T[], counts: (each: T) => boolean): Figure {
  const [count, of] = [cases.filter(counts).length, cases.length];
  return { name, target: percent === 0 ? '0' : `≤ ${percent}%`, count, of, met: count * 100 <= percent * of };
}

function atLeast<T>(percent: number, name: string, cases: readonly T[], counts: (each: T) => boolean): Figure {
  const [count, of] = [cases.filter(counts).length, cases.length];
  return { name, target: `≥ ${percent}%`, count, of, met: count * 100 >= percent * of };
}

/** Whether a value was sent at `pointer`, and the two reads differ there. It shares no code with what it judges. */
function hasMoved({ sent, observed, later }: Reread, pointer: string): boolean {
  const steps = stepsOf(pointer);
  return at(sent, steps) !== undefined && !isDeepStrictEqual(at(observed, steps), at(later, steps));
}
