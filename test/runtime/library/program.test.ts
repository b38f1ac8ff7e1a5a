import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { ARMATURE, inRepository, linkedExample, node } from './support.js';

const queues = linkedExample('queues');
const grafana = linkedExample('grafana');

test.concurrent('importing the library loads nothing of Azure, and of other packages only pluralize', async () => {
  const script = `import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
    await import('crossplane-armature');`;
  const { stdout } = await node(['--input-type=module', '--eval', script]);
  const parts = new Set([...stdout.matchAll(/\/(?:dist|node_modules)\/([^/\n]+)/g)].map(([, part]) => part));
  expect([...parts].sort()).toEqual(['index.js', 'json', 'kube', 'node-version.js', 'pluralize', 'runtime', 'time.js']);
});

test.concurrent('a program prints the same CRDs as JSON and as YAML', async () => {
  const [json, yaml] = await Promise.all([
    node([queues.program, 'crds', '-o', 'json']),
    node([queues.program, 'crds']),
  ]);
  const items = parseAllDocuments(yaml.stdout).map((document) => document.toJSON());
  expect([items.length, JSON.parse(json.stdout)]).toEqual([4, { apiVersion: 'v1', kind: 'List', items }]);
});

test.concurrent(
  'a provider on the ARM client keeps to its own groups, and --kinds chooses among its kinds',
  async () => {
    const { stdout } = await node([
      grafana.program,
      'crds',
      '-o',
      'json',
      '--kinds',
      '*.dashboard.*',
      'armresources.*',
    ]);
    const names = [
      'providerconfigs',
      'clusterproviderconfigs',
      'providerconfigusages',
      'armresources',
      'grafanas.dashboard',
    ];
    expect(JSON.parse(stdout).items.map(({ metadata }) => metadata.name)).toEqual(
      names.map((name) => `${name}.grafana.example.org`),
    );
    expect(stdout).not.toContain('arm.m.crossplane.io');
  },
);

test.concurrent("the Grafana example's kinds are what its schema generates", async () => {
  const generate = ['generate', '--bicep', 'schema', '--no-descriptions', '--check', 'Microsoft.*'];
  expect(await node([ARMATURE, ...generate], grafana.folder)).toMatchObject({ status: 0 });
});

test.concurrent.each([
  [[], 'provider-queues: no Kubernetes cluster is configured'],
  [['--debug', '--sync=1h', '--poll', '1m', '--no-leader-election'], 'no Kubernetes cluster is configured'],
  [['--poll=often'], 'Expected a positive duration'],
  [['crds', '--kinds', 'queue'], "such as 'queues.queues.example.org'"],
])('%j fails with its cause and no stack', async (args, message) => {
  const { status, stdout, stderr } = await node(['--no-warnings', queues.program, ...args]);
  expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
    status: 1,
    stdout: '',
    lines: [expect.stringContaining(message)],
  });
});

test.concurrent.each([
  ['absent.ts', 'there is no absent.ts'],
  ['src/queue.ts', 'end it with .run()'],
  ['package/crossplane.yaml', 'cannot print its CRDs'],
])('the sandbox refuses %s as a provider before it starts anything', async (program, message) => {
  const { status, stderr } = await node([ARMATURE, 'sandbox', '--provider', program, '--', 'true'], queues.folder);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(message) });
  expect(stderr).not.toContain('Starting');
});

describe('the tutorial', () => {
  const page = readFileSync(inRepository('docs/writing-a-provider.md'), 'utf8');
  const blocks = [...page.matchAll(/^(.*)\n\n```(?:ts|yaml)\n([^]*?)^```$/gm)];

  test('shows code only from files, each named just above it', () => {
    expect(blocks).toHaveLength(page.match(/^```(ts|yaml)$/gm)!.length);
    for (const [, above, code] of blocks) {
      const [, file] = /\]\(\.\.\/(examples\/[^)]+)\):$/.exec(above!) ?? [];
      expect(code).toBe(readFileSync(inRepository(file ?? `the file for "${above}"`), 'utf8'));
    }
  });
});
