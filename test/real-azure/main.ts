/** Takes the built provider through a life cycle in a subscription, and cleans up. See CONTRIBUTING.md. */
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { statusOf, untilSignalled } from '../../dist/runtime/library/command/signals.js';
import { createWorkspace } from '../../dist/testing/control-plane/workspace.js';
import { startEmulator } from '../../dist/testing/emulator/index.js';
import { messageOf } from '../../dist/testing/programs/index.js';
import { withoutAzure } from '../../dist/testing/sandbox/environment.js';
import { readAccount } from './account.ts';
import { Azure } from './azure.ts';
import { estateOf } from './estate.ts';
import { checkVacant, removalCommand, removeGroup } from './group.ts';
import { EMULATED, REAL, type Pace } from './pace.ts';
import { startRig } from './rig.ts';
import { STEPS } from './steps.ts';

const flags = new Command('npm run test:azure --')
  .description('Runs in the subscription of the credentials file that ARMATURE_AZURE_CREDENTIALS names.')
  .option('--location <region>', 'where the resources go', 'westeurope')
  .option('--emulated', 'run against the emulator instead, with a credentials file made for it', false)
  .parse()
  .opts<{ location: string; emulated: boolean }>();

// Azure's libraries take settings from the environment even when they are given a credential.
process.env = withoutAzure(process.env);
const signal = untilSignalled();
const began = Date.now();

try {
  await (flags.emulated ? runEmulated() : run(namedFile(), REAL));
} catch (error) {
  fail(error);
}
if (signal.aborted) process.exitCode = statusOf(signal.reason as NodeJS.Signals);
else if (!process.exitCode) console.log(`Passed against ${flags.emulated ? 'the EMULATOR, not Azure' : 'Azure'}.`);

function namedFile(): string {
  const { ARMATURE_AZURE_CREDENTIALS: file, INIT_CWD: whereNpmWasRun = '.' } = process.env;
  if (!file) throw new Error('set ARMATURE_AZURE_CREDENTIALS, or give --emulated');
  return resolve(whereNpmWasRun, file);
}

async function runEmulated(): Promise<void> {
  const { folder, remove } = await createWorkspace('azure');
  const emulator = await startEmulator();
  try {
    const file = join(folder, 'azure.json');
    const endpoints = { resourceManager: emulator.url, authority: emulator.url, caBundle: emulator.ca };
    await writeFile(file, JSON.stringify({ ...emulator.credentials, endpoints }));
    await run(file, EMULATED);
    if (emulator.ids().length > 0) throw new Error(`the emulator still holds ${emulator.ids().join(', ')}`);
  } finally {
    await emulator.close();
    await remove();
  }
}

async function run(file: string, pace: Pace): Promise<void> {
  const account = await readAccount(file);
  const azure = new Azure(account);
  const estate = estateOf(account.subscriptionId, `armature-test-${randomBytes(6).toString('hex')}`, flags.location);
  const { group } = estate;
  await checkVacant(azure, estate);

  say(`Using ${group.id} at ${account.endpoints?.resourceManager ?? 'public Azure'}`);
  say(`Should this process be killed, remove the group with: ${removalCommand(group)}`);
  const rig = await startRig({ account, members: Object.values(estate), pace, signal, progress: say });
  try {
    for (const [title, step] of Object.entries(STEPS)) {
      say(title);
      await step({ rig, azure, estate });
    }
  } catch (error) {
    fail(error);
  }
  // The provider goes first, or it would make the group anew.
  await rig.stop().catch(fail);
  if (process.exitCode || signal.aborted) {
    say('Cleaning up, which can take a few minutes');
    await removeGroup(azure, group, pace);
    say(`${group.name} is gone`);
  }
}

function say(text: string): void {
  console.error(`${String(Math.round((Date.now() - began) / 1000)).padStart(4)} s  ${text}`);
}

function fail(error: unknown): void {
  // Whatever an interruption cuts short ends with one of these.
  const isInterruption = error === signal.reason || (signal.aborted && (error as Error).name === 'AbortError');
  console.error(isInterruption ? 'Interrupted.' : `error: ${messageOf(error)}`);
  process.exitCode = 1;
}
