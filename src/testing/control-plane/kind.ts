import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { run, type KindPrograms } from '../programs/index.js';
import { fromKubeconfig, read, type Access } from './access.js';
import { DEFAULT_ACCOUNT, type Cluster } from './cluster.js';
import { waitFor } from './wait.js';
import { deferCommand } from './workspace.js';

/** A throw-away kind cluster. */
export class KindCluster implements Cluster {
  readonly #programs: KindPrograms;
  readonly #name = `armature-${randomBytes(4).toString('hex')}`;
  readonly #flags: readonly string[];
  readonly stop: () => Promise<void>;

  constructor(programs: KindPrograms, folder: string) {
    this.#programs = programs;
    // Without --kubeconfig, both creating and deleting a cluster edit the user's own.
    this.#flags = ['--name', this.#name, '--kubeconfig', join(folder, 'kind.kubeconfig')];
    this.stop = deferCommand(programs.kind, ['delete', 'cluster', ...this.#flags]);
  }

  async startApiServer(signal?: AbortSignal): Promise<Access> {
    const options = { env: process.env, signal };
    await run(this.#programs.kind, ['create', 'cluster', ...this.#flags], options);
    const admin = fromKubeconfig(await run(this.#programs.kind, ['get', 'kubeconfig', '--name', this.#name], options));
    await waitUntilReady(admin, signal);
    return admin;
  }

  /** kind has started them already, so its garbage collector may take half a minute to learn of the CRDs. */
  startControllers(admin: Access, signal?: AbortSignal): Promise<void> {
    return waitFor(() => read(admin, DEFAULT_ACCOUNT), { goal: 'the controllers to start', signal });
  }

  async restartApiServer(admin: Access, signal?: AbortSignal): Promise<void> {
    // The kubelet replaces a static pod's container when it stops.
    const stop = 'crictl stop --timeout 0 $(crictl ps --quiet --name kube-apiserver)';
    await run(this.#programs.docker, ['exec', `${this.#name}-control-plane`, 'sh', '-c', stop], {
      env: process.env,
      signal,
    });
    await waitUntilReady(admin, signal);
  }
}

function waitUntilReady(admin: Access, signal?: AbortSignal): Promise<void> {
  return waitFor(() => read(admin, '/readyz'), { goal: "kind's API server to be ready", signal });
}
