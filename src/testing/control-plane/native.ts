import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createLoopbackCertificate } from '../certificate.js';
import { messageOf, type NativePrograms } from '../programs/index.js';
import { read, toKubeconfig, type Access } from './access.js';
import { DEFAULT_ACCOUNT, type Cluster } from './cluster.js';
import { startDaemon, type Daemon } from './daemon.js';
import { apiServerFlags, controllerManagerFlags, ETCD_SOCKET, etcdEnvironment, etcdFlags, FILES } from './flags.js';
import { pickPort } from './port.js';
import { waitFor } from './wait.js';

const PORT_ATTEMPTS = 5;

/** etcd, kube-apiserver and kube-controller-manager as children of this process. */
export function nativeCluster(programs: NativePrograms, folder: string, signal: AbortSignal): Cluster {
  /** The latest run of each program. */
  const daemons = new Map<string, Daemon>();

  async function startApiServer(): Promise<Access> {
    start(programs.etcd, etcdFlags(), etcdEnvironment(process.env));
    const credentials = await writeCredentials();
    // An API server that finds no etcd backs off for a second before it tries again.
    await until('etcd to listen', () => stat(join(folder, ETCD_SOCKET)));

    for (let attempt = 1; ; attempt++) {
      const admin = { server: `https://127.0.0.1:${await pickPort()}`, ...credentials };
      try {
        await serve(admin);
        return admin;
      } catch (error) {
        if (attempt === PORT_ATTEMPTS || !messageOf(error).includes('address already in use')) throw error;
      }
    }
  }

  async function startControllers(admin: Access): Promise<void> {
    await write(FILES.kubeconfig, toKubeconfig(admin));
    start(programs.controllerManager, controllerManagerFlags());
    await until('the controllers to start', () => read(admin, DEFAULT_ACCOUNT));
  }

  async function restartApiServer(admin: Access): Promise<void> {
    await daemons.get(programs.apiServer)?.stop();
    await serve(admin);
  }

  async function stop(): Promise<void> {
    await Promise.all([...daemons.values()].map((daemon) => daemon.stop()));
  }

  async function serve(admin: Access): Promise<void> {
    start(programs.apiServer, apiServerFlags(Number(new URL(admin.server).port)));
    await until('the API server to be ready', () => read(admin, '/readyz'));
  }

  async function writeCredentials(): Promise<Omit<Access, 'server'>> {
    const { cert, key } = createLoopbackCertificate('armature-control-plane');
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const token = randomBytes(24).toString('hex');
    await write(FILES.cert, cert);
    await write(FILES.key, key);
    await write(FILES.accountKey, privateKey.export({ type: 'sec1', format: 'pem' }));
    await write(FILES.tokens, `${token},admin,admin,system:masters\n`);
    return { ca: cert, user: { token } };
  }

  function start(program: string, flags: readonly string[], env = process.env): void {
    signal.throwIfAborted();
    daemons.set(program, startDaemon(program, flags, folder, { env }));
  }

  function until(goal: string, probe: () => Promise<unknown>): Promise<void> {
    return waitFor(probe, { goal, daemons: [...daemons.values()], signal });
  }

  function write(name: string, content: string | Buffer): Promise<void> {
    return writeFile(join(folder, name), content, { mode: 0o600 });
  }

  return { startApiServer, startControllers, restartApiServer, stop };
}
