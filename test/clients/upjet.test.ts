// azurerm is the program inside provider-upjet-azure, so it can say whether the field maps mean what upjet does.
import { randomUUID } from 'node:crypto';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { upjetKindOf } from '../../src/manifests/upjet.js';
import { run } from '../../src/testing/programs/index.js';
import { tofuVariables } from '../../src/testing/sandbox/tofu.js';
import { fieldsOf, mapsOf, rulesOf, type FieldMap } from '../../src/tools/migrate/manifests/map.js';
import { migrateObjects } from '../../src/tools/migrate/manifests/objects.js';
import { startCluster } from '../provider/support.js';
import { describeShared } from '../support/recordings.js';
import { plannerFor } from '../tools/plan/support.js';
import { INSTALLED, throwAwayEnvironment } from './installed.js';
import { pathsOf, resourcesOf, type Block, type Manifest } from './terraform.js';

const AZURERM = 'registry.terraform.io/hashicorp/azurerm';
const ESTATE = globSync('test/clients/upjet/*.yaml').map((file) => readFileSync(file, 'utf8'));

const env: NodeJS.ProcessEnv = { ...throwAwayEnvironment(), TF_CLI_ARGS: '-no-color', GOGC: '400' };
const tofu = (...args: string[]) => run('tofu', [`-chdir=${env.HOME}`, ...args], { env });

function write(name: string, text: string) {
  writeFileSync(join(env.HOME!, name), text);
  return join(env.HOME!, name);
}

const manifestsIn = (subscription: string) =>
  ESTATE.flatMap((text) => parseAllDocuments(text.replaceAll('/subscriptions/SUBSCRIPTION', subscription))).map(
    (document) => document.toJS(),
  );

async function translated(manifests: Parameters<typeof migrateObjects>[0]) {
  const translation = await migrateObjects(manifests, 'default');
  expect(translation.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  return translation.manifests.map(({ object }) => object);
}

/** A rule with no fields of its own, such as a refusal, stands for all that is inside its block. */
function isNamed([field = '', ...rest]: readonly string[], fields: FieldMap): boolean {
  return rulesOf(fields, field).some((rule) => {
    const inner = rule.fields ?? rule.each;
    return inner ? isNamed(rest, inner) : rest.length === 0 || (rule.refuse ?? rule.ignore) !== undefined;
  });
}

/** By resource, what Azure has in each attribute that azurerm would change. */
async function azurermChanges() {
  await tofu('plan', '-out=plan', '-parallelism=100');
  const changes: { address: string; change: Record<'before' | 'after', Record<string, unknown> | null> }[] = JSON.parse(
    await tofu('show', '-json', 'plan'),
  ).resource_changes;
  return changes.flatMap(({ address, change: { before, after } }) =>
    Object.entries(before ?? { missing: true })
      .filter(([name, value]) => !isDeepStrictEqual(value, after?.[name]))
      .map(([name, value]) => `${address}.${name}: ${JSON.stringify(value)} → ${JSON.stringify(after?.[name])}`),
  );
}

describeShared("upjet's kinds", 'upjet', (folder) => {
  let kinds: { group: string; kind: string; type: string; isCommon: boolean }[];
  let schemas: Record<string, { block: Block }>;

  beforeAll(async () => {
    kinds = readFileSync(join(folder, 'kinds.tsv'), 'utf8')
      .split('\n')
      .map((line) => line.split('\t'))
      .map((row) => ({ group: row[0]!, kind: row[1]!, type: row[2]!, isCommon: row[9] === 'yes' }));
    const provider = { azurerm: { features: { storage: { data_plane_available: false } } } };
    write(
      'main.tf.json',
      JSON.stringify({ terraform: { required_providers: { azurerm: { source: AZURERM } } }, provider }),
    );
    await tofu('init', `-plugin-dir=${join(INSTALLED.tofu, 'plugins')}`);
    schemas = JSON.parse(await tofu('providers', 'schema', '-json')).provider_schemas[AZURERM].resource_schemas;
  });

  test('the map of each common kind names every field that azurerm lets be set', () => {
    const common = kinds.filter(({ isCommon }) => isCommon);
    const unnamed = common.flatMap(({ group, kind, type }) => {
      const map = mapsOf(group)[kind];
      if (!map || 'refuse' in map) return [`${group}/${kind}`];
      // upjet has these as the external name.
      const paths = pathsOf(schemas[type]!.block).filter((path) => path !== 'id' && path !== 'name');
      return paths
        .filter((path) => !isNamed(path.split('.'), fieldsOf(map)))
        .map((path) => `${group}/${kind}: ${path}`);
    });

    expect(common).toHaveLength(106);
    expect(unnamed).toEqual([]);
  });

  test('a translation plans no change to what azurerm made, nor azurerm to what the translation makes', async () => {
    // The kinds must be known before the subscription is.
    const ofOurKinds = await translated(manifestsIn(`/subscriptions/${randomUUID()}`));
    const rig = await startCluster(ofOurKinds, { retryAfterSeconds: 1 });
    const { emulator, subscription, group } = rig;
    const manifests = manifestsIn(subscription);
    const objects = await translated(manifests);
    const typeOf = (manifest: Manifest) => {
      const { group, kind } = upjetKindOf({ apiVersion: manifest.apiVersion, kind: manifest.kind })!;
      return kinds.find((each) => each.group === group && each.kind === kind)!.type;
    };
    const resource = resourcesOf(manifests, typeOf, schemas);
    expect(Object.keys(resource)).toHaveLength(67);

    // The provider is installed already, in the usual folder.
    const { TF_DATA_DIR: _, ...signIn } = await tofuVariables(emulator, join(env.HOME!, 'tofu'));
    Object.assign(env, signIn, { SSL_CERT_FILE: write('ca.pem', emulator.ca) });
    write('estate.tf.json', JSON.stringify({ resource }));
    await tofu('apply', '-auto-approve', '-parallelism=100');

    const plan = await plannerFor(emulator)(objects, { tenantId: emulator.credentials.tenantId });
    const ours = plan.objects.flatMap(({ kind, name, action, reason, changes }) => [
      ...(action === 'adopt' || action === 'none' ? [] : [`${kind} ${name}: ${action} ${reason}`]),
      // A secret cannot be compared with Azure, so an adoption sends it once.
      ...changes
        .filter(({ to }) => to !== '<secret>')
        .map(({ path, from, to }) => `${kind} ${name}: ${path}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`),
    ]);

    // That much would hold of a translation that left fields out, so it must also make the same from nothing.
    for (const id of emulator.ids().filter((each) => each !== group)) emulator.remove(id);
    const unready = await rig.apply(objects, 20);

    expect({ ours, unready, azurerms: await azurermChanges() }).toEqual({ ours: [], unready: {}, azurerms: [] });
  });
});
