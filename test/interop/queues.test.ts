import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { runConformance, type ConformanceResult } from '../../src/testing/index.js';
import { testEachCase } from '../conformance/suite/results.js';
import { inRepository } from '../runtime/library/support.js';
import { DEPARTURES, NEXT_STEP } from './differential/departures.js';
import { record, type Scenario } from './differential/record.js';
import { SCENARIOS } from './differential/scenarios.js';
import { GO_BUILD_MS } from './go.js';
import { startArmatureProvider, startGoProvider, type QueueProvider } from './providers.js';

let go: QueueProvider;
let armature: QueueProvider;

beforeAll(async () => {
  await Promise.all([
    startGoProvider().then((started) => (go = started)),
    startArmatureProvider().then((started) => (armature = started)),
  ]);
}, GO_BUILD_MS);
afterAll(() => Promise.all([go?.stop(), armature?.stop()]));

describe('the two runtimes', () => {
  const differences = new Map<string, string[]>();

  async function compare(scenario: Scenario) {
    const [theirs, ours] = await Promise.all([record(go, scenario), record(armature, scenario)]);
    const agree = (upstream: string, fact: string) => fact === upstream || fact.startsWith(`${upstream}; `);
    expect(ours.filter((fact) => theirs.includes(fact)).length).toBeGreaterThan(5);
    return [
      ...theirs.filter((upstream) => !ours.some((fact) => agree(upstream, fact))).map((fact) => `Go, ${fact}`),
      ...ours.filter((fact) => !theirs.some((upstream) => agree(upstream, fact))).map((fact) => `Armature, ${fact}`),
    ];
  }

  beforeAll(async () => {
    const scenarios = Object.entries(SCENARIOS);
    await Promise.all(scenarios.map(async ([name, scenario]) => differences.set(name, await compare(scenario))));
  }, 600_000);

  test.each(Object.keys(SCENARIOS))('differ only as documented in %s', (name) => {
    const isExplained = (line: string) => DEPARTURES.some(({ explains }) => explains.test(line));
    expect(differences.get(name)?.filter((line) => !isExplained(line))).toEqual([]);
  });

  test.each(DEPARTURES)('do differ in: $documented', ({ explains }) => {
    expect([...differences.values()].flat()).toContainEqual(expect.stringMatching(explains));
  });
});

test('the manual has each departure that the comparison allows', () => {
  const manual = readFileSync(inRepository('docs/crossplane.md'), 'utf8');
  const allowed = [NEXT_STEP, ...DEPARTURES.map(({ documented }) => documented)];
  expect(allowed.filter((words) => !manual.includes(words))).toEqual([]);
});

describe('the suite', () => {
  let runs: Record<'go' | 'armature', Promise<ConformanceResult[]>>;
  beforeAll(() => void (runs = { go: runConformance(go.options), armature: runConformance(armature.options) }));

  describe('on crossplane-runtime', () => {
    testEachCase(() => runs.go, {}, /^ownership: /);
  });
  describe('on Armature', () => {
    testEachCase(() => runs.armature);
  });
});
