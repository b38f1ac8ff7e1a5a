/** The scenario under Crossplane core and its RBAC manager, with no Docker. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pickPort } from '../../src/testing/control-plane/port.js';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';
import { startCrossplane } from '../../src/testing/crossplane/index.js';
import { writeNodeBase } from '../../src/testing/crossplane/local-image.js';
import { relay } from '../../src/testing/crossplane/relay.js';
import { startControlPlane, startEmulator } from '../../src/testing/index.js';
import { findCrossplane } from '../../src/testing/programs/crossplane.js';
import { describeShared } from '../support/recordings.js';
import { describeScenario } from './scenario.js';
import { CORE_FLAGS, FEDERATED_TOKEN } from './stage.js';

describeShared('under Crossplane', 'crossplane-crds', (crds) => {
  describeScenario(async (defer) => {
    const programs = await findCrossplane({ env: { ...process.env, ARMATURE_CROSSPLANE_CRDS: crds } });
    const cluster = await startControlPlane();
    defer(cluster.stop);
    const { folder, remove } = await createWorkspace('scenario');
    defer(remove);
    const azure = await startEmulator({ throttle: false });
    defer(() => azure.close());
    const ports = [Number(new URL(azure.url).port)];
    const crossplane = await startCrossplane(cluster, {
      programs,
      ports,
      federatedToken: FEDERATED_TOKEN,
      activate: [],
      flags: CORE_FLAGS,
    });
    defer(crossplane.stop);

    const tail = (name: string) => [name, ...readFileSync(join(crossplane.logs, name), 'utf8').split('\n').slice(-20)];
    return {
      cluster,
      azure,
      folder,
      registry: crossplane.registry,
      // Only this machine's image is run, so the other can have the same Node.
      baseFlags: `--base ${await writeNodeBase(folder, ['amd64', 'arm64'])}`,
      programs: [programs.skopeo],
      providerPods: async () => crossplane.logsOf({ 'pkg.crossplane.io/provider': 'provider-armature' }).join(),
      async reachFunction(name) {
        const port = await pickPort();
        const server = await relay(port, (await crossplane.socketOf(`${name}.crossplane-system:9443`))!);
        defer(() => server.close());
        return port;
      },
      logs: async () => readdirSync(crossplane.logs).flatMap(tail).join('\n'),
    };
  });
});
