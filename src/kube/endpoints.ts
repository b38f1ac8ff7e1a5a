import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Registry } from 'prom-client';
import { messageOf } from './errors.js';
import { hostAndPort } from './paths.js';

export interface EndpointOptions {
  /** Where to serve `/metrics`, in Go's form: `:8080`, `127.0.0.1:0` or `[::1]:80`. `0` turns it off. */
  readonly metricsAddress: string;
  /** Where to serve `/healthz` and `/readyz`, in the same form. It may be the same address. */
  readonly healthAddress: string;
  readonly registry: Registry;
  ready(): boolean;
}

export interface Endpoints {
  /** An origin such as `http://127.0.0.1:8080`, to which the caller adds the path. */
  readonly metricsUrl?: string;
  readonly healthUrl?: string;
  close(): Promise<void>;
}

export interface ListenAddress {
  /** Undefined for every interface. */
  readonly host: string | undefined;
  readonly port: number;
}

type Reply = readonly [status: number, body: string, contentType?: string];
type Routes = Readonly<Record<string, () => Promise<Reply>>>;

export async function serveEndpoints(options: EndpointOptions): Promise<Endpoints> {
  const { metricsAddress, healthAddress, registry } = options;
  const metrics: Routes = { '/metrics': async () => [200, await registry.metrics(), registry.contentType] };
  const health: Routes = {
    '/healthz': async () => [200, 'ok\n'],
    '/readyz': async () => (options.ready() ? [200, 'ok\n'] : [503, 'not ready\n']),
  };

  const servers: Server[] = [];
  const close = async (): Promise<void> => {
    const closed = servers.map((server) => once(server.close(), 'close'));
    for (const server of servers.splice(0)) server.closeAllConnections();
    await Promise.all(closed);
  };
  const serve = async (purpose: string, address: string, routes: Routes): Promise<string | undefined> => {
    try {
      const parsed = parseAddress(address);
      if (!parsed) return undefined;
      const server = createServer(({ url = '' }, response) => void respond(routes, url, response));
      await once(server.listen(parsed), 'listening');
      servers.push(server);
      const { address: bound, port } = server.address() as AddressInfo;
      return `http://${hostAndPort(bound === '::' || bound === '0.0.0.0' ? '127.0.0.1' : bound, port)}`;
    } catch (error) {
      await close();
      const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      const why = busy ? 'it is in use; choose another, or "0" to turn this off' : messageOf(error);
      throw new Error(`cannot serve ${purpose} on the address "${address}": ${why}`, { cause: error });
    }
  };

  if (metricsAddress === healthAddress) {
    const url = await serve('metrics and health probes', metricsAddress, { ...metrics, ...health });
    return { metricsUrl: url, healthUrl: url, close };
  }
  const metricsUrl = await serve('metrics', metricsAddress, metrics);
  const healthUrl = await serve('health probes', healthAddress, health);
  return { metricsUrl, healthUrl, close };
}

/** Returns undefined for `0`, which means "do not listen". */
export function parseAddress(address: string): ListenAddress | undefined {
  if (address === '0') return undefined;
  const [, ipv6, host, port] = /^(?:\[([^\]]+)\]|([^:[\]/\s]*)):(\d{1,5})$/.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new Error('write it as host:port, such as ":8080" or "127.0.0.1:8080", or "0" to turn this off');
  }
  return { host: ipv6 ?? (host || undefined), port: Number(port) };
}

async function respond(routes: Routes, url: string, response: ServerResponse): Promise<void> {
  const [, route] = Object.entries(routes).find(([path]) => path === url.split('?')[0]) ?? [];
  const [status, body, contentType = 'text/plain; charset=utf-8'] = route
    ? await route().catch((error: unknown): Reply => [500, `${messageOf(error)}\n`])
    : [404, `not found; try ${Object.keys(routes).join(' or ')}\n`];
  response.writeHead(status, { 'content-type': contentType }).end(body);
}
