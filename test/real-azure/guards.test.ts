import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startEmulator, type Emulator } from '../../src/testing/emulator/index.js';
import { readAccount } from './account.ts';
import { Azure } from './azure.ts';
import { estateOf, RUN_TAG } from './estate.ts';
import { checkVacant, removeGroup } from './group.ts';
import { EMULATED } from './pace.ts';

const location = 'westeurope';
const pace = { ...EMULATED, look: 20, lag: 0 };
let emulator: Emulator;
let azure: Azure;

beforeAll(async () => {
  emulator = await startEmulator({ operationMs: 20, unregistered: ['Microsoft.Network'] });
  const { url, ca, credentials } = emulator;
  azure = new Azure({ ...credentials, endpoints: { resourceManager: url, authority: url, caBundle: ca } });
});
afterAll(() => emulator.close());

function existing(name: string, tags = { [RUN_TAG]: name }) {
  const estate = estateOf(emulator.credentials.subscriptionId, name, location);
  emulator.put(estate.group.id, { location, tags });
  emulator.put(estate.identity.id, { location });
  return estate;
}

test('without its own variable the command ends at once, whatever else would sign it in', async () => {
  const { tenantId, clientId, clientSecret, subscriptionId } = emulator.credentials;
  const env = {
    PATH: process.env.PATH,
    AZURE_TENANT_ID: tenantId,
    AZURE_CLIENT_ID: clientId,
    AZURE_CLIENT_SECRET: clientSecret,
    AZURE_SUBSCRIPTION_ID: subscriptionId,
    AZURE_AUTHORITY_HOST: emulator.url,
    AZURE_RESOURCE_MANAGER_ENDPOINT: emulator.url,
  };
  await expect(promisify(execFile)('test/real-azure/run.sh', { env })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('runs only when ARMATURE_AZURE_CREDENTIALS names'),
  });
});

test.each([
  [{ subscriptionId: undefined }, 'lacks subscriptionId'],
  [{ endpoints: { resourceManager: 'https://127.0.0.1' } }, 'needs resourceManager and authority'],
  [{ resourceManagerEndpointUrl: 'https://127.0.0.1/' }, 'is not for the public cloud'],
])('a credentials file with %j is refused', async (change, message) => {
  const folder = await mkdtemp(join(tmpdir(), 'armature-account-'));
  try {
    await writeFile(join(folder, 'azure.json'), JSON.stringify({ ...emulator.credentials, ...change }));
    await expect(readAccount(join(folder, 'azure.json'))).rejects.toThrow(message);
  } finally {
    await rm(folder, { recursive: true });
  }
});

test('a run does not begin in a group that exists, or where it would register a namespace', async () => {
  await expect(checkVacant(azure, existing('taken'))).rejects.toThrow('exists already');
  const fresh = estateOf(emulator.credentials.subscriptionId, 'fresh', location);
  await expect(checkVacant(azure, fresh)).rejects.toThrow('az provider register --wait -n Microsoft.Network');
});

test('the clean-up removes its own group and no other, even if Azure gives up the first time', async () => {
  const [ours, other] = [existing('ours'), existing('other')];
  emulator.inject({ method: 'DELETE', path: ours.group.id, failOperation: { code: 'Blocked', message: 'Busy.' } });
  await removeGroup(azure, ours.group, pace);
  expect([ours.group, other.identity].map(({ id }) => emulator.get(id)?.name)).toEqual([undefined, 'identity']);
});

test('it leaves a group that lacks its tag', async () => {
  const { group, identity } = existing('theirs', { [RUN_TAG]: 'another' });
  await expect(removeGroup(azure, group, pace)).rejects.toThrow("lacks this run's tag");
  expect(emulator.get(group.id)?.properties.provisioningState).toBe('Succeeded');
  expect(emulator.get(identity.id)).toBeDefined();
});

test('where it fails, it says why, and how to remove the group', async () => {
  const { group } = existing('stuck');
  emulator.deny({ action: '*/delete', scope: group.id });
  await expect(removeGroup(azure, group, { ...pace, patience: 0 })).rejects.toThrow(
    /does not have authorization.*az group delete --subscription \S+ --name stuck$/s,
  );
});
