/** What a pod is given, and what it is not. */
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { KubeClient } from '../../src/kube/client.js';
import { loadKubeConfig } from '../../src/kube/transport/config.js';
import { startParts, type Defer } from '../../src/testing/control-plane/parts.js';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';
import { Kubelet } from '../../src/testing/crossplane/kubelet.js';
import { writeNodeBase } from '../../src/testing/crossplane/local-image.js';
import { Network } from '../../src/testing/crossplane/network.js';
import { startRegistry } from '../../src/testing/crossplane/registry.js';
import { startControlPlane } from '../../src/testing/index.js';
import { findCrossplane } from '../../src/testing/programs/crossplane.js';
import { run } from '../../src/testing/programs/index.js';
import { eventually } from '../support/eventually.js';
import { describeShared } from '../support/recordings.js';

/** Its arguments are ports on loopback. */
const REPORT = `
const fs = require('node:fs');
const reaches = (port) => new Promise((say) =>
  require('node:net').connect(port, '127.0.0.1', () => say(true)).on('error', () => say(false)));
process.on('SIGTERM', () => { console.log('ending'); process.exit(); });
setInterval(() => {}, 1000);
Promise.all(process.argv.slice(1).map(reaches)).then(async (reached) => console.log(JSON.stringify({
  reached, uid: process.getuid(), env: process.env, top: fs.readdirSync('/'),
  setting: fs.readFileSync('/settings/renamed', 'utf8'),
  account: fs.readdirSync('/var/run/secrets/kubernetes.io/serviceaccount'),
  write: await fs.promises.writeFile('/new', '').catch(({ code }) => code),
})));`;

async function listen(defer: Defer) {
  const server = createServer((socket) => socket.on('error', () => {}).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  defer(() => server.close());
  return (server.address() as AddressInfo).port;
}

async function startNode(crds: string, defer: Defer) {
  const env = { ...process.env, ARMATURE_CROSSPLANE_CRDS: crds };
  const { crane, bwrap, skopeo } = await findCrossplane({ env });
  const cluster = await startControlPlane();
  defer(cluster.stop);
  const { folder, remove } = await createWorkspace('kubelet');
  defer(remove);
  const registry = await startRegistry(crane, folder);
  defer(registry.stop);
  const image = `${registry.host}/node:local`;
  await run(skopeo, ['copy', '--dest-tls-verify=false', `oci:${await writeNodeBase(folder)}`, `docker://${image}`], {
    env,
  });

  const kube = await KubeClient.connect(loadKubeConfig(cluster.kubeconfig));
  defer(() => kube.close());
  const network = new Network(bwrap, folder);
  defer(() => network.stop());
  const [allowed, other] = [await listen(defer), await listen(defer)];
  await network.allow(allowed);
  const kubelet = new Kubelet({ cluster, kube, registry, folder, federatedToken: '' }, network, 'default');
  defer(() => kubelet.stop());
  return { cluster, image, logs: network.logs, ports: [allowed, other].map(String) };
}

describeShared('the kubelet', 'crossplane-crds', (crds) => {
  let node: Awaited<ReturnType<typeof startNode>> & { stop(): Promise<void> };
  beforeAll(async () => void (node = await startParts((defer) => startNode(crds, defer))), 1_800_000);
  afterAll(() => node?.stop());

  function deploy(name: string, container: object, pod: object = {}) {
    const metadata = { labels: { app: name } };
    const template = { metadata, spec: { containers: [{ name, image: node.image, ...container }], ...pod } };
    const spec = { selector: { matchLabels: metadata.labels }, template };
    return node.cluster.apply({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec });
  }
  const logsOf = (name: string) =>
    readdirSync(node.logs)
      .filter((file) => file.startsWith(name))
      .map((file) => readFileSync(join(node.logs, file), 'utf8'));

  test("a pod has its image's files and what its Deployment gives it, and is told when to end", async () => {
    await node.cluster.apply(
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' }, stringData: { KEY: 'a key' } },
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { colour: 'blue' } },
    );
    const container = {
      args: ['--eval', REPORT, ...node.ports],
      envFrom: [{ prefix: 'ALL_', secretRef: { name: 'keys' } }],
      env: [
        { name: 'APP', valueFrom: { fieldRef: { fieldPath: "metadata.labels['app']" } } },
        { name: 'COLOUR', valueFrom: { configMapKeyRef: { name: 'settings', key: 'colour' } } },
      ],
      volumeMounts: [{ name: 'settings', mountPath: '/settings' }],
    };
    const volumes = [
      { name: 'settings', configMap: { name: 'settings', items: [{ key: 'colour', path: 'renamed' }] } },
    ];
    await deploy('report', container, { volumes, securityContext: { runAsUser: 2000 } });

    const { env, top, ...rest } = await eventually(() => JSON.parse(logsOf('report')[0]!));
    const account = ['ca.crt', 'namespace', 'token'];
    expect(rest).toEqual({ reached: [true, false], uid: 2000, setting: 'blue', account, write: 'EROFS' });
    expect(env).toMatchObject({
      ALL_KEY: 'a key',
      APP: 'report',
      COLOUR: 'blue',
      KUBERNETES_SERVICE_HOST: '127.0.0.1',
    });
    expect(env).not.toHaveProperty('PATH');
    expect(top).not.toContain('etc');

    await node.cluster.kubectl(['delete', 'deployment', 'report']);
    await eventually(() => expect(logsOf('report')).toEqual([expect.stringMatching(/ending\n$/)]));
  });

  test.each<[string, object, string]>([
    ['crash', { args: ['--eval', 'console.log("out of order"); process.exit(3)'] }, 'ended (exit 3):\nout of order'],
    ['elsewhere', { image: 'registry.invalid/node:1' }, 'cannot pull registry.invalid/node:1: copy it to'],
    ['unset', { envFrom: [{ secretRef: { name: 'none' } }] }, 'there is no Secret default/none'],
  ])('a Deployment whose pod cannot run says why: %s', async (name, container, message) => {
    await deploy(name, container);
    const query = ['get', 'deployment', name, '--output=jsonpath={.status.conditions[0].message}'];
    await eventually(async () => expect(await node.cluster.kubectl(query)).toContain(message), 100_000, 300);
    await node.cluster.kubectl(['delete', 'deployment', name]);
  });
});
