/**
 * The steps of `npm run test:kind` without Docker. kind, Docker, Helm and skopeo are scripts that record their calls,
 * the cluster is one of plain processes, and Crossplane's part is played here.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Agent, request } from 'undici';
import { CATALOG } from '../../src/catalog/catalog.js';
import { startDaemon, type Daemon } from '../../src/testing/control-plane/daemon.js';
import { runConformance, startControlPlane, type ControlPlane } from '../../src/testing/index.js';
import { startProviderProcess } from '../../src/testing/sandbox/provider-process.js';
import { providerRights } from '../../src/testing/sandbox/rights.js';
import { armatureSubject } from '../../src/testing/sandbox/subject.js';
import { AZURE_KINDS } from '../conformance/suite/azure.js';
import { describeNative, real } from '../control-plane/fixtures.js';
import { installInKind } from '../kind/install.js';
import { writeBase } from '../packaging/support.js';
import { Machine, quote } from '../setup/machine.js';
import { eventually } from '../support/eventually.js';

const namespace = 'crossplane-system';
const name = 'provider-armature';
const azure = armatureSubject(CATALOG, AZURE_KINDS);

function packageCrd(kind: string, version: string) {
  const [group, plural] = ['pkg.crossplane.io', `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = [{ name: version, served: true, storage: true, schema }];
  const spec = { group, scope: 'Cluster', names: { kind, plural }, versions };
  const metadata = { name: `${plural}.${group}` };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec };
}

describeNative('the steps of the kind test', () => {
  const machine = new Machine();
  const daemons: Daemon[] = [];
  let backing: ControlPlane;
  let installed: Awaited<ReturnType<typeof installInKind>>;

  const calls = (program: string) => machine.calls(program).map(({ args }) => args);
  const get = async (...args: string[]) => JSON.parse(await backing.kubectl(['get', ...args, '--output=json']));
  const podTemplate = async () => (await get('deploymentruntimeconfig', name)).spec.deploymentTemplate.spec.template;

  async function playCrossplane() {
    await eventually(() => get('provider', name), 600_000);
    const kubeconfig = await backing.kubeconfigFor({ namespace, name, rules: providerRights(azure.types) });
    daemons.push(startProviderProcess(azure.command, kubeconfig, [], machine.tmp));
    const { metadata, spec } = await podTemplate();
    const containers = spec.containers.map((container: object) => ({ image: 'the-package', ...container }));
    const pod = { metadata: { ...metadata, namespace, name }, spec: { serviceAccountName: name, containers } };
    await backing.apply({ apiVersion: 'v1', kind: 'Pod', ...pod });
    const status = { conditions: [{ type: 'Healthy', status: 'True' }] };
    await backing.kubectl(['patch', 'provider', name, '--type=merge', `--patch=${JSON.stringify({ status })}`]);
  }

  beforeAll(async () => {
    const crds = [packageCrd('Provider', 'v1'), packageCrd('DeploymentRuntimeConfig', 'v1beta1'), ...azure.crds];
    backing = await startControlPlane({ crds });
    await backing.apply({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'the-node' } });
    await writeBase(machine.folder('base'), undefined, ['amd64', 'arm64']);

    machine.standIn('kubectl', real('kubectl'));
    machine.standIn('kind', `[ "$1" != get ] || cat ${quote(backing.kubeconfig)}`);
    machine.standIn('helm');
    machine.standIn(
      'docker',
      `case $1 in
        inspect) echo 172.18.0.3 127.0.0.1 ;;
        port) echo 127.0.0.1:5001 ;;
        exec) cat > "$ROOT/hosts.toml" ;;
      esac`,
    );
    machine.standIn(
      'skopeo',
      `for last; do :; done
      case $last in oci:*) layout=\${last#oci:}; cp -R "$ROOT/base" "\${layout%:base}" ;; esac`,
    );
    // Jest gives each file its own copy of the environment. Nothing but the stand-ins can be found in this one.
    Object.assign(process.env, machine.env);
    [installed] = await Promise.all([installInKind(), playCrossplane()]);
  }, 600_000);

  afterAll(async () => {
    await Promise.all(daemons.map((daemon) => daemon.stop()));
    await installed?.stop();
    await backing?.stop();
    machine.remove();
  });

  test("Crossplane goes into the new cluster, and not the user's", () => {
    expect(calls('kind')[0]).toMatch(/^create cluster/);
    expect(calls('helm')).toEqual([expect.stringContaining(`--kubeconfig=${installed.options.kubeconfig} `)]);
  });

  test('the package is pushed on loopback, and installed from the address that the nodes are told of', async () => {
    expect(calls('skopeo').at(-1)).toMatch(/ docker:\/\/127.0.0.1:5001\/armature\/provider-armature:test$/);
    expect((await get('provider', name)).spec.package).toBe('172.18.0.3:5000/armature/provider-armature:test');
    expect(calls('docker')).toContainEqual(expect.stringMatching(/^exec .* the-node .*certs.d\/172.18.0.3:5000$/));
    expect(readFileSync(join(machine.root, 'hosts.toml'), 'utf8')).toBe('[host."http://172.18.0.3:5000"]\n');
  });

  test("the sidecar's command brings the emulator to the address in the config", async () => {
    const { resourceManager, caBundle: ca } = (await get('clusterproviderconfig', 'default')).spec.endpoints;
    const [, flag, script, host, port, ...onward] = (await podTemplate()).spec.containers[1].command;
    expect(`https://${host}:${port}`).toBe(resourceManager);

    // Outside a pod, the emulator itself has that port.
    const sidecar = startDaemon(process.execPath, [flag, script, host, '0', ...onward], machine.tmp);
    daemons.push(sidecar);
    await eventually(() => expect(sidecar.lastLogLines()).toMatch(/^\d+$/));
    const url = `https://${host}:${sidecar.lastLogLines()}/subscriptions?api-version=2022-12-01`;
    const { statusCode, body } = await request(url, { dispatcher: new Agent({ connect: { ca } }), reset: true });
    expect([statusCode, await body.text()]).toEqual([401, expect.stringContaining('Authentication')]);
  });

  test('the suite runs with what the steps return, and restarts the provider by deleting its pod', async () => {
    const results = await runConformance({ ...installed.options, cases: ['usages: *', 'uptest: import'] });
    expect(results).toEqual(Array.from({ length: 3 }, () => ({ name: expect.any(String), status: 'passed' })));
    expect((await get('pods', `--namespace=${namespace}`)).items).toEqual([]);
    await expect(installed.options.restartProvider?.()).rejects.toThrow('no pod to restart');
  });

  test('the registry and the cluster are removed', async () => {
    expect(await installed.diagnose()).toContain('172.18.0.3:5000/armature');
    await installed.stop();
    expect([calls('docker').at(-1), calls('kind').at(-1)]).toEqual([
      expect.stringMatching(/^rm --force --volumes armature-registry-/),
      expect.stringMatching(/^delete cluster/),
    ]);
  });

  test("a failed step says why, shows the cluster's state, and still deletes the cluster", async () => {
    machine.standIn('helm', 'echo "no such chart" >&2; exit 1');
    await expect(installInKind()).rejects.toThrow(/^helm failed \(exit 1\): no such chart\n\n\$ kubectl describe/);
    expect(calls('kind').filter((args) => args.startsWith('delete'))).toHaveLength(2);
  });
});
