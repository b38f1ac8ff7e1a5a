import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createLoopbackCertificate } from '../certificate.js';
import { messageOf, run, type NativePrograms } from '../programs/index.js';
import { read, toKubeconfig, type Access } from './access.js';
import { DEFAULT_ACCOUNT, type Cluster } from './cluster.js';
import { startDaemon, type Daemon } from './daemon.js';
import { apiServerFlags, controllerManagerFlags, ETCD_SOCKET, etcdFlags, FILES } from './flags.js';
import { pickPort } from './port.js';
import { waitFor } from './wait.js';

const PORT_ATTEMPTS = 5;

/** etcd, kube-apiserver and kube-controller-manager as children of this process. */
export class NativeCluster implements Cluster {
  readonly #programs: NativePrograms;
  readonly #folder: string;
  /** The latest run of each program. */
  readonly #daemons = new Map<string, Daemon>();

  constructor(programs: NativePrograms, folder: string) {
    this.#programs = programs;
    this.#folder = folder;
  }

  async startApiServer(signal?: AbortSignal): Promise<Access> {
    const help = await run(this.#programs.etcd, ['--help'], { env: process.env, signal }).catch(messageOf);
    this.#start(this.#programs.etcd, etcdFlags(help), signal);
    const credentials = await this.#writeCredentials();
    // An API server that finds no etcd backs off for a second before it tries again.
    await this.#waitFor('etcd to listen', () => stat(join(this.#folder, ETCD_SOCKET)), signal);

    for (let attempt = 1; ; attempt++) {
      const admin = { server: `https://127.0.0.1:${await pickPort()}`, ...credentials };
      try {
        await this.#serve(admin, signal);
        return admin;
      } catch (error) {
        if (attempt === PORT_ATTEMPTS || !messageOf(error).includes('address already in use')) throw error;
      }
    }
  }

  async startControllers(admin: Access, signal?: AbortSignal): Promise<void> {
    await this.#write(FILES.kubeconfig, toKubeconfig(admin));
    this.#start(this.#programs.controllerManager, controllerManagerFlags(), signal);
    await this.#waitFor('the controllers to start', () => read(admin, DEFAULT_ACCOUNT), signal);
  }

  async restartApiServer(admin: Access, signal?: AbortSignal): Promise<void> {
    await this.#daemons.get(this.#programs.apiServer)?.stop();
    await this.#serve(admin, signal);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#daemons.values()].map((daemon) => daemon.stop()));
  }

  async #serve(admin: Access, signal?: AbortSignal): Promise<void> {
    this.#start(this.#programs.apiServer, apiServerFlags(Number(new URL(admin.server).port)), signal);
    await this.#waitFor('the API server to be ready', () => read(admin, '/readyz'), signal);
  }

  async #writeCredentials(): Promise<Omit<Access, 'server'>> {
    const { cert, key } = createLoopbackCertificate('armature-control-plane');
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const token = randomBytes(24).toString('hex');
    await this.#write(FILES.cert, cert);
    await this.#write(FILES.key, key);
    await this.#write(FILES.accountKey, privateKey.export({ type: 'sec1', format: 'pem' }));
    await this.#write(FILES.tokens, `${token},admin,admin,system:masters\n`);
    return { ca: cert, user: { token } };
  }

  #start(program: string, flags: readonly string[], signal?: AbortSignal): void {
    signal?.throwIfAborted();
    this.#daemons.set(program, startDaemon(program, flags, this.#folder));
  }

  #waitFor(goal: string, probe: () => Promise<unknown>, signal?: AbortSignal): Promise<void> {
    return waitFor(probe, { goal, daemons: [...this.#daemons.values()], signal });
  }

  #write(name: string, content: string | Buffer): Promise<void> {
    return writeFile(join(this.#folder, name), content, { mode: 0o600 });
  }
}
