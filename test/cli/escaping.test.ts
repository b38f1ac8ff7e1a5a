import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, jest, test } from '@jest/globals';
import { parse } from 'yaml';
import { createLog } from '../../src/runtime/library/command/log.js';
import { printCrds } from '../../src/runtime/library/command/print.js';
import { printableJson } from '../../src/json/printable.js';
import { object } from '../tools/plan/support.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
/** A terminal's control sequence in 7 and in 8 bits, and a reversal of the text after it. */
const HOSTILE = 'a\u001b[2J\u009b2J\u202eb';
const RAW = /(?!\n)[\p{Cc}\p{Cf}]/u;

const group = object('resources/ResourceGroup', 'shop', { location: 'westeurope', tags: { note: HOSTILE } });
const foreign = { apiVersion: 'example.org/v1', kind: HOSTILE, metadata: { name: 'x' } };
const orphan = object('network/VirtualNetwork', 'net', {
  location: 'westeurope',
  resourceGroupNameRef: { name: HOSTILE },
});

test.each([
  [
    ['template', '-'],
    [group, foreign],
  ],
  [['template', '-'], [orphan]],
  [['convert', '-'], [group]],
  [['validate', '-'], [{ ...group, [HOSTILE]: 1 }]],
  [['status', '--kubeconfig', HOSTILE], []],
  [['synth', '--file', HOSTILE], []],
  [['crds', '--kinds', HOSTILE], []],
  [['plan', '-', '--namespace', HOSTILE], []],
])('a command shows control characters as escapes (%#)', (args, objects) => {
  const input = objects.map(printableJson).join('---\n');
  const { stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], { input, encoding: 'utf8' });
  expect(stdout + stderr).toContain('\\u202e');
  expect(stdout + stderr).not.toMatch(RAW);
});

async function writtenTo(stream: NodeJS.WriteStream, act: () => unknown): Promise<string> {
  let written = '';
  const write = jest.spyOn(stream, 'write').mockImplementation((text) => ((written += String(text)), true));
  await Promise.resolve(act()).finally(() => write.mockRestore());
  expect(written).not.toMatch(RAW);
  return written;
}

test('so do CRDs and the log, and they still mean the same', async () => {
  const crd = {
    description: `${HOSTILE}\n\tsecond line of a long description, long enough to be folded\n`,
    [HOSTILE]: 1,
  };
  expect(parse(await writtenTo(process.stdout, () => printCrds([crd], 'yaml')))).toEqual(crd);
  expect(JSON.parse(await writtenTo(process.stdout, () => printCrds([crd], 'json'))).items).toEqual([crd]);
  expect(JSON.parse(await writtenTo(process.stderr, () => createLog({ debug: false }).warn(HOSTILE))).msg).toBe(
    HOSTILE,
  );
});
