/**
 * Each pod has a network namespace of its own, in which there is only loopback. So pods can all use the same ports, none
 * listens on this machine's interfaces, and none can reach Azure. Unix sockets lead in and out.
 */
import { mkdirSync, readFileSync } from 'node:fs';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { member, tryParseJson } from '../../json/value.js';
import { waitAtMost } from '../../time.js';
import { startDaemon, type Daemon } from '../control-plane/daemon.js';
import { relay, type Address } from './relay.js';

/** The built program, found from `src/` and from `dist/` alike. */
const POD_MAIN = fileURLToPath(new URL('../../../dist/testing/crossplane/pod-main.js', import.meta.url));

/** The command is process 1, has no privileges and inherits no variable. Its real ID is written to descriptor 3. */
const AS_CONTAINER =
  '--unshare-user --unshare-pid --as-pid-1 --die-with-parent --cap-drop ALL --clearenv --info-fd 3'.split(' ');

export interface PodPlan {
  readonly relays: readonly (readonly [from: Address, to: Address])[];
  readonly command: readonly string[];
  /** Takes what bwrap tells of the process that it starts. */
  readonly infoFile: string;
}

export interface PodOptions {
  /** Names its log. */
  readonly name: string;
  /** Those that it serves. */
  readonly ports: readonly number[];
  /** bwrap's flags for its files, user and environment. */
  readonly container: readonly string[];
  readonly command: readonly string[];
}

export interface Pod extends Daemon {
  /** The socket that leads to one of its ports. */
  socketOf(port: number): string;
  /** Sends SIGTERM, and kills it if it outlasts its grace period. */
  terminate(graceMs: number): Promise<void>;
}

export class Network {
  readonly #bwrap: string;
  readonly #sockets: string;
  readonly #servers: Server[] = [];
  readonly #reachable: number[] = [];
  readonly #pods: Pod[] = [];
  readonly logs: string;

  constructor(bwrap: string, folder: string) {
    this.#bwrap = bwrap;
    // A socket's path is limited to about 100 bytes.
    this.#sockets = join(folder, 'n');
    this.logs = join(folder, 'logs');
    for (const each of [this.#sockets, this.logs]) mkdirSync(each);
  }

  /** Lets the pods that start from now on reach this port of the machine's loopback, at the same address. */
  async allow(port: number): Promise<void> {
    if (this.#reachable.includes(port)) return;
    this.#reachable.push(port);
    this.#servers.push(await relay(join(this.#sockets, `${port}`), port));
  }

  /** Brings a pod's port to the machine's loopback. */
  async publish(port: number, socket: string): Promise<void> {
    this.#servers.push(await relay(port, socket));
  }

  start({ name, ports, container, command }: PodOptions): Pod {
    const id = this.#pods.length;
    const socketOf = (port: number): string => join(this.#sockets, `${id}-${port}`);
    const plan: PodPlan = {
      relays: [
        ...this.#reachable.map((port) => [port, join(this.#sockets, `${port}`)] as const),
        ...[...new Set(ports)].map((port) => [socketOf(port), port] as const),
      ],
      command: [this.#bwrap, ...AS_CONTAINER, ...container, '--', ...command],
      infoFile: join(this.#sockets, `${id}.json`),
    };
    const isolated = ['--unshare-user', '--unshare-net', '--die-with-parent', '--dev-bind', '/', '/'];
    const args = [...isolated, process.execPath, POD_MAIN, JSON.stringify(plan)];
    const daemon = startDaemon(this.#bwrap, args, this.logs, { name: `${name}-${id}` });

    async function terminate(graceMs: number): Promise<void> {
      if (daemon.ending() === undefined && askToEnd(plan.infoFile)) await waitAtMost(graceMs, daemon.ended);
      await daemon.stop();
    }
    const pod = { ...daemon, socketOf, terminate };
    this.#pods.push(pod);
    return pod;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#pods.map((pod) => pod.stop()));
    for (const server of this.#servers) server.close();
  }
}

/** bwrap passes no signal on. False if the process has yet to start, or has just ended. */
function askToEnd(infoFile: string): boolean {
  try {
    const pid = member(tryParseJson(readFileSync(infoFile, 'utf8')), 'child-pid');
    return typeof pid === 'number' && process.kill(pid, 'SIGTERM');
  } catch {
    return false;
  }
}

export function withEnvironment(env: Readonly<Record<string, string>>): string[] {
  return Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]);
}
