import { mkdtempSync, rmSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

const { CLIENTS_AZ: az, CLIENTS_TOFU: tofu, CLIENTS_BICEP: bicep } = process.env;
if (!az || !tofu || !bicep || Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('These tests run other programs, which must find no network. Start them with: npm run test:clients');
}

/** Where each client is installed. */
export const INSTALLED = { az, tofu, bicep };

/** An environment with the clients on PATH, and a home that goes with the test file. */
export function throwAwayEnvironment() {
  const HOME = mkdtempSync(join(tmpdir(), 'armature-clients-'));
  afterAll(() => rmSync(HOME, { recursive: true, force: true }));
  const folders = [join(INSTALLED.az, 'bin'), join(INSTALLED.tofu, 'bin'), dirname(process.execPath), process.env.PATH];
  return { HOME, PATH: folders.join(delimiter) };
}
