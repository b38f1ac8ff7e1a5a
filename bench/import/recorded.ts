/**
 * Imports each recorded resource with --manage, then validates, plans and with --apply applies the output, and prints the share for
 * which each goes as it should. Usage: recorded.ts [--apply] [FOLDER]
 */
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { CATALOG } from '../../dist/azure/catalog/catalog.js';
import { parseArmId } from '../../dist/identifiers/parse.js';
import { crdNameOf } from '../../dist/kube/objects.js';
import { lineageOf } from '../../dist/tools/import/ids.js';
import { parsePath } from '../../dist/json/path.js';
import type { Plan } from '../../dist/tools/plan/entry.js';
import { typeOf } from '../../dist/provider/api.js';
import { defaultKinds } from '../../dist/provider/kinds/default-kinds.js';
import { createWorkspace } from '../../dist/testing/control-plane/workspace.js';
import { startEmulator } from '../../dist/testing/emulator/index.js';
import { startSandbox, type Sandbox } from '../../dist/testing/sandbox/index.js';
import type { Report } from '../../dist/manifests/validate/validate.js';
import { load, readCases, subscriptionOf } from './cases.ts';
import { armature, type Run } from './command.ts';
import { lostFields, shapeOf, type Imported } from './fields.ts';

/** By the ID of a resource, why a check failed there. */
type Misses = readonly (readonly [id: string, why: string])[];
type Rig = Pick<Sandbox, 'azure' | 'folder' | 'stop'> & Partial<Pick<Sandbox, 'cluster'>>;
type Applied = Imported & { readonly status?: { readonly conditions?: readonly Record<string, string>[] } };

const TARGET = 0.98;
const PATIENCE_MS = 60_000;

const { values, positionals } = parseArgs({ options: { apply: { type: 'boolean' } }, allowPositionals: true });
const [given = resolve(import.meta.dirname, '../../../shared/arm-recordings')] = positionals;
const cases = readCases(resolve(process.env.INIT_CWD ?? '.', given));
const byId = new Map(cases.map((each) => [each.id.toLowerCase(), each]));
const types = new Set(cases.map(({ id }) => parseArmId(id).type.toLowerCase()));
const kinds = defaultKinds(CATALOG)
  .filter(({ type }) => [...types].some((each) => type.toLowerCase().startsWith(each)))
  .map((kind) => crdNameOf(typeOf(kind)));
const emulator = { throttle: false as const, subscriptions: cases.map((_, index) => subscriptionOf(index)) };
const sandbox = values.apply
  ? await startSandbox({ kinds, emulator, providerArgs: ['--poll=1h'] })
  : await azureAlone();
try {
  const all: Misses[] = [];
  for await (const [name, misses] of checks(sandbox)) {
    for (const [id, why] of misses) console.error(`  ${id && parseArmId(id).type}: ${why}`);
    report(name, misses);
    all.push(misses);
  }
  if (report('All of these', all.flat()) < TARGET) process.exitCode = 1;
} finally {
  await sandbox.stop();
}

async function azureAlone(): Promise<Rig> {
  const [azure, { folder, remove }] = await Promise.all([startEmulator(emulator), createWorkspace('import')]);
  return { azure, folder, stop: () => azure.close().finally(remove) };
}

async function* checks({ azure, cluster, folder }: Rig): AsyncGenerator<[name: string, Misses]> {
  for (const each of cases) load(azure, each);
  const run = (...args: string[]): Promise<Run> => armature(azure, folder, [...args, '--output=json']);
  const { stdout, stderr } = await run('import', ...cases.map(({ id }) => id), '--manage');
  const objects = (JSON.parse(stdout) as { items: Imported[] }).items;
  const file = join(folder, 'imported.json');
  writeFileSync(file, stdout);
  const typed = objects.filter(({ kind }) => kind !== 'ArmResource').length;
  const restrained = objects.filter(({ spec }) => spec.managementPolicies).length;
  console.log(`${objects.length} objects: ${typed} of typed kinds, ${restrained} with fewer policies than all`);

  const ids = new Set(objects.map(idOf));
  yield ['Is imported', [...byId.keys()].filter((id) => !ids.has(id)).map((id) => [id, 'no object'])];
  yield ['Keeps each field that the recorded PUT set', objects.flatMap((object) => losses(object, [...ids], stderr))];

  const { problems } = JSON.parse((await run('validate', file)).stdout) as Report;
  const byTitle = new Map(objects.map((object) => [titleOf(object), idOf(object)]));
  yield ['Passes validate', problems.map(({ object = '', cause }) => [byTitle.get(object) ?? '', cause])];

  const plan = JSON.parse((await run('plan', file)).stdout) as Plan;
  const changes = plan.objects.filter(({ action, writes }) => writes.length > 0 || !['none', 'adopt'].includes(action));
  yield ['Plans no change', changes.map(({ id = '', action, reason = '' }) => [id, `${action} ${reason}`])];

  if (!cluster) return;
  await cluster.kubectl(['create', `--filename=${file}`, '--validate=strict']);
  const unsynced = await settle(async () => {
    const { items } = JSON.parse(await cluster.kubectl(['get', 'managed', '--output=json'])) as { items: Applied[] };
    return items.flatMap((object) => {
      const synced = object.status?.conditions?.find(({ type }) => type === 'Synced');
      return synced?.status === 'True' ? [] : [[idOf(object), synced?.message ?? 'never reconciled'] as const];
    });
  });
  const writes = azure.requests.filter(({ method }) => method !== 'GET');
  yield [
    'Is Synced when applied, with no write',
    [...unsynced, ...writes.map(({ path, method }) => [path, method] as const)],
  ];
}

function idOf({ metadata }: Imported): string {
  return metadata.annotations['crossplane.io/external-name']?.toLowerCase() ?? '';
}

function titleOf({ kind, metadata }: Imported): string {
  return `${kind} ${metadata.name}`;
}

/** Ends when nothing is left, or when what is left has stopped shrinking. */
async function settle(read: () => Promise<Misses>): Promise<Misses> {
  for (let [fewest, since] = [Infinity, Date.now()]; ; await sleep(15_000)) {
    const left = await read();
    if (left.length < fewest) [fewest, since] = [left.length, Date.now()];
    if (left.length === 0 || Date.now() - since > PATIENCE_MS) return left;
  }
}

function losses(object: Imported, ids: readonly string[], notes: string): Misses {
  const id = idOf(object);
  const recorded = byId.get(id);
  if (!recorded) return [];
  const named = notes
    .split(`${titleOf(object)}: left out as secret: `)
    .slice(1)
    .flatMap((rest) => rest.replace(/( and \d+ more)?\n.*/s, '').split(', '));
  const lists = ids
    .filter((each) => each.startsWith(`${id}/`))
    .map((each) => `properties.${each.split('/').at(-2)?.replace(/s$/, '')}`);
  const elsewhere = [...named.map((path) => shapeOf(parsePath(path))), ...lists];
  const lost = lostFields(recorded, object, (path) => elsewhere.some((each) => path.startsWith(each)));
  return lost.length > 0 ? [[id, lost.join(', ')]] : [];
}

/** A miss of a child counts against the recorded resource that it came with. */
function report(name: string, misses: Misses): number {
  const holding = cases.length - new Set(misses.map(([id]) => id && lineageOf(id).find((key) => byId.has(key)))).size;
  console.log(`${name}: ${((100 * holding) / cases.length).toFixed(1)}% (${holding}/${cases.length})`);
  return holding / cases.length;
}
