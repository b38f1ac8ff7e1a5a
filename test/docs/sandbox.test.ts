/** Applies the manual's manifests and runs its commands, page by page, in one sandbox. */
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { sandboxEnvironment } from '../../src/testing/sandbox/shell.js';
import { useSandbox } from '../conformance/rig.js';
import { inRepository, run, temporaryFolder } from '../runtime/library/support.js';
import { reasonsNotToRun } from './not-run.js';
import { blocksIn, COMMANDS, type Block } from './pages.js';
import { SCENES, type Stage } from './scenes.js';

/** Those that the pages use. Each more would cost the API server and every `kubectl get managed`. */
const KINDS = `containerapps.app managedenvironments.app roleassignments.authorization diagnosticsettings.insights
  flexibleservers.dbformysql databases.dbformysql flexibleservers.dbforpostgresql databases.dbforpostgresql
  userassignedidentities.managedidentity workspaces.operationalinsights resourcegroups.resources storageaccounts.storage
  virtualnetworks.network subnets.network privatednszones.network virtualnetworklinks.network redisenterprises.cache`;

const rig = useSandbox([], { kinds: KINDS.split(/\s+/).map((kind) => `${kind}.*`) });
const TO_RUN = COMMANDS.filter((command) => reasonsNotToRun(command).length === 0);

let environment: NodeJS.ProcessEnv;
beforeAll(async () => {
  environment = await sandboxEnvironment(rig, { ...process.env, HOME: temporaryFolder() });
  await rig.cluster.kubectl(['create', 'namespace', 'shop']);
});

/** The pages share names, so each begins with an empty cluster and an empty Azure. */
async function clear() {
  const { azure, cluster } = rig;
  const objects = await cluster.kubectl(['get', 'managed', '--all-namespaces', '--output=json']);
  if (JSON.parse(objects).items.length > 0) {
    const orphan = '--patch={"spec":{"managementPolicies":["Observe"]}}';
    await cluster.kubectl(['patch', '--filename=-', '--type=merge', orphan], objects);
    await cluster.kubectl(['delete', '--filename=-', '--timeout=60s'], objects);
  }
  for (const id of azure.ids().filter((each) => /\/resourceGroups\/[^/]+$/i.test(each))) azure.remove(id);
}

function newStage() {
  const { azure, cluster } = rig;
  const cwd = join(temporaryFolder(), 'shop');
  mkdirSync(cwd);
  symlinkSync(inRepository('examples'), join(cwd, 'examples'));
  const env = { ...environment };
  const start = azure.requests.length;
  const bash = (script: string) => run('bash', ['-euo', 'pipefail', '-c', script], { cwd, env, timeout: 100_000 });
  const stage: Stage = {
    azure,
    apply: cluster.apply,
    write: (file, text) => writeFileSync(join(cwd, file), text),
    writes: () => azure.requests.slice(start).flatMap(({ method, path }) => (method === 'GET' ? [] : [path])),
    async sh(script) {
      const { status, stdout, stderr } = await bash(script);
      if (status !== 0) throw new Error(`${script}\nended with ${String(status)}:\n${stdout}${stderr}`);
      return stdout;
    },
  };
  return { stage, env, bash };
}

/** Matches output that has these lines in this order. `…`, GUIDs and times stand for any. */
function showing(lines: readonly string[]) {
  const patterns = lines.map((line) =>
    line
      .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
      .replace(/…|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\dT[\d:]+Z/g, '.+'),
  );
  return new RegExp(patterns.map((pattern) => `^${pattern}$`).join('[^]*?'), 'm');
}

/** The rest of the manifest, for a page that shows a part of one. */
function completed({ page, text }: Block): object[] {
  const documents = parseAllDocuments(text).map((document) => document.toJS());
  const [part] = documents;
  if (part.kind) return documents;
  const inGroup = { resourceGroupName: 'shop', location: 'westeurope' };
  const manifest = (service: string, kind: string, spec: object) => [
    { apiVersion: `${service}arm.m.crossplane.io/v1beta1`, kind, metadata: { name: 'part' }, spec },
  ];
  if (part.parentIdRef) return manifest('network.', 'Subnet', { forProvider: part });
  if (part.valuesFrom) {
    const forProvider = { type: 'Microsoft.Example/widgets@2026-01-01', resourceGroupName: 'shop', body: {} };
    return manifest('', 'ArmResource', { forProvider, ...part });
  }
  if (part.spec?.arm) {
    const forProvider = { ...inGroup, kind: 'StorageV2', sku: { name: 'Standard_LRS' } };
    return manifest('storage.', 'StorageAccount', { forProvider, ...part.spec });
  }
  throw new Error(`${page} shows a part of a manifest that this test cannot complete:\n${text}`);
}

/** The tutorial's blocks are files of its example, which test/runtime/library applies. */
const MANIFESTS = blocksIn('yaml').filter(
  ({ page }) => !['docs/writing-a-provider.md', 'docs/overrides.md', 'docs/upjet-maps.md'].includes(page),
);

test('the manifests pass armature validate', async () => {
  const { stage } = newStage();
  const files = MANIFESTS.map((block, at) => {
    const file = `${block.page.replace(/\W/g, '-')}-${at}.yaml`;
    stage.write(file, /^kind:/m.test(block.text) ? block.text : JSON.stringify(completed(block)[0]));
    return file;
  });
  const report = JSON.parse(await stage.sh(`armature validate -o json ${files.join(' ')}`));
  expect(report).toMatchObject({ valid: true, skipped: 0 });
  expect(report.checked).toBeGreaterThanOrEqual(files.length);
});

test('the API server accepts the manifests, apart from Apps, whose CRD Crossplane makes', async () => {
  const items = MANIFESTS.flatMap(completed).filter((object) => !('kind' in object && object.kind === 'App'));
  const args = ['apply', '--server-side', '--force-conflicts', '--dry-run=server', '--filename=-'];
  const output = await rig.cluster.kubectl(args, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  expect(output.match(/\(server dry run\)/g)).toHaveLength(items.length);
});

test('every command has a scene to run in, or a reason not to run', () => {
  expect(new Set(TO_RUN.map(({ page }) => page))).toEqual(new Set(Object.keys(SCENES)));
});

test.each(Object.entries(SCENES))('the commands of %s do what it says', async (page, { before, after, failing }) => {
  const commands = TO_RUN.filter((command) => command.page === page);
  // Anything else could reach beyond this machine.
  const isLocal = /^(\w+=\$\()?(kubectl|sed|armature (?!package|run|sandbox))/;
  expect(commands.filter(({ line }) => !isLocal.test(line))).toEqual([]);

  await clear();
  const { stage, env, bash } = newStage();
  await before?.(stage);
  for (const { line, shown } of commands) {
    const [, variable] = /^(\w+)=/.exec(line) ?? [];
    if (variable) {
      env[variable] = await stage.sh(`${line}; printf %s "$${variable}"`);
      continue;
    }
    const { status, stdout } = await bash(`exec 2>&1; ${line}`);
    const expected = failing?.test(line) ? 1 : 0;
    if (status !== expected) throw new Error(`${line}\nended with ${String(status)}:\n${stdout}`);
    expect(stdout).toMatch(showing(shown));
  }
  await after?.(stage);
});
