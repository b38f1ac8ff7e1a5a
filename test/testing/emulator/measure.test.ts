import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';
import { describeShared } from '../../support/recordings.js';

const MAIN = fileURLToPath(new URL('../../../bench/emulator/main.ts', import.meta.url));
const measure = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

const folder = mkdtempSync(join(tmpdir(), 'armature-emulator-'));
afterAll(() => rmSync(folder, { recursive: true }));

describeShared('recorded writes', 'arm-recordings', () => {
  test('the emulator answers them as like Azure as it must', () => {
    const { status, stdout, stderr } = measure();
    expect({ status, problems: status === 0 ? '' : stdout + stderr }).toEqual({ status: 0, problems: '' });
  });
});

test('an addition counts against the strict figure alone, and a changed value against both', () => {
  const id = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop';
  const type = 'Microsoft.Resources/resourceGroups';
  const sent = { location: 'westeurope' };
  const same = { ...sent, id, name: 'shop', type, properties: { provisioningState: 'Succeeded' } };
  const line = (more: object) => JSON.stringify({ id, type, apiVersion: '2024-01-01', sent, ...more });
  writeFileSync(join(folder, 'settled.jsonl'), line({ observed: same }));
  writeFileSync(join(folder, 'changed.jsonl'), line({ observed: same, after: { ...same, managedBy: 'someone' } }));
  writeFileSync(join(folder, 'patches.jsonl'), line({ observed: same, after: { ...same, location: 'West Europe' } }));

  const { status, stdout } = measure(folder);
  expect(stdout).toMatch(/same places +\| 33\.3% \(1\/3\)/);
  expect(stdout).toMatch(/among those sent +\| 66\.7% \(2\/3\)/);
  expect(status).toBe(1);
});
