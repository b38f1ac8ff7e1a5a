import { expect, test } from '@jest/globals';
import { FIGURES, type FigureName } from '../../bench/scale/figures.js';
import { judge, median, percentile, secondsAllowed, type Samples } from '../../bench/scale/judge.js';
import { kubernetesRequestsIn, total } from '../../bench/scale/metrics.js';
import { report } from '../../bench/scale/report.js';

type Own = Samples['armature'];

test.each<[string, FigureName, Own, Own, string[]]>([
  ['a limit that is reached is met', 'startSeconds', { startSeconds: [1.5] }, {}, ['met']],
  ['unless the figure must be under it', 'throttledPercent', { throttledPercent: [1] }, {}, ['missed']],
  ['one slow run does not fail a median', 'startSeconds', { startSeconds: [1, 9, 1.2] }, {}, ['met']],
  ['one fast run does not save it', 'startSeconds', { startSeconds: [2, 0.1, 1.6] }, {}, ['missed']],
  ['one write in one run breaks a bound', 'steadyArmWrites', { steadyArmWrites: [0, 1, 0] }, {}, ['missed']],
  ['medians are compared', 'createSeconds', { createSeconds: [4, 5, 30] }, { createSeconds: [1, 10, 11] }, ['met']],
  ['faster is not always enough', 'createSeconds', { createSeconds: [8] }, { createSeconds: [10] }, ['missed']],
  ['a comparison needs the baseline', 'createSeconds', { createSeconds: [1] }, {}, ['not judged']],
  ['the baseline alone meets nothing', 'steadyArmWrites', {}, { steadyArmWrites: [0] }, ['not judged']],
  [
    'each target has its own verdict',
    'chainSeconds',
    { chainSeconds: [14], criticalSeconds: [12] },
    { chainSeconds: [60] },
    ['missed', 'met'],
  ],
  [
    'buckets that never empty set no limit',
    'throttledSeconds',
    { throttledSeconds: [5], allowedSeconds: [0] },
    {},
    ['not judged'],
  ],
])('%s', (_name, figure, armature, baseline, verdicts) => {
  expect(judge(figure, { armature, baseline }).map(({ verdict }) => verdict)).toEqual(verdicts);
});

test('a target compares only with figures that exist', () => {
  const others = Object.values(FIGURES)
    .flatMap(({ targets }) => targets)
    .flatMap(({ times }) => (typeof times === 'object' ? times.figure : []));
  expect(others).not.toEqual([]);
  expect(Object.keys(FIGURES)).toEqual(expect.arrayContaining(others));
});

test('medians and percentiles sort by number', () => {
  expect([median([10, 9, 100]), median([1, 10, 2, 3])]).toEqual([10, 2.5]);
  const twenty = Array.from({ length: 20 }, (_, index) => 20 - index);
  expect([percentile(twenty, 95), percentile([3, 20], 95)]).toEqual([19, 20]);
});

test('the bucket that empties for longest sets the time allowed', () => {
  expect(secondsAllowed({ reads: 2000, writes: 1000 })).toBe(80);
  expect(secondsAllowed({ reads: 2750, writes: 1000 })).toBe(100);
  expect(secondsAllowed({ reads: 100, writes: 50 })).toBe(0);
});

test('the report has the spread and the misses of the measures that were asked for', () => {
  const samples = {
    armature: { createSeconds: [41, 40, 45], createArmRequests: [3, 3], idleMb: [500] },
    baseline: { createSeconds: [50] },
  };
  const { markdown, missed } = report(samples, { measures: ['create'], objects: 1000, estate: 10_000, polls: 100 });
  expect(markdown.replace(/ +/g, ' ').replace(/--+/g, '-').split('\n')).toEqual([
    '| Measure | Armature | Baseline | Target | Result |',
    '| - | - | - | - | - |',
    '| 1,000 new objects until all are Ready, s | 41 (40–45) | 50 (one run) | at most 0.55 × the baseline | **missed** (0.82 ×) |',
    '| Creating: Kubernetes writes per object | | | at most 6.5 | not judged |',
    '| Creating: 409s per 100 objects | | | at most 3 | not judged |',
    '',
    '| Figure | Armature | Baseline |',
    '| - | - | - |',
    '| Creating: ARM requests per object | 3 | |',
  ]);
  expect(missed).toEqual(['1,000 new objects until all are Ready, s']);
});

test("the API server's requests are counted whatever their outcome, and a metric that is gone is no zero", () => {
  const page = [
    'apiserver_request_total{code="200",group="arm.m.crossplane.io",resource="armresources",verb="PUT"} 1e+03',
    'apiserver_request_total{code="409",group="arm.m.crossplane.io",resource="armresources",verb="PATCH"} 2',
    'apiserver_request_total{code="201",group="",resource="events",verb="POST"} 30',
    'apiserver_request_total{code="200",group="",resource="secrets",verb="GET"} 7',
    'apiserver_request_total{code="200",group="coordination.k8s.io",resource="leases",verb="PUT"} 400',
  ].join('\n');
  expect(kubernetesRequestsIn(page)).toEqual({ reads: 7, writes: 1032 });
  expect(() => total(page, 'apiserver_request')).toThrow('apiserver_request is not served');
});
