import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';
import { describeRecordings } from '../../support/recordings.js';

const MAIN = fileURLToPath(new URL('../../../bench/drift/main.ts', import.meta.url));
const measure = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

const folder = mkdtempSync(join(tmpdir(), 'armature-drift-'));
afterAll(() => rmSync(folder, { recursive: true }));

describeRecordings('settled.jsonl', (settled) => {
  test('every target is met, with and without the API version', () => {
    const { status, stdout, stderr } = measure();
    expect({ status, problems: status === 0 ? '' : stdout + stderr }).toEqual({ status: 0, problems: '' });
    expect(stdout).toContain(`(0/${settled.length})`);
  });
});

test('a missed target fails the command, and is named', () => {
  const [one, two] = [{ properties: { size: 1 } }, { properties: { size: 2 } }];
  const line = { type: 'Microsoft.Example/widgets', sent: one, observed: two, after: one, later: two };
  for (const name of ['settled', 'changed', 'patches', 'reread']) {
    writeFileSync(join(folder, `${name}.jsonl`), `\uFEFF${JSON.stringify(line)}\r\n`);
  }
  const { status, stdout, stderr } = measure(folder);
  expect(status).toBe(1);
  expect(stdout).toContain('100.0% (1/1) missed');
  expect(stderr).toContain(
    'missed the target of: Settled, no baseline: called drifted; Settled: written on adoption\n',
  );
});

test('a folder without recordings is an error, not a pass', () => {
  expect(measure(join(folder, 'none'))).toMatchObject({ status: 1, stderr: expect.stringContaining('cannot read') });
});
