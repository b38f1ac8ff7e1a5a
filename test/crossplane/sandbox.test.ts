/** `armature sandbox --crossplane`, as a user runs it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { startQueueServer } from '../../examples/providers/queues/src/server.js';
import { CROSSPLANE_VERSION } from '../../src/testing/programs/crossplane.js';
import { appOf } from '../compose/support.js';
import { ARMATURE, inRepository, linkedExample, run, temporaryFolder } from '../runtime/library/support.js';
import { describeShared } from '../support/recordings.js';

const LIMIT_MS = 1_800_000;

function sandbox(args: string[], env: NodeJS.ProcessEnv, cwd = temporaryFolder()) {
  return run(process.execPath, [ARMATURE, 'sandbox', ...args], { cwd, env: { ...process.env, ...env } });
}

describeShared('with Crossplane', 'crossplane-crds', (crds) => {
  async function shell(flags: string[], script: string, cwd?: string) {
    const command = ['--crossplane', ...flags, '--', 'bash', '-euo', 'pipefail', '-c', script];
    const { status, stdout, stderr } = await sandbox(command, { ARMATURE_CROSSPLANE_CRDS: crds }, cwd);
    if (status !== 0) throw new Error(`The sandbox ended with ${String(status)}:\n${stdout}${stderr}`);
    return stdout;
  }

  test(
    'the three packages serve an App at once, and a package from elsewhere is told how to get in',
    async () => {
      const app = appOf({ files: { type: 'storage' } }, {}, { namespace: 'default' });
      const elsewhere = {
        apiVersion: 'pkg.crossplane.io/v1',
        kind: 'Function',
        metadata: { name: 'elsewhere' },
        spec: { package: 'registry.invalid/function:v1.0.0' },
      };
      const output = await shell(
        ['--kinds', 'resourcegroups.resources.*', 'storageaccounts.storage.*', 'blobservices.storage.*'],
        `kubectl get pkg --no-headers
        echo '${JSON.stringify(app)}${JSON.stringify(elsewhere)}' | kubectl apply -f -
        kubectl wait app/shop --for=condition=Ready --timeout=5m
        kubectl wait function/elsewhere --for=condition=Installed=False --timeout=5m
        kubectl get function/elsewhere -o 'jsonpath={.status.conditions[*].message}'
        grep -c 'Started controller' "$ARMATURE_PROVIDER_LOG"
        ls "$ARMATURE_LOGS" "$ARMATURE_NODE_BASE"`,
      );
      expect(output.match(/-armature +True +True +127\.0\.0\.1:/g)).toHaveLength(3);
      expect(output).toContain('copy a package to $ARMATURE_REGISTRY');
      expect(output).toMatch(/crossplane-core-\d+\.log/);
    },
    LIMIT_MS,
  );

  test(
    "a provider of one's own is packaged and installed, and reaches the port that it is allowed",
    async () => {
      const { folder, program } = linkedExample('queues');
      const server = await startQueueServer();
      try {
        await shell(
          ['--provider', program, '--allow-port', new URL(server.credentials.endpoint).port],
          `kubectl create secret generic queues -n crossplane-system --from-literal=credentials='${JSON.stringify(server.credentials)}'
          kubectl apply -f examples
          kubectl wait queues --all --for=condition=Ready --timeout=5m`,
          folder,
        );
        expect(server.queues.size).toBe(2);
      } finally {
        await server.close();
      }
    },
    LIMIT_MS,
  );
});

test.each<[string, string[], NodeJS.ProcessEnv, RegExp]>([
  ['no CRDs', ['--crossplane'], { ARMATURE_CROSSPLANE_CRDS: '' }, /CRDS is not set.*\n +git clone /],
  ['a folder of other files', ['--crossplane'], { ARMATURE_CROSSPLANE_CRDS: '.' }, /CRDS names no folder of them/],
  [
    'a provider with no package',
    ['--crossplane', '--provider=main.ts'],
    {},
    /no folder above main.ts has package\/crossplane.yaml/,
  ],
  ['a port that is none', ['--crossplane', '--allow-port=http'], {}, /Give a number from 1024/],
  ['a port and no pods', ['--allow-port=8080'], {}, /give --crossplane/],
])('with %s, it says what it needs', async (_name, flags, env, message) => {
  expect(await sandbox([...flags, '--', 'true'], env)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test('the version that is reported is the one that is built', () => {
  const pins = readFileSync(join(inRepository('interop/crossplane'), 'go.mod'), 'utf8');
  expect(pins).toContain(`github.com/crossplane/crossplane/v2 v${CROSSPLANE_VERSION} `);
});
