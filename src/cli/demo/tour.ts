import { setTimeout as sleep } from 'node:timers/promises';
import { getAt } from '../../json/access.js';
import type { Json } from '../../json/value.js';
import { conditionOf, isTrue } from '../../runtime/conditions.js';
import { isDeleting, type ManagedResource } from '../../runtime/resource.js';
import type { Sandbox } from '../../testing/sandbox/index.js';

const PATIENCE_MS = 120_000;
const COLUMNS =
  '--output=custom-columns=KIND:.kind,NAME:.metadata.name,READY:.status.conditions[?(@.type=="Ready")].status,IN AZURE:.status.atProvider.name';
const TLS_VERSION = ['properties', 'minimumTlsVersion'];

/** Applies the examples, makes one drift, and deletes them, telling what happens. Throws if any of it does not. */
export async function tour({ cluster, azure }: Sandbox, examples: string, signal: AbortSignal): Promise<void> {
  const began = Date.now();
  const say = (text: string): void =>
    console.log(`  ${((Date.now() - began) / 1000).toFixed(1).padStart(5)}s  ${text}`);
  const list = async <T>(...args: string[]): Promise<T[]> =>
    (JSON.parse(await cluster.kubectl(['get', ...args, '--output=json'])) as { items: T[] }).items;

  async function until<T>(goal: string, look: () => Promise<T | undefined>): Promise<T> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(250, undefined, { signal })) {
      const found = await look();
      if (found !== undefined) return found;
    }
    throw new Error(`gave up waiting until ${goal}`);
  }

  let shown = new Map<string, string>();
  async function showChanges(): Promise<ManagedResource[]> {
    const objects = await list<ManagedResource>('managed');
    const states = new Map(objects.map((object) => [object.metadata.name, describe(object)]));
    for (const name of new Set([...shown.keys(), ...states.keys()])) {
      if (states.get(name) !== shown.get(name)) say(`${name.padEnd(18)} ${states.get(name) ?? 'gone'}`);
    }
    shown = states;
    return objects;
  }

  console.log('\n1. kubectl apply -f examples/');
  await cluster.kubectl(['apply', '--filename', examples]);
  const objects = await until('all are Ready', async () => {
    const all = await showChanges();
    return all.every((object) => isTrue(object, 'Ready')) ? all : undefined;
  });
  console.log(`\n${(await cluster.kubectl(['get', 'managed', COLUMNS])).replace(/^(?=.)/gm, '  ')}`);

  console.log("2. Someone weakens the storage account in Azure, behind the provider's back");
  const account = objects.find(({ metadata }) => metadata.name === 'shop-assets')?.status?.atProvider?.id as string;
  const tlsVersion = (): unknown => getAt(azure.get(account) as Json, TLS_VERSION);
  const wanted = tlsVersion();
  azure.change(account, (resource) => Object.assign(resource.properties, { minimumTlsVersion: 'TLS1_0' }));
  say(`Azure has minimumTlsVersion ${String(tlsVersion())}`);
  const event = await until('the drift is repaired', async () => {
    const [update] = await list<{ message: string }>('events', '--field-selector=reason=UpdatedExternalResource');
    return tlsVersion() === wanted ? update : undefined;
  });
  say(`event: ${event.message}`);
  say(`Azure has minimumTlsVersion ${String(tlsVersion())} again`);

  console.log('\n3. kubectl delete -f examples/');
  await cluster.kubectl(['delete', '--wait=false', '--filename', examples]);
  await until('all are gone', async () => ((await showChanges()).length === 0 ? true : undefined));
  if (azure.ids().length > 0) throw new Error(`Azure still has ${azure.ids().join(', ')}`);
  console.log(`\nDone: ${objects.length} resources created, 1 repaired, none left behind in the emulated Azure.`);
}

function describe(object: ManagedResource): string {
  if (isDeleting(object)) return 'deleting';
  if (isTrue(object, 'Ready')) return 'Ready';
  const waiting = /waiting for [^;]*/.exec(conditionOf(object, 'Synced')?.message ?? '')?.[0];
  return waiting ?? conditionOf(object, 'Ready')?.reason.toLowerCase() ?? 'applied';
}
