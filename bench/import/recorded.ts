/**
 * Imports each recorded resource with --manage, then validates, plans and applies the output, and prints the share for
 * which each goes as it should. Usage: recorded.ts [FOLDER]
 */
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CATALOG } from '../../dist/catalog/catalog.js';
import { parseArmId } from '../../dist/identifiers/parse.js';
import { lineageOf } from '../../dist/import/ids.js';
import { parsePath } from '../../dist/json/path.js';
import type { Plan } from '../../dist/plan/entry.js';
import { crdNameOf, typeOf } from '../../dist/provider/api.js';
import { defaultKinds } from '../../dist/provider/kinds/default-kinds.js';
import { startSandbox, type Sandbox } from '../../dist/testing/sandbox/index.js';
import type { Report } from '../../dist/validate/validate.js';
import { load, readCases, subscriptionOf } from './cases.ts';
import { armature } from './command.ts';
import { lostFields, shapeOf, type Imported } from './fields.ts';

/** By the ID of a resource, why a check failed there. */
type Misses = readonly (readonly [id: string, why: string])[];
type Applied = Imported & { readonly status?: { readonly conditions?: readonly Record<string, string>[] } };

const TARGET = 0.98;
const PATIENCE_MS = 60_000;

const [given = resolve(import.meta.dirname, '../../../shared/arm-recordings')] = process.argv.slice(2);
const cases = readCases(resolve(process.env.INIT_CWD ?? '.', given));
const byId = new Map(cases.map((each) => [each.id.toLowerCase(), each]));
const types = new Set(cases.map(({ id }) => parseArmId(id).type.toLowerCase()));
const kinds = defaultKinds(CATALOG)
  .filter(({ type }) => [...types].some((each) => type.toLowerCase().startsWith(each)))
  .map((kind) => crdNameOf(typeOf(kind)));
const emulator = { throttle: false as const, subscriptions: cases.map((_, index) => subscriptionOf(index)) };
const sandbox = await startSandbox({ kinds, emulator, providerArgs: ['--poll=1h'] });
try {
  report(await check(sandbox));
} finally {
  await sandbox.stop();
}

async function check({ azure, cluster, folder }: Sandbox): Promise<Record<string, Misses>> {
  for (const each of cases) load(azure, each);
  const run = async (...args: string[]): Promise<{ stdout: string; stderr: string }> => {
    console.error(`armature ${args[0]}`);
    return armature(azure, folder, [...args, '--output=json']);
  };
  const { stdout, stderr } = await run('import', ...cases.map(({ id }) => id), '--manage');
  const objects = (JSON.parse(stdout) as { items: Imported[] }).items;
  const file = join(folder, 'imported.json');
  writeFileSync(file, stdout);
  const typed = objects.filter(({ kind }) => kind !== 'ArmResource').length;
  const restrained = objects.filter(({ spec }) => spec.managementPolicies).length;
  console.log(`${objects.length} objects: ${typed} of typed kinds, ${restrained} with fewer policies than all\n`);

  const { problems } = JSON.parse((await run('validate', file)).stdout) as Report;
  const plan = JSON.parse((await run('plan', file)).stdout) as Plan;
  const invalid = Map.groupBy(problems, ({ object }) => object);

  console.error('kubectl create');
  await cluster.kubectl(['create', `--filename=${file}`, '--validate=strict']);
  const unsynced = await settle(async () => {
    const { items } = JSON.parse(await cluster.kubectl(['get', 'managed', '--output=json'])) as { items: Applied[] };
    return items.flatMap((object) => {
      const synced = object.status?.conditions?.find(({ type }) => type === 'Synced');
      return synced?.status === 'True' ? [] : [[idOf(object), synced?.message ?? 'never reconciled'] as const];
    });
  });

  return {
    'Is imported, and passes `validate`': [
      ...[...byId.keys()]
        .filter((id) => !objects.some((object) => idOf(object) === id))
        .map((id) => [id, 'no object'] as const),
      ...objects.flatMap((object) =>
        (invalid.get(titleOf(object)) ?? []).map(({ cause }) => [idOf(object), cause] as const),
      ),
    ],
    '`plan` shows no change': plan.objects
      .filter(({ action, writes }) => writes.length > 0 || !['none', 'adopt'].includes(action))
      .map(({ id = '', action, reason = '' }) => [id, `${action} ${reason}`]),
    'Is Synced when applied, with no write': [
      ...unsynced,
      ...azure.requests.filter(({ method }) => method !== 'GET').map(({ path, method }) => [path, method] as const),
    ],
    'Keeps each field that the recorded PUT set': objects.flatMap((object) => losses(object, objects, stderr)),
  };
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

function losses(object: Imported, all: readonly Imported[], notes: string): Misses {
  const id = idOf(object);
  const recorded = byId.get(id);
  if (!recorded) return [];
  const named = notes
    .split(`${titleOf(object)}: left out as secret: `)
    .slice(1)
    .flatMap((rest) => rest.replace(/( and \d+ more)?\n.*/s, '').split(', '));
  const lists = all
    .map(idOf)
    .filter((each) => each.startsWith(`${id}/`))
    .map((each) => `properties.${each.split('/').at(-2)?.replace(/s$/, '')}`);
  const elsewhere = [...named.map((path) => shapeOf(parsePath(path))), ...lists];
  const lost = lostFields(recorded, object, (path) => elsewhere.some((each) => path.startsWith(each)));
  return lost.length > 0 ? [[id, lost.join(', ')]] : [];
}

/** A miss of a child counts against the recorded resource that it came with. */
function report(checks: Record<string, Misses>): void {
  const share = (misses: Misses): number =>
    cases.length - new Set(misses.map(([id]) => id && lineageOf(id).find((key) => byId.has(key)))).size;
  const all = Object.values(checks).flat();
  for (const [name, misses] of Object.entries(checks)) {
    for (const [id, why] of misses) console.error(`${name}: ${id && parseArmId(id).type}: ${why}`);
  }
  for (const [name, misses] of [...Object.entries(checks), ['All of these', all] as const]) {
    console.log(`${name}: ${((100 * share(misses)) / cases.length).toFixed(1)}% (${share(misses)}/${cases.length})`);
  }
  if (share(all) < TARGET * cases.length) process.exitCode = 1;
}
