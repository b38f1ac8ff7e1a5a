import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer as createHttpServer, type RequestListener, type ServerResponse } from 'node:http';
import { createServer, type ServerOptions } from 'node:https';
import { connect as dial, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ClientOptions, KubeClient } from '../../../src/kube/client.js';
import type { KubeConfig } from '../../../src/kube/transport/config.js';
import type { Cluster, User } from '../../../src/kube/transport/kubeconfig.js';
import { createLoopbackCertificate } from '../../../src/testing/certificate.js';
import { defer } from './cleanup.js';

export const certificate = createLoopbackCertificate('api.test');

export interface Listener {
  readonly port: number;
  /** The connections that are open now. */
  readonly sockets: ReadonlySet<Socket>;
  /** How many connections there have been. */
  accepted(): number;
}

/** Listens on loopback until the test ends. */
export async function listen(server: Server): Promise<Listener> {
  const sockets = new Set<Socket>();
  let accepted = 0;
  server.on('connection', (socket) => {
    accepted += 1;
    sockets.add(socket.on('close', () => sockets.delete(socket)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  defer(() => {
    for (const socket of sockets) socket.destroy();
    return once(server.close(), 'close');
  });
  return { port: (server.address() as AddressInfo).port, sockets, accepted: () => accepted };
}

export async function serveTls(
  handler: RequestListener,
  options: ServerOptions = {},
): Promise<Listener & { readonly url: string }> {
  const listener = await listen(createServer({ ...certificate, ...options }, handler));
  return { ...listener, url: `https://127.0.0.1:${listener.port}` };
}

/** A proxy that leads every CONNECT to `port` on loopback, whatever it asks for. */
export async function serveTunnel(port: number): Promise<{ url: string; targets: unknown[] }> {
  const targets: unknown[] = [];
  const tunnel = createHttpServer().on('connect', (request, socket) => {
    targets.push(request.url);
    const upstream = dial(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => socket.destroy()).pipe(socket);
  });
  return { url: `http://127.0.0.1:${(await listen(tunnel)).port}`, targets };
}

export function reply(response: ServerResponse, status: number, body: object = {}): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`);
}

export function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

/** A config that trusts the servers made here. */
export function configFor(server: string, user: Partial<User> = {}, cluster: Partial<Cluster> = {}): KubeConfig {
  return { cluster: { server, caData: base64(certificate.cert), ...cluster }, user };
}

/** A client that is closed when the test ends. */
export async function connect(config: KubeConfig, options?: ClientOptions): Promise<KubeClient> {
  const client = await KubeClient.connect(config, options);
  defer(() => client.close());
  return client;
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'armature-kube-'));
  defer(() => rmSync(folder, { recursive: true }));
  return folder;
}
