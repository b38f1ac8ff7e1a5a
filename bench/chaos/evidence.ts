import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Emulator } from '../../dist/testing/index.js';
import type { Witness } from './witness.ts';

/** A seed may not fail the same way twice, so all that is known of a failure is kept. Resolves to the folder. */
export async function keepEvidence(
  seed: number,
  azure: Emulator,
  witness: Witness,
  logs: readonly string[],
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), `armature-chaos-seed-${seed}-`));
  const calls = [...azure.requests, ...azure.deployedRequests]
    .sort((a, b) => a.time - b.time)
    .map(({ time, clientId, method, path, status, body }) => ({ time, clientId, method, path, status, body }));
  const lines = (items: readonly object[]): string => items.map((item) => `${JSON.stringify(item)}\n`).join('');
  await writeFile(join(folder, 'arm.jsonl'), lines(calls));
  await writeFile(join(folder, 'objects.jsonl'), lines([...witness.history.values()].flat()));
  await writeFile(join(folder, 'provider.jsonl'), logs.join(''));
  return folder;
}
