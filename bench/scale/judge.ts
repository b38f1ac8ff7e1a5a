import { FIGURES, type FigureName, type Target } from './figures.ts';
import type { ProviderName } from './settings.ts';

export type Samples = Record<ProviderName, Partial<Record<FigureName, number[]>>>;

export interface Judgement {
  readonly target: Target;
  /** A target is not judged without samples of all that it compares. */
  readonly verdict: 'met' | 'missed' | 'not judged';
  /** What was held against the limit. */
  readonly value?: number;
}

export function judge(name: FigureName, samples: Samples): Judgement[] {
  return FIGURES[name].targets.map((target) => {
    const { is, limit, times, isBound } = target;
    const own = samples.armature[name] ?? [];
    const others =
      times === 'baseline' ? samples.baseline[name] : times && samples.armature[times.figure as FigureName];
    const unit = times ? median(others ?? []) : 1;
    if (own.length === 0 || !(unit > 0)) return { target, verdict: 'not judged' };
    const value = (isBound ? Math.max(...own) : median(own)) / unit;
    return { target, value, verdict: value < limit || (is === 'at most' && value === limit) ? 'met' : 'missed' };
  });
}

/** NaN if there are no values. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** By nearest rank, so it is always one of the values. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

/** To three figures, or to a whole number. */
export function rounded(value: number): string {
  return value.toLocaleString('en', value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

const BUCKETS = { reads: { size: 250, perSecond: 25 }, writes: { size: 200, perSecond: 10 } };

/** The least time in which ARM's buckets, full at first, let these requests through. */
export function secondsAllowed(requests: Record<keyof typeof BUCKETS, number>): number {
  const of = (kind: keyof typeof BUCKETS): number => (requests[kind] - BUCKETS[kind].size) / BUCKETS[kind].perSecond;
  return Math.max(0, of('reads'), of('writes'));
}
