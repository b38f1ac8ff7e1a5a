import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { run } from '../../src/testing/programs/index.js';
import { inRepository } from '../runtime/library/support.js';
import { GO_BUILD_MS } from './go.js';

const folder = mkdtempSync(join(tmpdir(), 'armature-bench-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const TINY = ['--measures=create', '--objects=50', '--runs=1'];
const fileOf = (name: string) => join(folder, `${name}.json`);
const saved = (name: string) => JSON.parse(readFileSync(fileOf(name), 'utf8'));
const bench = (name: string, ...args: string[]) =>
  run(process.execPath, [inRepository('bench/scale/main.ts'), ...TINY, `--results=${fileOf(name)}`, ...args], {
    env: process.env,
  });

// Side by side, since this judges no time.
beforeAll(() => Promise.all(['armature', 'baseline'].map((each) => bench(each, `--providers=${each}`))), GO_BUILD_MS);

test.each(['armature', 'baseline'])('%s makes the mix Ready, and its requests are counted', (provider) => {
  const { createArmRequests, createKubernetesWrites } = saved(provider).samples[provider];
  expect(createArmRequests).toEqual([expect.any(Number)]);
  expect(createArmRequests[0]).toBeGreaterThanOrEqual(2);
  expect(createKubernetesWrites[0]).toBeGreaterThanOrEqual(2);
});

test('a resumed run judges the samples that it finds, and only --check fails on a miss', async () => {
  const samples = { armature: { createSeconds: [9] }, baseline: { createSeconds: [10] } };
  writeFileSync(fileOf('slow'), JSON.stringify({ ...saved('armature'), samples }));
  expect(await bench('slow', '--resume')).toContain('**missed** (0.9 ×)');
  await expect(bench('slow', '--resume', '--check')).rejects.toThrow(/exit 1.*missed the target of: 50 new objects/);
});

test('samples of another size are refused, and kept', async () => {
  const before = saved('armature');
  await expect(bench('armature', '--resume', '--objects=100')).rejects.toThrow('give the same flags');
  expect(saved('armature')).toEqual(before);
});
