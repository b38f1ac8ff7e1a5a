import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { findDrift, recordBaseline, type Baseline } from 'crossplane-armature/azure';
import kinds from '../../generated/index.json' with { type: 'json' };
import { editsOf } from './edits.ts';
import type { Body, Recorded, Recordings, Reread } from './recordings.ts';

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

/** No rule was fitted to these types, which are a quarter of all. Keep it so. */
export function isHeldOut({ type }: Recorded): boolean {
  return createHash('sha256').update(type.toLowerCase()).digest().readUInt8() % 4 === 3;
}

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
  // Whoever adopts has seen Azure explain nothing, and so also writes what no read can confirm.
  const writtenOnAdoption = settled.filter((each) => {
    const bodies = input(each, each.observed);
    return findDrift({ ...bodies, baseline: { ...recordBaseline(bodies), differences: {} } }).length > 0;
  });
  const caughtEdits = (each: Recorded): boolean[] => {
    const baseline = JSON.parse(stored(each, each.observed)) as Baseline;
    const edits = editsOf(each);
    const sample = edits.filter((_, at) => at % Math.ceil(edits.length / EDITS_PER_CASE) === 0);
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
    {
      name: 'Settled: written once on adoption',
      target: '',
      count: writtenOnAdoption.length,
      of: settled.length,
      met: true,
    },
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
  const keys = pointer.split('/').slice(1);
  const at = (body: Body): unknown => keys.reduce<unknown>(child, body);
  return at(sent) !== undefined && !isDeepStrictEqual(at(observed), at(later));
}

function child(node: unknown, token: string): unknown {
  const key = token.replaceAll('~1', '/').replaceAll('~0', '~').toLowerCase();
  return Object.entries(node ?? {}).find(([name]) => name.toLowerCase() === key)?.[1];
}
