import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { run, type KindPrograms } from '../programs/index.js';
import { fromKubeconfig, read, type Access } from './access.js';
import { DEFAULT_ACCOUNT, type Cluster } from './cluster.js';
import { waitFor } from './wait.js';
import { deferCommand } from './workspace.js';

/** A throw-away kind cluster. */
export function kindCluster({ kind, docker }: KindPrograms, folder: string, signal: AbortSignal): Cluster {
  const name = `armature-${randomBytes(4).toString('hex')}`;
  // Without --kubeconfig, both creating and deleting a cluster edit the user's own.
  const flags = ['--name', name, '--kubeconfig', join(folder, 'kind.kubeconfig')];
  const options = { env: process.env, signal };
  const untilReady = (admin: Access): Promise<void> =>
    waitFor(() => read(admin, '/readyz'), { goal: "kind's API server to be ready", signal });
  return {
    async startApiServer() {
      await run(kind, ['create', 'cluster', ...flags], options);
      const admin = fromKubeconfig(await run(kind, ['get', 'kubeconfig', '--name', name], options));
      await untilReady(admin);
      return admin;
    },
    // kind has started them already, so its garbage collector may take half a minute to learn of the CRDs.
    startControllers: (admin) =>
      waitFor(() => read(admin, DEFAULT_ACCOUNT), { goal: 'the controllers to start', signal }),
    async restartApiServer(admin) {
      // The kubelet replaces a static pod's container when it stops.
      const stop = 'crictl stop --timeout 0 $(crictl ps --quiet --name kube-apiserver)';
      await run(docker, ['exec', `${name}-control-plane`, 'sh', '-c', stop], options);
      await untilReady(admin);
    },
    stop: deferCommand(kind, ['delete', 'cluster', ...flags]),
  };
}
