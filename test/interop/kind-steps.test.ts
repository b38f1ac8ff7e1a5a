/**
 * What `npm run test:kind` does before the scenario, which `npm run test:crossplane` runs. kind, Docker, Helm and skopeo
 * are scripts that record their calls, and the cluster is one of plain processes.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Agent, request } from 'undici';
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import { startControlPlane, type ControlPlane } from '../../src/testing/index.js';
import { describeNative, real } from '../testing/control-plane/fixtures.js';
import { SYSTEM, type Site } from '../crossplane/stage.js';
import { startKindSite } from '../kind/site.js';
import { inRepository, objectsIn } from '../build/packaging/support.js';
import { Machine, quote } from '../setup/machine.js';
import { eventually } from '../support/eventually.js';

describeNative('the set-up of the kind test', () => {
  const machine = new Machine();
  const cleanups: (() => unknown)[] = [];
  let backing: ControlPlane;
  let site: Site;

  const calls = (program: string) => machine.calls(program).map(({ args }) => args);
  async function cleanUp() {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  }
  function adaptedTemplate() {
    const { template } = objectsIn(inRepository('examples/install/runtime.yaml'))[0].spec.deploymentTemplate.spec;
    site.adaptPod?.(template.spec);
    return template;
  }

  beforeAll(async () => {
    backing = await startControlPlane();
    await backing.apply(
      { apiVersion: 'v1', kind: 'Node', metadata: { name: 'the-node' } },
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'crossplane-system' } },
    );
    machine.standIn('kubectl', real('kubectl'));
    machine.standIn('kind', `[ "$1" != get ] || cat ${quote(backing.kubeconfig)}`);
    machine.standIn('helm');
    machine.standIn('skopeo');
    machine.standIn(
      'docker',
      `case $1 in
        inspect) echo 172.18.0.3 127.0.0.1 ;;
        exec) cat > "$ROOT/hosts.toml" ;;
      esac`,
    );
    // The environment is put back after each file. Nothing but the stand-ins can be found in this one.
    Object.assign(process.env, machine.env);
    site = await startKindSite((each) => void cleanups.push(each));
  }, 600_000);

  afterAll(async () => {
    await cleanUp();
    await backing?.stop();
    machine.remove();
  });

  test("Crossplane goes into the new cluster, and not the user's", () => {
    expect(calls('kind')[0]).toMatch(/^create cluster/);
    expect(calls('helm')).toEqual([expect.stringContaining(`--kubeconfig=${site.cluster.kubeconfig} `)]);
  });

  test("skopeo and the nodes are told that the registry's address has no TLS", () => {
    expect(site.registry).toBe('172.18.0.3:5000');
    expect(calls('docker')).toContainEqual(expect.stringMatching(/^exec .* the-node .*certs.d\/172.18.0.3:5000$/));
    expect(readFileSync(join(machine.root, 'hosts.toml'), 'utf8')).toBe('[host."http://172.18.0.3:5000"]\n');
    expect(readFileSync(join(site.folder, '.config/containers/registries.conf'), 'utf8')).toContain(site.registry);
  });

  test("the API server takes the provider's pod, and the commands that look at it", async () => {
    const { metadata, spec } = adaptedTemplate();
    const labels = { ...metadata.labels, 'pkg.crossplane.io/provider': 'provider-armature' };
    spec.containers[0].image = 'the-package';
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'a', namespace: 'crossplane-system', labels },
      spec,
    };
    await eventually(() => backing.apply(pod));
    expect(await backing.kubectl(['get', 'secret', spec.volumes[0].secret.secretName, SYSTEM])).toContain('Opaque');
    expect(await site.providerPods()).toMatch(/^[\da-f-]{36} /);
    expect(await site.logs()).toBe('');
  });

  test("the sidecar's command brings the emulator to its own address", async () => {
    const [, flag, script, host, port, ...onward] = adaptedTemplate().spec.containers[1].command;
    expect(`https://${host}:${port}`).toBe(site.azure.url);

    // Outside a pod, the emulator itself has that port.
    const sidecar = startDaemon(process.execPath, [flag, script, host, '0', ...onward], machine.tmp);
    cleanups.push(() => sidecar.stop());
    await eventually(() => expect(sidecar.lastLogLines()).toMatch(/^\d+$/));
    const url = `https://${host}:${sidecar.lastLogLines()}/subscriptions?api-version=2022-12-01`;
    const dispatcher = new Agent({ connect: { ca: site.azure.ca } });
    const { statusCode, body } = await request(url, { dispatcher, reset: true });
    expect([statusCode, await body.text()]).toEqual([401, expect.stringContaining('Authentication')]);
  });

  test('the registry and the cluster are removed', async () => {
    await cleanUp();
    expect([calls('docker').at(-1), calls('kind').at(-1)]).toEqual([
      expect.stringMatching(/^rm --force --volumes armature-registry-/),
      expect.stringMatching(/^delete cluster/),
    ]);
  });
});
