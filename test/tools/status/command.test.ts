import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { API_VERSION, ARM_RESOURCE } from '../../../src/provider/api.js';
import { sandboxEnvironment } from '../../../src/testing/sandbox/shell.js';
import { IDENTITY, location, useSandbox } from '../../conformance/rig.js';
import { eventually } from '../../support/eventually.js';

const rig = useSandbox(['--poll=10m'], {
  kinds: ['resourcegroups.resources.*', 'virtualnetworks.network.*', 'subnets.network.*'],
});
let sandboxEnv: NodeJS.ProcessEnv;

/** As it runs in `armature sandbox`, with a home of its own. */
function status(args: string[], env: object = {}) {
  const options = { env: { ...sandboxEnv, HOME: rig.folder, ...env }, maxBuffer: 1e8 };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile('armature', ['status', ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const object = (kind: string, service: string, name: string, forProvider: object, annotations = {}) => ({
  apiVersion: service ? `${service}.${API_VERSION}` : API_VERSION,
  kind,
  metadata: { namespace: 'default', name, annotations },
  spec: { forProvider },
});
const untilItSays = (name: string, text: string) =>
  eventually(async () => {
    const conditions = await rig.cluster.kubectl(['get', name, '-o=jsonpath={.status.conditions}']);
    if (!conditions.includes(text)) throw new Error(`${name} has ${conditions}`);
  });

type Edit = (config: Record<'contexts' | 'users' | 'clusters', [Record<string, object>]>) => void;

async function editedKubeconfig(path: string, edit: Edit) {
  const config = JSON.parse(await readFile(rig.cluster.kubeconfig, 'utf8'));
  edit(config);
  // As Windows PowerShell saves it.
  await writeFile(path, `\ufeff${JSON.stringify(config)}\r\n`, 'utf16le');
  return path;
}

beforeAll(async () => {
  sandboxEnv = await sandboxEnvironment(rig, process.env);
  const inShop = { location, resourceGroupNameRef: { name: 'shop' } };
  const properties = { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } };
  const subnet = (network: string) => ({
    parentIdRef: { name: network },
    properties: { addressPrefix: '10.0.1.0/24' },
  });
  const message = 'No.\r\n\u001b[2JNever\u202e.';
  rig.azure.inject({
    method: 'PUT',
    path: /virtualNetworks\/edge/,
    times: Infinity,
    reply: { status: 400, body: { error: { code: 'Refused', message } } },
  });
  await rig.cluster.apply(
    object('ResourceGroup', 'resources', 'shop', { location }),
    object('VirtualNetwork', 'network', 'shop', { ...inShop, properties }),
    object('Subnet', 'network', 'db', subnet('shop')),
    object('VirtualNetwork', 'network', 'edge', { ...inShop, properties }),
    object('Subnet', 'network', 'front', subnet('edge')),
    object('Subnet', 'network', 'lost', subnet('typo')),
    object('ArmResource', '', 'app', { type: IDENTITY, resourceGroupName: 'shop' }, { 'crossplane.io/paused': 'true' }),
  );
  await untilItSays('subnet/db', 'Available');
  await untilItSays('virtualnetwork/edge', 'Refused');
  await untilItSays('subnet/front', 'waiting for');
  // From here on nothing changes unless a test changes it.
  await rig.provider.stop();
});

test('shows the tree, with each reason and what is waited for, as text that cannot steer a terminal', async () => {
  const { code, stdout, stderr } = await status([]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout.replace(/ \(HTTP.*/, '').replaceAll(/(cannot resolve references).*/g, '$1')).toBe(
    String.raw`ResourceGroup shop: Ready
├─ ArmResource app: Not ready, paused
│      waits for the annotation crossplane.io/paused to be removed
├─ VirtualNetwork edge: Creating, not synced
│  │   create failed: Refused: No. \u001b[2JNever\u202e.
│  └─ Subnet front: Not ready, not synced
│         cannot resolve references
│         waits for VirtualNetwork edge to be Ready
└─ VirtualNetwork shop: Ready
   └─ Subnet db: Ready
Subnet lost: Not ready, not synced
    cannot resolve references
    waits for VirtualNetwork typo to exist

7 managed resources in namespace default: 4 not ready or not synced
`,
  );
});

test('-o json gives the same tree, and --unhealthy prunes it', async () => {
  const { stdout } = await status(['-A', '--unhealthy', '-o', 'json']);
  const waitsFor = [{ on: 'object', object: { kind: 'VirtualNetwork', namespace: 'default', name: 'edge' } }];
  const conditions = [{ reason: 'Creating' }, { message: expect.stringContaining('\u001b[2JNever\u202e') }];
  expect(stdout).not.toContain('\u202e');
  expect(JSON.parse(stdout)).toMatchObject({
    total: 7,
    unhealthy: 4,
    resources: [
      {
        id: expect.stringMatching(/\/resourceGroups\/shop$/),
        healthy: true,
        children: [{ name: 'app' }, { name: 'edge', conditions, children: [{ name: 'front', waitsFor }] }],
      },
      { name: 'lost' },
    ],
  });
});

test('reads ~/.kube/config, takes the namespace of --context, and lists past the first page', async () => {
  const home = join(rig.folder, 'home');
  await mkdir(join(home, '.kube'), { recursive: true });
  await editedKubeconfig(join(home, '.kube/config'), ({ contexts }) =>
    (contexts as object[]).push({ name: 'many', context: { ...contexts[0].context, namespace: 'many' } }),
  );
  await rig.tenant('many');
  for (let first = 0; first < 510; first += 30) {
    await Promise.all(
      Array.from({ length: 30 }, (_, index) => {
        const metadata = { namespace: 'many', name: `n${first + index}` };
        return rig.kube.create(ARM_RESOURCE, { ...object('ArmResource', '', '', { type: IDENTITY }), metadata });
      }),
    );
  }
  const { stdout } = await status(['--context=many'], { HOME: home, KUBECONFIG: '' });
  expect(stdout.match(/waits for the provider to take it up/g)).toHaveLength(510);
  expect(stdout).toContain('510 managed resources in namespace many');
});

test('with the right to list some kinds it shows those, says what is missing, and fails', async () => {
  const rules = [{ apiGroups: ['network.arm.m.crossplane.io'], resources: ['subnets'], verbs: ['list'] }];
  const kubeconfig = await rig.cluster.kubeconfigFor({ namespace: 'people', name: 'some', rules });
  const { code, stdout, stderr } = await status(['--kubeconfig', kubeconfig]);
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: expect.stringMatching(/not everything: you may not list armactions\.\S+ armresources\./),
  });
  expect(stdout).toContain('Subnet db: Ready');
  expect(stdout).not.toContain('to exist');
});

const withKubeconfig = (edit: Edit) => async () => [
  `--kubeconfig=${await editedKubeconfig(join(rig.folder, 'edited'), edit)}`,
];

test.each<[string, () => Promise<string[]>, string]>([
  ['no kubeconfig', async () => [], 'no Kubernetes cluster is configured'],
  ['an unknown context', async () => [`--kubeconfig=${rig.cluster.kubeconfig}`, '--context=x'], 'has no context "x"'],
  ['a malformed namespace', async () => ['-n', '../x'], 'Expected up to 63 lower-case letters'],
  [
    'no rights',
    async () => [
      '-A',
      `--kubeconfig=${await rig.cluster.kubeconfigFor({ namespace: 'people', name: 'none', rules: [] })}`,
    ],
    'in all namespaces; ask for that right, or name one with --namespace',
  ],
  ['a bad token', withKubeconfig(({ users }) => (users[0].user = { token: 'x' })), 'does not accept your credentials'],
  [
    'a server that it cannot talk to',
    withKubeconfig(({ clusters }) => (clusters[0].cluster = { ...clusters[0].cluster, server: rig.azure.url })),
    'cannot read the cluster at https://127.0.0.1:',
  ],
])('with %s it fails in one line', async (_case, args, message) => {
  const { code, stdout, stderr } = await status(await args(), { KUBECONFIG: '' });
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
  expect(stderr.trim().split('\n')).toHaveLength(1);
});
