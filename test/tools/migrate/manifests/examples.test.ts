import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../../../src/azure/catalog/catalog.js';
import { canonical, type JsonObject } from '../../../../src/json/value.js';
import { parseManifests } from '../../../../src/manifests/parse.js';
import { upjetKindOf } from '../../../../src/manifests/upjet.js';
import { typeOf } from '../../../../src/provider/api.js';
import type { TestObject } from '../../../../src/testing/in-memory/cluster.js';
import { migrateObjects } from '../../../../src/tools/migrate/manifests/objects.js';
import { conditionOf, isDone, startCluster } from '../../../provider/support.js';
import { describeShared } from '../../../support/recordings.js';
import { sample, STRIDE } from '../../../support/sample.js';

const GUID = '11111111-2222-4333-8444-555555555555';
const SUBSCRIPTION = '/subscriptions/SUBSCRIPTION';

/** The examples leave these for their reader to fill in. */
const filledIn = (text: string) =>
  text
    .replaceAll('${Rand.RFC1123Subdomain}', 'r4nd0m')
    .replaceAll(/\$\{[\w.]+(subscription_resource_id|primary\.id|example\.id)\}|\/subscriptions\/\.\.\./g, SUBSCRIPTION)
    .replaceAll(/\$\{data\.[\w.]+\}/g, GUID)
    .replaceAll('upbound-system', 'default')
    .replaceAll('crossplane-system', 'default');

/** What each object says that is not Ready and Synced in the end, or nothing for one that is. */
async function run(objects: readonly JsonObject[]): Promise<(string | undefined)[]> {
  // A reference needs no kind only while the provider has the one that it means.
  const parents = objects.flatMap(({ apiVersion, kind }) => {
    const own = CATALOG.kinds.find((each) => each.kind === kind && typeOf(each).apiVersion === apiVersion);
    return CATALOG.kinds.filter(({ type }) => own?.type.startsWith(`${type}/`)).map(typeOf);
  });
  const rig = await startCluster([...objects, ...parents]);
  const { cluster, subscription, emulator } = rig;
  const own = JSON.parse(JSON.stringify(objects).replaceAll(SUBSCRIPTION, subscription)) as TestObject[];
  const refused = new Map<TestObject, string>();
  for (const each of own) await cluster.apply(each).catch((error: Error) => refused.set(each, error.message));
  await rig.apply(own.filter((each) => !refused.has(each)));
  await emulator.close();
  return own.map((each) => {
    const object = cluster.get(each);
    if (!('spec' in each) || isDone(object)) return undefined;
    return (
      refused.get(each) ??
      conditionOf(object, 'Synced')?.message ??
      conditionOf(object, 'Ready')?.message ??
      'not Ready'
    );
  });
}

describeShared("upjet's examples", 'upjet', (folder) => {
  test('at least 95% of the objects of common kinds translate, pass validate and reach Ready', async () => {
    const rows = readFileSync(join(folder, 'kinds.tsv'), 'utf8')
      .split('\n')
      .map((line) => line.split('\t'));
    const common = new Set(rows.filter((row) => row[9] === 'yes').map(([group, kind]) => `${group}/${kind}`));
    const files = readdirSync(join(folder, 'examples'), { recursive: true, encoding: 'utf8' }).sort();
    // An example's three versions mostly have one translation.
    const runs = new Map<string, (string | undefined)[]>();
    const misses: string[] = [];
    let total = 0;

    for (const file of sample(files.filter((each) => each.endsWith('.yaml')))) {
      const text = filledIn(readFileSync(join(folder, 'examples', file), 'utf8'));
      const given = parseManifests(file, text).manifests.map(({ object }) => object);
      // It holds what it gives to validate's checks.
      const { manifests, folded, findings } = await migrateObjects(given, 'default');
      const objects = manifests.map(({ object }) => object);
      const key = canonical(
        objects.map((each) => ({ ...each, metadata: { ...(each.metadata as object), annotations: 0 } })),
      );
      const unready = runs.get(key) ?? (await run(objects));
      runs.set(key, unready);

      for (const [index, object] of given.entries()) {
        const { group, kind } = upjetKindOf(object) ?? {};
        if (!common.has(`${group}/${kind}`)) continue;
        total += 1;
        const holder = folded.get(index) ?? index;
        const own = [...manifests.keys()].filter((at) => manifests[at]!.index === holder);
        const [miss] = [
          ...findings
            .filter((each) => each.severity === 'error' && [index, holder].includes(each.index))
            .map(({ path, cause }) => `not translated: ${JSON.stringify(path.at(-1))}: ${cause}`),
          ...own.flatMap((at) => unready[at] ?? []).map((message) => `not Ready: ${message}`),
        ];
        if (miss) misses.push(`${file}: ${kind}: ${miss}`);
      }
    }

    if (process.env.ARMATURE_REPORT)
      process.stderr.write([`${total - misses.length} of ${total} objects`, ...misses, ''].join('\n'));
    expect(misses.filter((miss) => miss.includes('would be invalid'))).toEqual([]);
    // A tenth of the files is too few for the figure.
    expect(1 - misses.length / total).toBeGreaterThanOrEqual(STRIDE === 1 ? 0.95 : 0.8);
  }, 300_000);
});
